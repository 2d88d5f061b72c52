// The model beside its peers, from the two sentences alone.
import { writeFileSync } from "node:fs";
import { readLabelled } from "../../models/recipe/data";
import { atThreshold } from "../../server/src/model/metrics";
import type { Model } from "../../server/src/model/types";
import { plotCurves } from "./plot";
import { keptScores, PEERS, sayonce, type Scorer } from "./scorers";
import { measure, type PairSet, readSets, type ScoredRow, type Split } from "./sets";
import { markdownTable, mean, share, withInterval } from "../statistics";

const PLOT = "docs/images/precision-recall.svg";
const BAND_EDGES = [0, 0.1, 0.3, 0.5, 0.7, 0.85, 1];

/** The NLI model is too slow for the whole of the public sets. */
function onRowsOfNli(scorer: Scorer): Scorer {
  return {
    title: `${scorer.title}, on the NLI model's rows`,
    score(set) {
      const scored = keptScores("nli", set);
      const rows = set.rows.filter(({ index }) => scored.has(index));
      return rows.length < set.rows.length ? scorer.score({ ...set, rows }) : [];
    },
  };
}

function calibrationTable(rows: readonly ScoredRow[]): string {
  const bands = BAND_EDGES.slice(1).map((high, i) => {
    const within = rows.filter(({ score }) => score > BAND_EDGES[i]! && score <= high);
    const right = within.filter(({ truth }) => truth === 1).length;
    const meanScore = mean(within.map(({ score }) => score)).toFixed(2);
    return [`${BAND_EDGES[i]!} to ${high}`, meanScore, share(right, within.length)];
  });
  return markdownTable(["Score", "Mean", "Are `same`"], bands);
}

function sensitivityTable(model: Model, split: Split, found: readonly ScoredRow[]): string {
  const conflicts = readLabelled(`written-${split}`).filter(({ label }) => label === "conflict");
  const conflictScores = model.judge(conflicts.map(({ a, b }) => [a, b])).map((one) => one.probabilities.same);
  const scored = found.map(({ score, truth }) => ({ score, positive: truth === 1 }));
  const rows = Object.entries(model.thresholds.same).map(([sensitivity, threshold]) => {
    const { precision, recall } = atThreshold(scored, threshold);
    const passing = conflictScores.filter((score) => score >= threshold).length;
    const figures = [threshold, precision, recall].map((figure) => figure.toFixed(2));
    return [`\`${sensitivity}\``, ...figures, share(passing, conflicts.length)];
  });
  return markdownTable(["Sensitivity", "Threshold", "Precision", "Recall", "Written conflicts that pass"], rows);
}

export function reportOnPairs(model: Model, split: Split): string {
  const sets = readSets(split);
  const ours = sayonce(model);
  const results = (split === "test" ? [ours, ...PEERS, onRowsOfNli(ours)] : [ours])
    .map((scorer) => ({ title: scorer.title, bySet: sets.map((set) => scorer.score(set)) }))
    .filter(({ bySet }) => bySet.some((rows) => rows.length > 0));
  const cell = (set: PairSet, rows: readonly ScoredRow[]): string =>
    rows.length === 0 ? "–" : withInterval(rows, (drawn) => measure(set, drawn));

  if (split === "test") {
    const plotted = results.filter(({ bySet }) => bySet[0]!.length > 0 && bySet[1]!.length > 0);
    const panels = sets.slice(0, 2).map(({ name }, i) => ({
      title: name,
      curves: plotted.map(({ title, bySet }) => ({ title, rows: bySet[i]! })),
    }));
    writeFileSync(PLOT, plotCurves(panels));
  }
  const found = results[0]!.bySet[0]!;
  return [
    markdownTable(
      ["Scorer", ...sets.map(({ title }) => title)],
      results.map(({ title, bySet }) => [title, ...sets.map((set, i) => cell(set, bySet[i]!))]),
    ),
    sensitivityTable(model, split, found),
    calibrationTable(found),
  ].join("\n\n");
}
