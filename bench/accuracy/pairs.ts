// The model beside its peers, from the two sentences alone.
import { writeFileSync } from "node:fs";
import type { Model } from "../../server/src/model/types";
import { plotCurves } from "./plot";
import { keptScores, PEERS, sayonce } from "./scorers";
import { measure, type PairSet, readSets, type ScoredRow, type Split } from "./sets";
import { markdownTable, mean, share, withInterval } from "../statistics";

const PLOT = "docs/images/precision-recall.svg";
const BAND_EDGES = [0, 0.1, 0.3, 0.5, 0.7, 0.85, 1];

/** The NLI model is too slow for the whole of the public sets, so all are scored on the rows that it has. */
function onRowsOfNli(set: PairSet): PairSet {
  const scored = keptScores("nli", set.name);
  return { ...set, rows: set.rows.filter(({ index }) => scored.has(index)) };
}

function calibrationTable(rows: readonly ScoredRow[]): string {
  const bands = BAND_EDGES.slice(1).map((high, i) => {
    const within = rows.filter(({ score }) => (i === 0 || score > BAND_EDGES[i]!) && score <= high);
    const right = within.filter(({ truth }) => truth === 1).length;
    const meanScore = mean(within.map(({ score }) => score)).toFixed(2);
    return [`${BAND_EDGES[i]!} to ${high}`, meanScore, share(right, within.length)];
  });
  return markdownTable(["Score", "Mean", "Are `same`"], bands);
}

export function reportOnPairs(model: Model, split: Split): string {
  const sets = split === "test" ? readSets(split).map(onRowsOfNli) : readSets(split).slice(0, 2);
  const results = [sayonce(model, "verifier"), sayonce(model, "judge"), ...(split === "test" ? PEERS : [])]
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
    calibrationTable(found),
  ].join("\n\n");
}
