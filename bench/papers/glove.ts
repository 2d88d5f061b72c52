// Text as both papers read it: lower-case words without punctuation, each a frozen GloVe vector.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { DATA_FOLDER } from "../../models/recipe/data";
import type { Matrix } from "../../server/src/model/matrix";
import type { Tokens } from "../../server/src/model/tokenizer";

export interface WordVectors {
  readonly width: number;
  vectorOf(word: string): readonly number[] | undefined;
}

export interface Lexicon {
  readonly table: Matrix;
  /** Only for the texts that the lexicon was made from. */
  readonly tokenize: (text: string) => Tokens;
}

/** GloVe's corpus has clitics split off ("do n't", "dog 's") and numbers whole ("1,200.5"). */
const WORD = /\d+(?:[.,]\d+)+|[\p{L}\p{N}]+?(?=n't\b)|n't\b|'(?:s|re|ve|ll|d|m)\b|[\p{L}\p{N}]+/gu;

export function parseGlove(text: string): WordVectors {
  const lines = text.trimEnd().split("\n");
  const lineOf = new Map(lines.map((line) => [line.slice(0, line.indexOf(" ")), line]));
  return {
    width: lines[0]!.split(" ").length - 1,
    vectorOf: (word) => lineOf.get(word)?.split(" ").slice(1).map(Number),
  };
}

export function readGlove(name: string): WordVectors {
  return parseGlove(gunzipSync(readFileSync(join(DATA_FOLDER, "glove", `${name}.subset.txt.gz`))).toString());
}

/** A text with no word counts as one unknown word. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().replaceAll("’", "'").match(WORD) ?? [""];
}

/** A word that GloVe lacks gets a row of zeros, and an id of its own so that it still counts as shared. */
export function lexiconOf(texts: readonly string[], vectors: WordVectors): Lexicon {
  const idOf = new Map([...new Set(texts.flatMap(wordsOf))].map((word, id) => [word, id]));
  const values = new Float32Array(idOf.size * vectors.width);
  for (const [word, id] of idOf) values.set(vectors.vectorOf(word) ?? [], id * vectors.width);
  const entries = [...idOf.keys()].map((word) => ({ start: 0, end: 0, spelling: word, lowerCase: word, marks: 0 }));
  return {
    table: { rows: idOf.size, columns: vectors.width, values },
    tokenize(text) {
      const ids = wordsOf(text).map((word) => idOf.get(word)!);
      const words = ids.map((id) => entries[id]!);
      return { ids, words, marks: ids.map(() => 0), wordOf: ids.map((_, i) => i), truncated: false };
    },
  };
}
