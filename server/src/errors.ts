/** A fault in what the user gave us. Its message is one line that names the cause, and is shown without a stack. */
export class InputError extends Error {
  override readonly name = "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
