/** The most pieces that the model reads of one sentence. */
export const MAX_PIECES = 160;

export const Mark = { code: 1, number: 2, capital: 4, innerCapital: 8, continuation: 16, punctuation: 32 } as const;
export const MARK_COUNT = 6;

export interface Word {
  readonly start: number;
  readonly end: number;
  /** As written, less the backticks of inline code. */
  readonly spelling: string;
  readonly lowerCase: string;
  readonly marks: number;
}

/** `ids`, `marks` and `wordOf` have one entry for each piece, and there is always at least one piece. */
export interface Tokens {
  readonly ids: readonly number[];
  readonly marks: readonly number[];
  readonly wordOf: readonly number[];
  readonly words: readonly Word[];
  readonly truncated: boolean;
}

/** What follows from a word as it is written, wherever it stands. */
interface Form extends Pick<Word, "spelling" | "lowerCase" | "marks"> {
  readonly pieces: readonly number[];
}

const WORD = /`[^`]+`|[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['’._][\p{L}\p{N}][\p{L}\p{N}\p{M}]*)*|\S/gu;
const FRAGMENT = /[\p{L}\p{N}]+|\S/gu;
const WORD_START = /^[\p{L}\p{N}]/u;
const CAPITAL = /^\p{Lu}/u;
const INNER_CAPITAL = /.\p{Lu}/u;
const ACCENTS = /\p{M}/gu;
const LONGEST_PIECE = 24;
const LONGEST_FRAGMENT = 100;
const CACHED_WORDS = 20_000;

function marksOf(spelling: string, isCode: boolean): number {
  if (!isCode && !WORD_START.test(spelling)) return Mark.punctuation;
  return (
    (isCode ? Mark.code : 0) |
    (/\d/.test(spelling) ? Mark.number : 0) |
    (CAPITAL.test(spelling) ? Mark.capital : 0) |
    (INNER_CAPITAL.test(spelling) ? Mark.innerCapital : 0)
  );
}

/** WordPiece, lower-cased and without accents. What that loses is kept in each piece's marks. */
export class Tokenizer {
  readonly unknownId: number;
  private readonly idOf: ReadonlyMap<string, number>;
  private readonly forms = new Map<string, Form>();

  constructor(readonly vocabulary: readonly string[]) {
    this.idOf = new Map(vocabulary.map((piece, id) => [piece, id]));
    this.unknownId = this.idOf.get("[UNK]") ?? 0;
  }

  tokenize(text: string): Tokens {
    const ids: number[] = [];
    const marks: number[] = [];
    const wordOf: number[] = [];
    const words: Word[] = [];
    WORD.lastIndex = 0;
    for (let match; (match = WORD.exec(text));) {
      const { spelling, lowerCase, pieces, marks: laterMarks } = this.formOf(match[0]);
      // Any sentence starts with a capital.
      const wordMarks = words.length > 0 || laterMarks & Mark.code ? laterMarks : laterMarks & ~Mark.capital;
      if (ids.length === MAX_PIECES) return { ids, marks, wordOf, words, truncated: true };
      words.push({ start: match.index, end: WORD.lastIndex, spelling, lowerCase, marks: wordMarks });
      for (let position = 0; position < pieces.length; position++) {
        if (ids.length === MAX_PIECES) return { ids, marks, wordOf, words, truncated: true };
        ids.push(pieces[position]!);
        marks.push(position === 0 ? wordMarks : wordMarks | Mark.continuation);
        wordOf.push(words.length - 1);
      }
    }
    if (ids.length === 0) return { ids: [this.unknownId], marks: [0], wordOf: [-1], words, truncated: false };
    return { ids, marks, wordOf, words, truncated: false };
  }

  private formOf(written: string): Form {
    const known = this.forms.get(written);
    if (known) return known;
    const isCode = written.length > 2 && written.startsWith("`");
    const spelling = isCode ? written.slice(1, -1) : written.replaceAll("’", "'");
    const lowerCase = spelling.toLowerCase();
    const fragments = lowerCase.normalize("NFD").replace(ACCENTS, "").match(FRAGMENT);
    const pieces = fragments?.flatMap((fragment) => this.longestFirst(fragment)).slice() ?? [this.unknownId];
    const form = { spelling, lowerCase, marks: marksOf(spelling, isCode), pieces };
    if (this.forms.size === CACHED_WORDS) this.forms.clear();
    if (written.length <= LONGEST_FRAGMENT) this.forms.set(written, form);
    return form;
  }

  private longestFirst(fragment: string): number[] {
    if (fragment.length > LONGEST_FRAGMENT) return [this.unknownId];
    const pieces: number[] = [];
    for (let start = 0; start < fragment.length;) {
      const prefix = start === 0 ? "" : "##";
      let end = Math.min(fragment.length, start + LONGEST_PIECE);
      while (end > start && !this.idOf.has(prefix + fragment.slice(start, end))) end--;
      if (end === start) return [this.unknownId];
      pieces.push(this.idOf.get(prefix + fragment.slice(start, end))!);
      start = end;
    }
    return pieces;
  }
}
