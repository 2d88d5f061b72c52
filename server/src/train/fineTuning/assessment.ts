import { atThreshold, averagePrecision, type Scored, scoredRows } from "../../model/metrics";
import { Random } from "../random";
import type { Assessment, HeldOutPair, Quality } from "./types";

const RESAMPLES = 400;
/** The share of resamples in which the tuned model must win, so that luck is seldom adopted. */
const CONFIDENCE = 0.85;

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

function qualityOf(rows: readonly Scored[], threshold: number): Quality {
  const { precision, recall } = atThreshold(rows, threshold);
  return {
    averagePrecision: averagePrecision(rows) || 0,
    precision: Number.isNaN(precision) ? null : precision,
    recall: Number.isNaN(recall) ? null : recall,
    logLoss: logLoss(rows),
  };
}

/** It must rank no worse, and clearly win at ranking or at how near its scores come to the labels. */
function isBetter(before: readonly Scored[], after: readonly Scored[]): boolean {
  if (!(averagePrecision(after) >= averagePrecision(before))) return false;
  const random = new Random(1);
  let ranksBetter = 0;
  let fitsBetter = 0;
  for (let resample = 0; resample < RESAMPLES; resample++) {
    const picks = before.map(() => random.below(before.length));
    const [old, tuned] = [picks.map((i) => before[i]!), picks.map((i) => after[i]!)];
    ranksBetter += Number(averagePrecision(tuned) > averagePrecision(old));
    fitsBetter += Number(logLoss(tuned) < logLoss(old));
  }
  return Math.max(ranksBetter, fitsBetter) >= CONFIDENCE * RESAMPLES;
}

export function assess(pairs: readonly HeldOutPair[], threshold: number): Assessment {
  const [before, after] = [rowsOf(pairs, "before"), rowsOf(pairs, "after")];
  const move = (pair: HeldOutPair): number => Math.abs(pair.after - pair.before);
  return {
    heldOut: before.length,
    threshold,
    before: qualityOf(before, threshold),
    after: qualityOf(after, threshold),
    better: isBetter(before, after),
    changed: pairs
      .filter((pair) => pair.before >= threshold !== pair.after >= threshold)
      .sort((a, b) => move(b) - move(a)),
  };
}
