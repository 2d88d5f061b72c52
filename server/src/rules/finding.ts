import type { Position } from "../index/document";
import type { Sentence, Span } from "../prose/types";

export type { Position };

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

export type Kind = "stale" | "drift" | "conflict" | "paraphrase" | "exact" | "overlap";

export type Severity = "error" | "warning" | "information" | "hint" | "off";

/** The part of an occurrence where the copies disagree. It is empty where this copy lacks what another has. */
export interface Spot extends Span {
  readonly range: Range;
  /** Its sentences as `Sentence.text`, joined by spaces. */
  readonly wording: string;
  /** The stretches of `wording` that the other side lacks. */
  readonly differences: readonly Span[];
}

/** One place where a finding's sentence or passage stands. The span and the range are the same stretch of source. */
export interface Occurrence extends Span {
  /** An absolute path, or the name under which a buffer with no file was opened. */
  readonly file: string;
  readonly role: "original" | "copy" | "edited";
  /** The indexes of its sentences among those of its document. */
  readonly indexes: Span;
  /** The source slice. */
  readonly text: string;
  readonly range: Range;
  /** In a notebook, the number of the cell in which it starts, from 1. */
  readonly cell?: number;
  /** In `exact` and `paraphrase` findings, the nth of each occurrence matches the nth of the others, unless one splits a sentence in two. */
  readonly sentences: readonly Sentence[];
  /** In `conflict`, `drift` and `stale` findings. In `stale`, the `edited` spot says the new thing and the others say the old. */
  readonly spot?: Spot;
  /** With the role `edited`: the source that stood here in the reference, or "" for added sentences. */
  readonly previousText?: string;
  /** Goes with `previousText`, as `Spot.wording` goes with `text`. */
  readonly previousWording?: string;
  /** It is lines of a code sample, and `sentences` has one that stands for them. */
  readonly isCode?: boolean;
  /** On a twin in a `stale` finding: it is a verbatim copy of what stood there before, so the change can be carried to it. */
  readonly verbatim?: boolean;
}

export type QuietReason =
  | "stock"
  | "boilerplate"
  | "alternatives"
  | "siblings"
  /** The ranker doubts that it is worth telling, for none of the reasons above. */
  | "minor"
  /** It lies in the copies of a `drift`, which stands for it. */
  | "drifted"
  | "generated"
  /** It is in a snapshot of the docs, or is shown for another version or translation. */
  | "version"
  | "kept"
  | "baselined"
  /** A `stale` finding whose edit only corrected a spelling. The editor shows it as a hint. */
  | "typo";

/** Pages that a program wrote, as far as one can tell. */
export interface Generated {
  /** Whether the pages say so themselves, or repeat themselves heavily. */
  readonly evidence: "marker" | "repetition";
  /** The folder that holds them all: relative to the root, with forward slashes, and "" for the root itself. */
  readonly folder: string;
  /** The folders that the findings are in, or the one page that repeats itself. */
  readonly paths: readonly string[];
  /** What to add to `exclude` in the configuration to leave them out. */
  readonly exclude: readonly string[];
  readonly pages: number;
  /** How many findings this one stands for. */
  readonly findings: number;
}

export interface Finding {
  /** Comes from content, not position. */
  readonly id: string;
  readonly kind: Kind;
  /** The confidence in `kind`: the lowest over the members. */
  readonly score: number;
  /** The probability that a maintainer wants to be told of the repetition, or of what a `drift` or `conflict` repeats. */
  readonly worth?: number;
  /** On a passage in which one copy of a sentence says more than another. No fix puts one wording in place of another. */
  readonly partial?: boolean;
  /** On a `paraphrase` in another language than English. Its `score` is the likeness of the characters. */
  readonly nearVerbatim?: boolean;
  /** Kept and watched, but shown only on request. */
  readonly quiet: boolean;
  /** Set whenever `quiet` is. */
  readonly quietReason?: QuietReason;
  /** The baseline accepts it, which makes it quiet. */
  readonly baselined?: boolean;
  /** Set on the one finding that stands for all the repetition in some generated pages. Its occurrences are an example. */
  readonly generated?: Generated;
  /** The original comes first, or in a `stale` finding the edited ones. */
  readonly occurrences: readonly Occurrence[];
}
