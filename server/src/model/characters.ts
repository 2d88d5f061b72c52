// Compares texts by their characters, which takes no knowledge of their language and finds only near-verbatim copies.
import { quantiseRow } from "./matrix";
import type { ExplainedWord, Explanation, Verdict } from "./types";
import { unpackVerdict } from "./verdict";

/** About one word in eight may differ. */
const MIN_LIKENESS = 0.85;
/** A character of these scripts says as much as two or three letters. */
const DENSE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
const LEAD_IN = /[:：]$/;

/** The short runs of characters, each with a number that tells it from an earlier run of the same. */
function gramsOf(text: string): Set<string> {
  const characters = [
    ...` ${text
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
      .trim()} `,
  ];
  const [grams, counts] = [new Set<string>(), new Map<string, number>()];
  for (let at = 0; at < characters.length - 1; at++) {
    const gram = characters.slice(at, at + (DENSE.test(characters[at]!) ? 2 : 3)).join("");
    counts.set(gram, (counts.get(gram) ?? 0) + 1);
    grams.add(`${gram}\n${counts.get(gram)}`);
  }
  return grams;
}

/** Dice's coefficient. */
function likenessOf(a: string, b: string): number {
  const [own, others] = [gramsOf(a), gramsOf(b)];
  return (2 * [...own].filter((gram) => others.has(gram)).length) / (own.size + others.size);
}

/** MurmurHash3's last step. */
function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return value ^ (value >>> 16);
}

/** SimHash: a sum of one random vector for each gram. Cosines are then near the likeness, and near 0 with any encoder's. */
export function embedCharacters(text: string, vector: Int8Array): void {
  const sums = new Float32Array(vector.length);
  for (const gram of gramsOf(text)) {
    let bits = 0;
    for (let at = 0; at < gram.length; at++) bits = mix(bits + gram.charCodeAt(at));
    for (let at = 0; at < sums.length; at++) {
      if (at % 32 === 0) bits = mix(bits + 1);
      sums[at]! += 2 * ((bits >>> (at % 32)) & 1) - 1;
    }
  }
  quantiseRow(sums, vector);
}

export function judgeCharacters(a: string, b: string): Verdict {
  const likeness = likenessOf(a, b);
  const same = likeness >= MIN_LIKENESS ? likeness : 0;
  return unpackVerdict([same, 0, 0, 0, 1 - same, Number(LEAD_IN.test(a) && LEAD_IN.test(b))]);
}

/** Nothing attends to these words, and each is aligned with the same word or with none. */
export function explainCharacters(a: string, b: string): Explanation {
  const segmenter = new Intl.Segmenter("en", { granularity: "word" });
  const [ours, theirs] = [a, b].map((text) => [...segmenter.segment(text)].filter(({ segment }) => segment.trim()));
  const explained = (own: Intl.SegmentData[], others: Intl.SegmentData[]): ExplainedWord[] => {
    const indexes = new Map(others.map(({ segment }, at) => [segment.toLowerCase(), at]));
    return own.map(({ segment: text, index: start, isWordLike }) => {
      const alignedWith = indexes.get(text.toLowerCase()) ?? -1;
      const [end, alignment] = [start + text.length, Number(alignedWith >= 0)];
      return { text, start, end, attention: 0, alignedWith, alignment, differs: isWordLike! && alignedWith < 0 };
    });
  };
  const words = { a: explained(ours!, theirs!), b: explained(theirs!, ours!) };
  return { ...judgeCharacters(a, b), cosine: likenessOf(a, b), ...words };
}
