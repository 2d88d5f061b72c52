import type { Level } from "../model/types";
import type { Kept, Labels } from "./decisions";
import type { Editions } from "./editions";

/** The settings that decide the findings. */
export interface Criteria {
  readonly minimumWords: number;
  readonly thresholds: Thresholds;
  readonly labels: Labels;
  readonly kept: Kept;
  readonly editions: Editions;
  /** Pages of different zones are never compared. A page with no zone is compared with all. */
  readonly zoneOf: ((pageName: string) => string | undefined) | undefined;
}

/** The lowest probabilities that count. One above 1 is never met. */
export interface Thresholds extends Pick<Level, "gate" | "worth" | "overlapWorth" | "copyWorth"> {
  /** Of `same`, for two statements to match. */
  readonly match: number;
  /** Of `same`, between two sentences that match, since those vouch for it. */
  readonly inPassage: number;
  /** Of `same`, for the twin of an edited sentence. */
  readonly twin: number;
  /** Of `same` and `overlap` together, for an overlap. */
  readonly overlap: number;
  readonly stock: number;
  /** Of worth, for the passage in which a `drift` lies. */
  readonly driftWorth: number;
  /** By the final network of `rules/conflict`, for two sentences to disagree. */
  readonly conflict: number;
}
