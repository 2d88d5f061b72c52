import { atThreshold, averagePrecision, type Scored, scoredRows } from "../../model/metrics";
import { Random } from "../random";
import type { Assessment, HeldOutPair, Quality } from "./types";

const RESAMPLES = 400;
/** The share of resamples in which the tuned model must win, so that luck is seldom adopted. */
const CONFIDENCE = 0.85;
const ROUNDING = 1e-9;

/** Of `same` against the rest. */
export function logLoss(rows: readonly Scored[]): number {
  const total = rows.reduce((sum, { score, positive }) => sum - Math.log(1e-6 + (positive ? score : 1 - score)), 0);
  return total / Math.max(1, rows.length);
}

function rowsOf(pairs: readonly HeldOutPair[], when: "before" | "after"): Scored[] {
  return scoredRows(
    pairs.map(({ label }) => label),
    pairs.map((pair) => pair[when]),
  );
}

/** Each fold was scored by a model of its own, with an offset of its own, so ranks are compared within folds only. */
function rankingOf(folds: readonly Scored[][]): number {
  const measured = folds.filter((rows) => rows.some(({ positive }) => positive));
  const size = measured.flat().length;
  return measured.reduce((sum, rows) => sum + (averagePrecision(rows) * rows.length) / size, 0);
}

function qualityOf(folds: readonly Scored[][], threshold: number): Quality {
  const { precision, recall } = atThreshold(folds.flat(), threshold);
  return {
    averagePrecision: rankingOf(folds),
    precision: Number.isNaN(precision) ? null : precision,
    recall: Number.isNaN(recall) ? null : recall,
    logLoss: logLoss(folds.flat()),
  };
}

function f1Of(folds: readonly Scored[][], threshold: number): number {
  const { precision, recall } = atThreshold(folds.flat(), threshold);
  return (2 * precision * recall) / (precision + recall) || 0;
}

/** It must rank no worse, and clearly win at ranking or at how near its scores come to the labels. */
function isBetter(before: readonly Scored[][], after: readonly Scored[][], threshold: number): boolean {
  if (rankingOf(after) < rankingOf(before) - ROUNDING) return false;
  const random = new Random(1);
  let ranksBetter = 0;
  let fitsBetter = 0;
  for (let resample = 0; resample < RESAMPLES; resample++) {
    const picks = before.map((rows) => rows.map(() => random.below(rows.length)));
    const drawn = (folds: readonly Scored[][]): Scored[][] =>
      folds.map((rows, fold) => picks[fold]!.map((i) => rows[i]!));
    const [old, tuned] = [drawn(before), drawn(after)];
    ranksBetter += Number(rankingOf(tuned) > rankingOf(old) + ROUNDING);
    fitsBetter += Number(logLoss(tuned.flat()) < logLoss(old.flat()));
  }
  // A model that only hedges fits better too, and would report nothing.
  const reportsAsWell = f1Of(after, threshold) >= f1Of(before, threshold);
  return Math.max(ranksBetter, reportsAsWell ? fitsBetter : 0) >= CONFIDENCE * RESAMPLES;
}

export function assess(folds: readonly (readonly HeldOutPair[])[], threshold: number): Assessment {
  const [before, after] = [folds.map((pairs) => rowsOf(pairs, "before")), folds.map((pairs) => rowsOf(pairs, "after"))];
  const move = (pair: HeldOutPair): number => Math.abs(pair.after - pair.before);
  return {
    heldOut: before.flat().length,
    threshold,
    before: qualityOf(before, threshold),
    after: qualityOf(after, threshold),
    better: isBetter(before, after, threshold),
    changed: folds
      .flat()
      .filter((pair) => pair.before >= threshold !== pair.after >= threshold)
      .sort((a, b) => move(b) - move(a)),
  };
}
