import type { Label } from "./types";

export interface Scored {
  readonly score: number;
  readonly positive: boolean;
}

export interface CurvePoint {
  readonly threshold: number;
  readonly precision: number;
  readonly recall: number;
}

/** The measure is `same` against the rest. `overlap` is partly the same, so it counts on neither side. */
export function scoredRows(labels: readonly (Label | "not-same")[], scores: readonly number[]): Scored[] {
  return labels.flatMap((label, i) => (label === "overlap" ? [] : [{ score: scores[i]!, positive: label === "same" }]));
}

/** One point for each distinct score, the highest first, so that ties do not depend on row order. */
export function precisionRecallCurve(rows: readonly Scored[]): CurvePoint[] {
  const ranked = rows.toSorted((a, b) => b.score - a.score);
  const positives = rows.filter(({ positive }) => positive).length;
  let found = 0;
  return ranked.flatMap(({ score, positive }, rank) => {
    found += Number(positive);
    if (ranked[rank + 1]?.score === score) return [];
    return [{ threshold: score, precision: found / (rank + 1), recall: found / positives }];
  });
}

/** NaN when no row is positive. */
export function averagePrecision(rows: readonly Scored[]): number {
  const curve = precisionRecallCurve(rows);
  if (curve.length === 0) return NaN;
  return curve.reduce((sum, { precision, recall }, i) => sum + precision * (recall - (curve[i - 1]?.recall ?? 0)), 0);
}

/** Precision is NaN when nothing is reported, and recall when no row is positive. */
export function atThreshold(rows: readonly Scored[], threshold: number): CurvePoint {
  const reported = rows.filter(({ score }) => score >= threshold);
  const right = reported.filter(({ positive }) => positive).length;
  return {
    threshold,
    precision: right / reported.length,
    recall: right / rows.filter(({ positive }) => positive).length,
  };
}
