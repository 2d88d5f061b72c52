// Fits server/src/rules/stale/substance.json to real edits. Run it again after a change to the verifier or to the signs.
// Usage: npm run model:substance
import { writeFileSync } from "node:fs";
import { sumOf } from "../../server/src/collections";
import { loadModel } from "../../server/src/io/modelStore";
import type { Label } from "../../server/src/model/types";
import { chanceOfSubstance, isPlainChange, signsOf, type Signs } from "../../server/src/rules/stale/substance";
import { differenceOf } from "../../server/src/text";
import { readLabelled } from "./data";

interface Example {
  readonly label: Label;
  readonly signs: Signs;
}

/** A changed fact is rare among edits, and the worst to miss. A fact that is only added or dropped matters least. */
const WEIGHTS: Readonly<Record<Label, number>> = { same: 1, overlap: 0.3, conflict: 4, parallel: 1, different: 0.3 };
/** The share of rewordings that may raise `stale`. The verifier has seen these edits, so on others it is higher. */
const FALSE_ALARMS = 0.05;
const [STEPS, RATE, MOMENTUM, DECAY] = [2000, 0.05, 0.95, 1e-3];

/** Logistic regression. */
function fit(examples: readonly Example[]): Signs {
  const names = Object.keys(examples[0]!.signs);
  const zeros = (): Record<string, number> => Object.fromEntries(names.map((name) => [name, 0]));
  const [weights, velocity, total] = [zeros(), zeros(), sumOf(examples, ({ label }) => WEIGHTS[label])];
  for (let step = 0; step < STEPS; step++) {
    const errors = examples.map(
      ({ label, signs }) => (WEIGHTS[label] * (chanceOfSubstance(signs, weights) - Number(label !== "same"))) / total,
    );
    for (const name of names) {
      const gradient = errors.reduce((sum, error, at) => sum + error * examples[at]!.signs[name]!, 0);
      velocity[name] = MOMENTUM * velocity[name]! + gradient + DECAY * weights[name]!;
      weights[name]! -= RATE * velocity[name];
    }
  }
  return Object.fromEntries(names.map((name) => [name, Number(weights[name]!.toFixed(3))]));
}

async function main(): Promise<void> {
  const [model, rows] = [await loadModel(), readLabelled("edits-train")];
  const examples = rows
    .filter(({ a, b }) => !differenceOf(a, b).isTypo && !isPlainChange(a, b))
    .map(({ a, b, label }) => ({ label, signs: signsOf(a, b, model.verify([[{ text: a }, { text: b }]])[0]!) }));
  const weights = fit(examples);

  const rewordings = rows.filter(({ label }) => label === "same");
  const allowed = FALSE_ALARMS * rewordings.length - rewordings.filter(({ a, b }) => isPlainChange(a, b)).length;
  const chances = examples.flatMap(({ label, signs }) => (label === "same" ? chanceOfSubstance(signs, weights) : []));
  const threshold = Number(chances.sort((a, b) => b - a)[Math.max(0, Math.floor(allowed))]!.toFixed(3));
  writeFileSync("server/src/rules/stale/substance.json", `${JSON.stringify({ threshold, weights }, undefined, 2)}\n`);
}

void main();
