// Fits server/src/rules/conflict/weights.json. Run it again after a change to the signs, the judge, the verifier or the ranker.
// Usage: npm run model:conflicts -- WORK_DIR
import { writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { groupBy } from "../../../server/src/collections";
import { textAt } from "../../../server/src/index/places";
import { loadModel } from "../../../server/src/io/modelStore";
import { worthBy } from "../../../server/src/model/ranker";
import type { Model, Opinion, Perceptron, Side } from "../../../server/src/model/types";
import { inputsFrom, suspectOf, type Signs, type Suspect } from "../../../server/src/rules/conflict/signs";
import { examplesBySite, type Example } from "./examples";
import { fit } from "./fit";

interface Case extends Example {
  readonly isForTraining: boolean;
  readonly suspect: Suspect | undefined;
}

const TARGET = "server/src/rules/conflict/weights.json";
/** The pairs that were found stand for many more. */
const WEIGHTS: Readonly<Record<Example["origin"], number>> = {
  found: 20,
  changed: 1,
  drifted: 1,
  planted: 0.5,
  written: 1,
  notes: 0.4,
};
/** Many real conflicts are of a number, and few of the made ones. */
const NUMBER_WEIGHT = 3;
/** The final network also learns from pairs that the gate nearly passes. */
const [GATE_LINE, GATE_LINE_IN_TRAINING] = [0.2, 0.12];
/** Each line is the strictest that finds this share of the conflicts planted in the development sites. */
const RECALL = { low: 0.48, normal: 0.59, high: 0.62 };

async function casesIn(work: string, model: Model): Promise<Case[]> {
  const cases: Case[] = [];
  for await (const { isForTraining, examples } of examplesBySite(work)) {
    const verdicts = model.judge(examples.map(({ pair: [a, b] }) => [textAt(a!), textAt(b!)]));
    examples.forEach((example, at) => {
      const [a, b] = example.pair;
      cases.push({ ...example, isForTraining, suspect: suspectOf(a!, b!, verdicts[at]!, model.ranker) });
    });
  }
  return cases;
}

function fitTo(cases: readonly Case[], signsOf: (one: Case) => Signs | undefined): Perceptron {
  return fit(
    cases.flatMap((one) => {
      const [signs, { origin, isReal }] = [one.isForTraining && signsOf(one), one];
      if (!signs) return [];
      return {
        inputs: inputsFrom(signs),
        isReal,
        weight: WEIGHTS[origin] * (isReal && signs.isNumber ? NUMBER_WEIGHT : 1),
      };
    }),
  );
}

async function main(work: string): Promise<void> {
  const [model, opinions] = [await loadModel(), new Map<string, Opinion>()];
  const ask = (...sides: [Side, Side]): Opinion => {
    const key = JSON.stringify(sides);
    return opinions.get(key) ?? opinions.set(key, model.verify([sides])[0]!).get(key)!;
  };
  const cases = await casesIn(work, model);

  const gate = fitTo(cases, ({ suspect }) => suspect?.signs);
  const verifiedPast = (line: number, { suspect }: Case): ReturnType<Suspect["verified"]> =>
    suspect && worthBy(gate, inputsFrom(suspect.signs)) >= line ? suspect.verified(ask) : undefined;
  const final = fitTo(cases, (one) => verifiedPast(GATE_LINE_IN_TRAINING, one)?.signs);
  const scoreOf = (one: Case): number => {
    const verified = verifiedPast(GATE_LINE, one);
    return verified?.isConfirmed ? worthBy(final, inputsFrom(verified.signs)) : 0;
  };

  const planted = cases.filter(({ isForTraining, origin, isReal }) => !isForTraining && origin === "planted" && isReal);
  const scores = planted.map(scoreOf).sort((a, b) => b - a);
  const lineFor = (recall: number): number => Math.floor(1000 * scores[Math.floor(recall * scores.length)]!) / 1000;
  const lines = {
    gate: GATE_LINE,
    low: lineFor(RECALL.low),
    normal: lineFor(RECALL.normal),
    high: lineFor(RECALL.high),
  };
  if (lines.high === 0) throw new Error("Too few of the planted conflicts are confirmed to draw the lines.");
  const options = { ...(await resolveConfig(TARGET)), filepath: TARGET };
  writeFileSync(TARGET, await format(JSON.stringify({ lines, gate, final }), options));

  const nameOf = ({ isForTraining, origin, isReal }: Case): string =>
    `${isForTraining ? "training" : "development"}, ${origin}, ${isReal ? "real" : "not real"}`;
  for (const [name, own] of [...groupBy(cases, nameOf)].sort(([a], [b]) => a.localeCompare(b))) {
    console.log(`${name}: ${own.filter((one) => scoreOf(one) >= lines.normal).length} of ${own.length} are shown`);
  }
}

void main(process.argv[2]!);
