// What the verifier reads. models/recipe/pytorch/pieces.py does the same, and a test holds the two together.
import { remembering } from "../../collections";
import type { Side } from "../types";

const [START, SEPARATOR, UNKNOWN] = [1, 2, 3];
const WORD_START = "▁";
const MAX_PIECE_LENGTH = 16;
const UNKNOWN_SCORE = -30;
const MAX_PIECES = { heading: 14, before: 24, text: 116 };
/** Two sides, each with its brackets, colon and separator. */
export const MAX_TOKENS = 1 + 2 * (MAX_PIECES.heading + MAX_PIECES.before + MAX_PIECES.text + 7);
const Mark = { code: 1, context: 2, inOtherText: 4, inOtherContext: 8 };
const REMEMBERED_WORDS = 20_000;

export interface Token {
  readonly id: number;
  readonly marks: number;
}

function coreOf(word: string): string {
  return word.replace(/[^A-Za-z0-9]/g, "").toLowerCase();
}

function coresOf(text: string): Set<string> {
  return new Set(text.split(" ").map(coreOf).filter(Boolean));
}

/** Splits words by SentencePiece's unigram model. */
export class Reader {
  private readonly idOf = new Map<string, number>();
  private readonly split = remembering(REMEMBERED_WORDS, (word) =>
    word ? this.likeliestSplit([WORD_START, ...word]) : [],
  );

  /** `scores` are the pieces' log probabilities. */
  constructor(
    vocabulary: readonly string[],
    private readonly scores: Float32Array,
  ) {
    vocabulary.forEach((piece, id) => id > UNKNOWN && this.idOf.set(piece, id));
  }

  /** The tokens of `[heading: before] text` for each side. */
  read(a: Side, b: Side): Token[] {
    const separator = { id: SEPARATOR, marks: 0 };
    return [{ id: START, marks: 0 }, ...this.readSide(a, b), separator, ...this.readSide(b, a), separator];
  }

  private readSide({ text, heading = "", before = "" }: Side, other: Side): Token[] {
    const [inText, inContext] = [coresOf(other.text), coresOf(`${other.heading ?? ""} ${other.before ?? ""}`)];
    const read = (part: string, partMarks: number, limit = Infinity): Token[] => {
      const tokens: Token[] = [];
      let isInCode = false;
      for (const word of part.split(" ")) {
        if (tokens.length >= limit) break;
        const [core, parts] = [coreOf(word), word.split("`")];
        let marks = partMarks | (isInCode || parts.length > 1 ? Mark.code : 0);
        marks |= (inText.has(core) ? Mark.inOtherText : 0) | (inContext.has(core) ? Mark.inOtherContext : 0);
        if (parts.length % 2 === 0) isInCode = !isInCode;
        for (const id of this.split(parts.join(""))) tokens.push({ id, marks });
      }
      return tokens.slice(0, limit);
    };
    const context = read(heading, Mark.context, MAX_PIECES.heading);
    if (before) context.push(...read(":", Mark.context), ...read(before, Mark.context, MAX_PIECES.before));
    const bracketed = context.length > 0 ? [...read("[", Mark.context), ...context, ...read("]", Mark.context)] : [];
    return [...bracketed, ...read(text, 0, MAX_PIECES.text)];
  }

  private likeliestSplit(letters: readonly string[]): number[] {
    const best = [{ score: 0, start: 0, id: UNKNOWN }];
    for (let end = 1; end <= letters.length; end++) {
      let choice = { score: best[end - 1]!.score + UNKNOWN_SCORE, start: end - 1, id: UNKNOWN };
      for (let start = Math.max(0, end - MAX_PIECE_LENGTH); start < end; start++) {
        const id = this.idOf.get(letters.slice(start, end).join(""));
        const score = id === undefined ? -Infinity : best[start]!.score + this.scores[id]!;
        if (score > choice.score) choice = { score, start, id: id! };
      }
      best.push(choice);
    }
    const ids: number[] = [];
    for (let end = letters.length; end > 0; end = best[end]!.start) ids.push(best[end]!.id);
    return ids.reverse();
  }
}
