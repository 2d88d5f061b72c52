export const LABELS = ["same", "overlap", "conflict", "parallel", "different"] as const;
export type Label = (typeof LABELS)[number];

export type TextPair = readonly [a: string, b: string];

/** What the judge says of a pair. Swapping the sentences changes nothing. */
export interface Verdict {
  /** The likeliest label. */
  readonly label: Label;
  readonly probabilities: Readonly<Record<Label, number>>;
  /** The probability that the pair is a lead-in, pointer or formula that no editor wants reported. */
  readonly stock: number;
}

/** A word, number, punctuation mark or span of inline code, at `start` to `end` of the text that the model read. */
export interface ExplainedWord {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** The encoder's attention, summed over the word's pieces. A sentence's weights add up to 1. */
  readonly attention: number;
  /** Index of the other sentence's word that the judge aligned it with most strongly, or -1 if that has no words. */
  readonly alignedWith: number;
  /** The share of the word's alignment that went there. */
  readonly alignment: number;
  /** The other sentence has no such word. Never set on punctuation. */
  readonly differs: boolean;
}

export interface Explanation extends Verdict {
  readonly cosine: number;
  readonly a: readonly ExplainedWord[];
  readonly b: readonly ExplainedWord[];
}

/** Settings that were tuned with the weights, and so travel with them. */
export interface Thresholds {
  /** The lowest probability of `same` that is reported, for each sensitivity. */
  readonly same: { readonly low: number; readonly normal: number; readonly high: number };
  readonly stock: number;
  /** A candidate pair's sign bits differ in at most this many places... */
  readonly hamming: number;
  /** ...and its cosine is at least this. */
  readonly cosine: number;
}

/** Each result depends on its own input alone, never on the rest of the batch or on earlier calls. */
export interface Model {
  /** Names the model in output: its name and the start of its checksum. */
  readonly id: string;
  /** Changes whenever `embed` would. */
  readonly encoderHash: string;
  /** The length of a sentence vector: a multiple of 64. */
  readonly width: number;
  readonly thresholds: Thresholds;
  /** False for text that the model cannot judge, such as another language. Such text gets exact matches only. */
  understands(text: string): boolean;
  /** One centred vector for each text, end to end. Each has its own scale, so divide by the norms for a cosine. */
  embed(texts: readonly string[]): Int8Array;
  /** A sentence that is in several pairs of one call is usually encoded once, so keep such pairs together. */
  judge(pairs: readonly TextPair[]): Verdict[];
  explain(a: string, b: string): Explanation;
}
