import type { Encoding } from "./encoder";
import { isSameWord } from "./overlap";
import { Mark } from "./tokenizer";
import type { ExplainedWord } from "./types";

/** Gathers attention and alignment from pieces to words. alignment: [own pieces, the other's pieces] */
export function explainWords(text: string, own: Encoding, other: Encoding, alignment: Float32Array): ExplainedWord[] {
  const { words: otherWords, wordOf: otherWordOf } = other.tokens;
  return own.tokens.words.map((word, index) => {
    const shares = new Array<number>(otherWords.length).fill(0);
    let attention = 0;
    let pieces = 0;
    own.tokens.wordOf.forEach((owner, i) => {
      if (owner !== index) return;
      attention += own.attention[i]!;
      pieces++;
      otherWordOf.forEach((target, j) => {
        if (target >= 0) shares[target]! += alignment[i * otherWordOf.length + j]!;
      });
    });
    const strongest = Math.max(0, ...shares);
    return {
      text: text.slice(word.start, word.end),
      start: word.start,
      end: word.end,
      attention,
      alignedWith: shares.indexOf(strongest),
      alignment: Math.min(1, strongest / pieces),
      differs: !(word.marks & Mark.punctuation) && !otherWords.some((candidate) => isSameWord(word, candidate)),
    };
  });
}
