import type { Sentence, Span } from "../prose/types";

/** Zero-based, in UTF-16 code units. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

export const KINDS = ["exact", "paraphrase", "conflict", "drift", "stale"] as const;
export type Kind = (typeof KINDS)[number];

/** One place where a finding's sentence or passage stands. The span and the range are the same stretch of source. */
export interface Occurrence extends Span {
  /** An absolute path, or the name under which a buffer with no file was opened. */
  readonly file: string;
  readonly role: "original" | "copy" | "edited";
  /** The source slice. */
  readonly text: string;
  readonly range: Range;
  /** In `exact` and `paraphrase` findings, the nth sentence of each occurrence matches the nth of the others. */
  readonly sentences: readonly Sentence[];
}

export interface Finding {
  /** Comes from content, not position. */
  readonly id: string;
  readonly kind: Kind;
  /** The confidence in `kind`: the lowest over the members. */
  readonly score: number;
  /** Kept and watched, but shown only on request. */
  readonly quiet: boolean;
  /** The original comes first. */
  readonly occurrences: readonly Occurrence[];
}
