// What two sentences share to the letter. The judge reads it beside the encoder's states, in training and inference.
import { Mark, type Tokens, type Word } from "./tokenizer";

export const OVERLAP_FEATURES = 10;
export const LENGTH_FEATURES = 2;

/** Letter case counts only between two spans of inline code. */
export function isSameWord(a: Word, b: Word): boolean {
  return a.marks & b.marks & Mark.code ? a.spelling === b.spelling : a.lowerCase === b.lowerCase;
}

/** Sets `out[i * stride + j]` to 1 where piece i of `a` and piece j of `b` are the same piece of the same word. */
export function writeSharedWords(a: Tokens, b: Tokens, out: Float32Array, stride: number): void {
  for (let i = 0; i < a.ids.length; i++) {
    for (let j = 0; j < b.ids.length; j++) out[i * stride + j] = Number(sharesWord(a, i, b, j));
  }
}

function sharesWord(a: Tokens, i: number, b: Tokens, j: number): boolean {
  if (a.ids[i] !== b.ids[j]) return false;
  const wordA = a.words[a.wordOf[i]!];
  const wordB = b.words[b.wordOf[j]!];
  return wordA && wordB ? isSameWord(wordA, wordB) : wordA === wordB;
}

/** Writes OVERLAP_FEATURES numbers for each piece of `own`, `stride` apart. */
export function writeOverlapFeatures(own: Tokens, other: Tokens, out: Float32Array, stride: number): void {
  for (let i = 0; i < own.ids.length; i++) {
    let word = false;
    let piece = false;
    let withPrevious = false;
    let withNext = false;
    for (let j = 0; j < other.ids.length; j++) {
      if (own.ids[i] !== other.ids[j]) continue;
      piece = true;
      word ||= sharesWord(own, i, other, j);
      withPrevious ||= own.ids[i - 1] === other.ids[j - 1];
      withNext ||= own.ids[i + 1] === other.ids[j + 1];
    }
    const marks = own.marks[i]!;
    const isCode = (marks & Mark.code) !== 0;
    const isNumber = (marks & Mark.number) !== 0;
    const isName = (marks & (Mark.capital | Mark.innerCapital)) !== 0;
    const row = i * stride;
    out[row] = Number(word);
    out[row + 1] = Number(piece);
    out[row + 2] = Number(withPrevious);
    out[row + 3] = Number(withNext);
    out[row + 4] = Number(isCode && word);
    out[row + 5] = Number(isCode && !word);
    out[row + 6] = Number(isNumber && !word);
    out[row + 7] = Number(isName && word);
    out[row + 8] = Number(isName && !word);
    out[row + 9] = Number((marks & Mark.punctuation) !== 0);
  }
}

export function lengthFeatures(a: Tokens, b: Tokens): [mean: number, gap: number] {
  const logA = Math.log(a.ids.length);
  const logB = Math.log(b.ids.length);
  return [(logA + logB) / 2 - 3, Math.abs(logA - logB)];
}
