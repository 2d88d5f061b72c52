export const LABELS = ["same", "overlap", "conflict", "parallel", "different"] as const;
export type Label = (typeof LABELS)[number];

/** As many as the shipped judge has. */
export const HIDDEN_UNITS = 128;
/** In a `Lean`, the start of the name of a weight on one of those. */
export const HIDDEN_GROUP = "judge:";

export type TextPair = readonly [a: string, b: string];

/** A sentence, with what tells a reader what it is about, where that is known. */
export interface Side {
  readonly text: string;
  /** The page's title and the nearest heading. */
  readonly heading?: string;
  /** The sentence before, if this one leans on it. */
  readonly before?: string;
}

/** What the judge says of a pair. Swapping the sentences changes nothing. */
export interface Verdict {
  /** The likeliest label. */
  readonly label: Label;
  readonly probabilities: Readonly<Record<Label, number>>;
  /** The probability that the pair is a lead-in, pointer or formula that no editor wants reported. */
  readonly stock: number;
}

export type SidePair = readonly [a: Side, b: Side];

/** The verdict that Sayonce goes by: the verifier's, or the judge's where that rules the pair out. */
export interface Opinion extends Verdict {
  /** If the two do repeat each other, the probability that this is worth telling, from their words alone. */
  readonly worth: number;
  /** If one is an edit of the other, the probability that the edit changed what it says. Only the verifier gives it. */
  readonly changes?: number;
  /** The judge's last hidden layer, up to `HIDDEN_UNITS` of it, in whole numbers that fit a byte. */
  readonly hidden?: readonly number[];
}

/** One hidden layer with ReLU, and one output. */
export interface Perceptron {
  /** [units, inputs] */
  readonly hidden: readonly (readonly number[])[];
  readonly hiddenBias: readonly number[];
  readonly output: readonly number[];
  readonly outputBias: number;
}

/** The lowest probabilities that count at one sensitivity. */
export interface Level {
  /** Of `same`, for a paraphrase. */
  readonly same: number;
  /** Of `same` and `overlap` together, for an overlap. */
  readonly overlap: number;
  /** Of worth by the gate, for the verifier to be asked. */
  readonly gate: number;
  /** Of worth, for a paraphrase to be shown. */
  readonly worth: number;
  /** Of worth, for an overlap to be shown. */
  readonly overlapWorth: number;
  /** Of worth, for a verbatim copy to be shown. */
  readonly copyWorth: number;
}

/** `ranker.json`. */
export interface Ranker {
  /** The SHA-256 of the verifier whose verdicts it learned from. */
  readonly verifier: string;
  readonly features: readonly string[];
  /** Reads the features and the judge's verdict. */
  readonly gate: Perceptron;
  /** Reads the verifier's too. */
  readonly final: Perceptron;
  readonly levels: Readonly<Record<"low" | "normal" | "high", Level>>;
}

/** Weights by the name of their input. What they add up to moves a probability's log odds. */
export type Lean = Readonly<Record<string, number>>;

/** How a team's notion of a duplicate differs from the networks'. `rules/notion.ts` applies it. */
export interface Notion {
  /** Moves `same`. */
  readonly verdict: Lean;
  /** Moves the worth of a paraphrase or an overlap. */
  readonly worth: Lean;
  /** Moves the worth of a verbatim copy. */
  readonly copy: Lean;
  /** The kinds of clash, such as one name for another, that do not stop this team from calling a pair the same. */
  readonly waived: readonly string[];
}

/** A word, number, punctuation mark or span of inline code, at `start` to `end` of the text that the model read. */
export interface ExplainedWord {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** The encoder's attention, summed over the word's pieces. An English sentence's weights add up to 1. */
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
  /** The lowest probability of `same` at which the judge alone finds a match, for each sensitivity. */
  readonly same: { readonly low: number; readonly normal: number; readonly high: number };
  readonly stock: number;
  /** A candidate pair's sign bits differ in at most this many places... */
  readonly hamming: number;
  /** ...and its cosine is at least this. */
  readonly cosine: number;
}

/** Each result depends on its own input alone, never on the rest of the batch or on earlier calls. */
export interface SiameseModel {
  /** Names the model in output: its name and the start of its checksum. */
  readonly id: string;
  /** Changes whenever `embed` would. */
  readonly encoderHash: string;
  /** The length of a sentence vector: a multiple of 64. */
  readonly width: number;
  readonly thresholds: Thresholds;
  /** False for text that the model cannot judge, such as another language or a list of names. */
  understands(text: string): boolean;
  /** True for text in another language. A `Model` compares it by its characters, and so finds near-verbatim copies. */
  isForeign(text: string): boolean;
  /** One centred vector for each text, end to end. Each has its own scale, so divide by the norms for a cosine. */
  embed(texts: readonly string[]): Int8Array;
  /** A sentence that is in several pairs of one call is usually encoded once, so keep such pairs together. */
  judge(pairs: readonly TextPair[]): Verdict[];
  explain(a: string, b: string): Explanation;
}

export interface Model extends SiameseModel {
  readonly ranker: Ranker;
  /** A fine-tuned model's output layer. It comes after `judge` and `verify`, so their results outlive a change of it. */
  readonly notion?: Notion;
  /** Changes whenever `judge` would. */
  readonly judgeId: string;
  /** It was fine-tuned from an older model than the one that now ships. */
  readonly isOutdated: boolean;
  /** The verifier takes 20 times as long as the judge, which rules out the pairs that it gives less than `minChance`. */
  verify(pairs: readonly SidePair[], minChance?: number): Opinion[];
  /** The verifier's log odds that the place is what a search seeks. Nothing for another language. */
  answers(query: string, place: Side): number | undefined;
}
