import { atThreshold, averagePrecision, f1At, type Scored, scoredRows } from "../../model/metrics";
import { Random } from "../random";
import type { Assessment, HeldOutPair, Quality } from "./types";

const RESAMPLES = 400;
/** The share of resamples in which the tuned model must win, so that luck is seldom adopted. */
const CONFIDENCE = 0.8;

type When = "before" | "after";

/** Of `same` against the rest. */
export function logLoss(rows: readonly Scored[]): number {
  const total = rows.reduce((sum, { score, positive }) => sum - Math.log(1e-6 + (positive ? score : 1 - score)), 0);
  return total / Math.max(1, rows.length);
}

function rowsOf(pairs: readonly HeldOutPair[], scoreOf: (pair: HeldOutPair) => number | boolean): Scored[] {
  return scoredRows(
    pairs.map(({ label }) => label),
    pairs.map((pair) => Number(scoreOf(pair))),
  );
}

/** Each fold was scored by a model of its own, with an offset of its own, so ranks are compared within folds only. */
function rankingOf(folds: readonly Scored[][]): number {
  const measured = folds.filter((rows) => rows.some(({ positive }) => positive));
  const size = measured.flat().length;
  return measured.reduce((sum, rows) => sum + (averagePrecision(rows) * rows.length) / size, 0);
}

function qualityOf(folds: readonly (readonly HeldOutPair[])[], when: When): Quality {
  const scores = folds.map((pairs) => rowsOf(pairs, (pair) => pair[when]));
  const marks = rowsOf(folds.flat(), ({ marked }) => marked[when]);
  const { precision, recall } = atThreshold(marks, 1);
  return {
    right: marks.filter(({ score, positive }) => score === Number(positive)).length,
    averagePrecision: rankingOf(scores),
    precision: Number.isNaN(precision) ? null : precision,
    recall: Number.isNaN(recall) ? null : recall,
    logLoss: logLoss(scores.flat()),
  };
}

/** By F1, since a model that marks nothing gets most labels right where few are `same`. */
function clearlyGains(pairs: readonly HeldOutPair[], says: (pair: HeldOutPair, when: When) => boolean): boolean {
  const [before, after] = [rowsOf(pairs, (pair) => says(pair, "before")), rowsOf(pairs, (pair) => says(pair, "after"))];
  const random = new Random(1);
  let wins = 0;
  for (let resample = 0; resample < RESAMPLES; resample++) {
    const picks = before.map(() => random.below(before.length));
    const [old, tuned] = [before, after].map((rows) => picks.map((i) => rows[i]!));
    wins += Number(f1At(tuned!, 1) > f1At(old!, 1));
  }
  return wins >= CONFIDENCE * RESAMPLES;
}

/** It is better if its marks are right at least as often, and they or its verdicts clearly gain. */
export function assess(folds: readonly (readonly HeldOutPair[])[], threshold: number): Assessment {
  const [pairs, before, after] = [folds.flat(), qualityOf(folds, "before"), qualityOf(folds, "after")];
  const move = (pair: HeldOutPair): number => Math.abs(pair.after - pair.before);
  return {
    heldOut: pairs.filter(({ label }) => label !== "overlap").length,
    threshold,
    before,
    after,
    better:
      after.right >= before.right &&
      (clearlyGains(pairs, ({ marked }, when) => marked[when]) ||
        clearlyGains(pairs, (pair, when) => pair[when] >= threshold)),
    changed: pairs.filter(({ marked }) => marked.before !== marked.after).sort((a, b) => move(b) - move(a)),
  };
}
