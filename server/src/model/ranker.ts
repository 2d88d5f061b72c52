// The ranker's two small networks. Each gives the probability that a maintainer wants to be told of a pair.
import { sigmoid } from "./matrix";
import { LABELS, type Opinion, type Perceptron, type Verdict } from "./types";

/** Keeps a sure verdict from outweighing everything else. */
const PROBABILITY_FLOOR = 1e-3;

export function inputsOf(verdict: Verdict | Opinion): number[] {
  const shares = [...LABELS.map((label) => verdict.probabilities[label]), verdict.stock];
  if ("worth" in verdict) shares.push(verdict.worth);
  return [...shares, ...shares.map((share) => Math.log(share + PROBABILITY_FLOOR))];
}

/** `inputs` are the facts of place, and then `inputsOf` each verdict. */
export function worthBy({ hidden, hiddenBias, output, outputBias }: Perceptron, inputs: readonly number[]): number {
  let logit = outputBias;
  hidden.forEach((weights, unit) => {
    let sum = hiddenBias[unit]!;
    for (let i = 0; i < weights.length; i++) sum += weights[i]! * inputs[i]!;
    logit += output[unit]! * Math.max(0, sum);
  });
  return sigmoid(logit);
}
