const MAXIMUM_NESTING = 100;
const MAXIMUM_SENTENCE_LENGTH = 20_000;

/** A file that is past a limit, or is not of its format. The message is the reason given for skipping it. */
export class ProseLimitError extends Error {
  override readonly name = "ProseLimitError";
}

export function checkNesting(depth: number): void {
  if (depth > MAXIMUM_NESTING) throw new ProseLimitError(`nested more than ${MAXIMUM_NESTING} levels deep`);
}

export function checkSentenceLength(length: number): void {
  if (length > MAXIMUM_SENTENCE_LENGTH) {
    throw new ProseLimitError(`has a sentence of more than ${MAXIMUM_SENTENCE_LENGTH} characters`);
  }
}
