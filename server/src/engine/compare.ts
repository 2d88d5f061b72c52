import { sumOf } from "../collections";
import { InputError } from "../errors";
import type { Label, Model } from "../model/types";
import { countWords, sentencesOf } from "../prose";
import type { Format } from "../prose/formats";
import type { Grounds } from "../rules/ruling";
import { explain } from "./explain";
import { paced, textOf, tiesBetween, type Sides, type Steps, type Tie } from "./pairing";
import type { CompareOptions, Comparison, Text } from "./types";

type Row = Comparison["rows"][number];

const MOST_SENTENCES = 500;

function sideOf(text: Text, format: Format): readonly string[] {
  const sentences = typeof text === "string" ? sentencesOf(text, format) : text;
  if (sentences.length === 0) throw new InputError("There is nothing to compare: one of the texts is empty.");
  if (sentences.length > MOST_SENTENCES) {
    throw new InputError(`A text to compare has ${sentences.length} sentences, and the limit is ${MOST_SENTENCES}.`);
  }
  return sentences;
}

/** In the order of `a`. A sentence that only `b` has follows the sentence before it in `b`. */
function* rowsFor(model: Model, [a, b]: Sides, ties: readonly Tie[]): Steps<Row[]> {
  const tieOf = new Map(ties.flatMap((tie) => tie.indexes[0].map((from) => [from, tie] as const)));
  const taken = new Set(ties.flatMap(({ indexes }) => indexes[1]));
  const rows: Row[] = [];
  const addLoneFrom = (start: number): void => {
    for (let at = start; at < b.length && !taken.has(at); at++) rows.push({ b: b[at], indexes: { b: at } });
  };
  addLoneFrom(0);
  for (const [from, text] of a.entries()) {
    const tie = tieOf.get(from);
    if (!tie) rows.push({ a: text, indexes: { a: from } });
    if (tie?.indexes[0][0] !== from) continue;
    const [[ours, theirs], { ruling }] = [tie.indexes, tie];
    const [textA, textB] = [textOf(a, ours), textOf(b, theirs)];
    const explanation = { ...ruling, ...explain(model, textA, textB, ruling.label) };
    rows.push({ a: textA, b: textB, indexes: { a: from, b: theirs[0] }, explanation });
    addLoneFrom(theirs.at(-1)! + 1);
    yield;
  }
  return rows;
}

function labelOf(rows: readonly Row[]): Label {
  const labels = new Set(rows.map(({ explanation }) => explanation?.label));
  if (labels.has("conflict")) return "conflict";
  if (labels.has("same") && labels.size === 1) return "same";
  if (labels.has("same") || labels.has("overlap")) return "overlap";
  return labels.has("parallel") ? "parallel" : "different";
}

function* comparing(model: Model, a: Text, b: Text, format: Format, grounds: Grounds): Steps<Comparison> {
  const sides = [sideOf(a, format), sideOf(b, format)] as const;
  const rows = yield* rowsFor(model, sides, yield* tiesBetween(model, sides, grounds));
  const weightOf = (row: Row): number => Math.max(1, countWords(row.a ?? "") + countWords(row.b ?? ""));
  const same = sumOf(rows, (row) => weightOf(row) * (row.explanation?.probabilities.same ?? 0));
  const score = rows.length === 1 ? rows[0]!.explanation!.probabilities.same : same / sumOf(rows, weightOf);
  return { score, label: labelOf(rows), rows };
}

/** Aligns two texts sentence by sentence, by the model alone. `Workspace.compare` knows the labels and the docs too. */
export function compare(model: Model, a: string, b: string, format: Format = "markdown"): Comparison {
  const steps = comparing(model, a, b, format, {});
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The same, letting other work in between two verdicts. */
export function compareOn(
  grounds: Grounds,
  model: Model,
  [a, b]: readonly [Text, Text],
  { format = "markdown", signal }: CompareOptions,
): Promise<Comparison> {
  return paced(comparing(model, a, b, format, grounds), signal);
}
