import type { Label } from "../../model/types";

export type PairLabel = Label | "not-same";

export interface Pair {
  readonly a: string;
  readonly b: string;
  /** The two cells with their markup, where `a` and `b` are their prose. */
  readonly cells?: readonly [string, string];
  readonly label?: PairLabel;
  /** From 0 to 1, where the file has graded scores. */
  readonly grade?: number;
  /** Where the file has a `stock` column. */
  readonly stock?: boolean;
  /** One-based. */
  readonly line: number;
}

export interface PairProblem {
  readonly line: number;
  /** After an error the row is not among the pairs. */
  readonly severity: "error" | "warning";
  readonly message: string;
}

export interface ParsedPairs {
  readonly pairs: readonly Pair[];
  readonly problems: readonly PairProblem[];
}

export interface PairOptions {
  /** Reads the texts alone, so that a missing or odd label is no problem. */
  readonly ignoreLabels?: boolean;
  /** The top of the scale of graded scores. */
  readonly maxScore?: number;
}

/** A row's cells, trimmed. */
export interface Row {
  readonly cells: readonly string[];
  readonly line: number;
}

/** A row once its columns are known. */
export interface Fields {
  readonly a: string;
  readonly b: string;
  /** Undefined where the file has no column for it. */
  readonly label: string | undefined;
  readonly stock: string;
  readonly line: number;
}

export interface ParsedFields {
  readonly fields: readonly Fields[];
  readonly problems: readonly PairProblem[];
}
