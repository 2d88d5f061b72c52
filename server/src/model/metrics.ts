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

export function f1At(rows: readonly Scored[], threshold: number): number {
  const { precision, recall } = atThreshold(rows, threshold);
  return (2 * precision * recall) / (precision + recall) || 0;
}

/** Tied values share the mean of their ranks. */
function ranks(values: readonly number[]): number[] {
  const places = new Map<number, { first: number; last: number }>();
  values
    .toSorted((a, b) => a - b)
    .forEach((value, rank) => places.set(value, { first: places.get(value)?.first ?? rank, last: rank }));
  return values.map((value) => (places.get(value)!.first + places.get(value)!.last) / 2);
}

/** NaN when either side is constant. */
export function spearman(xs: readonly number[], ys: readonly number[]): number {
  const centre = (xs.length - 1) / 2;
  const [x, y] = [ranks(xs), ranks(ys)];
  const covariance = (a: number[], b: number[]): number =>
    a.reduce((sum, rank, i) => sum + (rank - centre) * (b[i]! - centre), 0);
  return covariance(x, y) / Math.sqrt(covariance(x, x) * covariance(y, y));
}
