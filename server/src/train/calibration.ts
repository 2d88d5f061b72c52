import { OUTPUTS } from "../model/architecture";
import { sigmoid, softmax, type Weights } from "../model/matrix";
import { LABELS } from "../model/types";
import type { Target } from "./losses";

/** Each output's logit becomes `scale * logit + shift`. The labels share one scale, and `stock` has its own. */
export interface Calibration {
  readonly scales: readonly number[];
  readonly shifts: readonly number[];
}

const STEPS = 400;
const STEP_SIZE = 0.15;
/** Pulls toward no change, as hard as this many pairs would, so that a handful of pairs cannot swing it. */
const PRIOR_PAIRS = 8;
const MAX_OFFSET = 6;
const SAME = LABELS.indexOf("same");
const STOCK = LABELS.length;

export function calibrate(logits: readonly number[], { scales, shifts }: Calibration): number[] {
  return logits.map((logit, i) => scales[i]! * logit + shifts[i]!);
}

/** The slope of the negative log likelihood in each logit. */
function slopes(logits: readonly number[], { label, stock }: Target): number[] {
  const predicted = Float64Array.from(logits.slice(0, STOCK));
  softmax(predicted);
  const wanted =
    "oneOf" in label
      ? LABELS.map((one, i) => (label.oneOf.includes(one) ? predicted[i]! + 1e-12 : 0))
      : label.probabilities;
  const total = wanted.reduce((a, b) => a + b);
  return [
    ...wanted.map((share, i) => predicted[i]! - share / total),
    stock === undefined ? 0 : sigmoid(logits[STOCK]!) - stock,
  ];
}

/** Fits on pairs that the weights were not trained on. */
export function fitCalibration(logits: readonly (readonly number[])[], targets: readonly Target[]): Calibration {
  const scales = new Array<number>(OUTPUTS).fill(1);
  const shifts = new Array<number>(OUTPUTS).fill(0);
  const rate = STEP_SIZE / targets.reduce((sum, { weight }) => sum + weight, PRIOR_PAIRS);
  for (let step = 0; step < STEPS; step++) {
    const shiftSlopes = shifts.map((shift) => PRIOR_PAIRS * shift);
    const [labelScale, stockScale] = [scales[0]!, scales[STOCK]!];
    let labelSlope = PRIOR_PAIRS * (labelScale - 1);
    let stockSlope = PRIOR_PAIRS * (stockScale - 1);
    logits.forEach((raw, row) => {
      const target = targets[row]!;
      slopes(calibrate(raw, { scales, shifts }), target).forEach((slope, i) => {
        shiftSlopes[i]! += target.weight * slope;
        if (i === STOCK) stockSlope += target.weight * slope * raw[i]!;
        else labelSlope += target.weight * slope * raw[i]!;
      });
    });
    // A shift has a far flatter loss than a scale, and so takes longer steps.
    shiftSlopes.forEach((slope, i) => (shifts[i]! -= 10 * rate * slope));
    scales.fill(Math.max(0.05, labelScale - rate * labelSlope), 0, STOCK);
    scales[STOCK] = Math.max(0.05, stockScale - rate * stockSlope);
  }
  return { scales, shifts };
}

/** Shifts the logit of `same` alone, to suit how often the pairs have that label. No pair overtakes another. */
export function fitOffset(logits: readonly (readonly number[])[], targets: readonly Target[]): Calibration {
  const offsetOf = (shift: number): Calibration => ({
    scales: new Array<number>(OUTPUTS).fill(1),
    shifts: Array.from({ length: OUTPUTS }, (_, i) => (i === SAME ? shift : 0)),
  });
  let [low, high] = [-MAX_OFFSET, MAX_OFFSET];
  while (high - low > 0.01) {
    const offset = offsetOf((low + high) / 2);
    const slope = targets.reduce(
      (sum, target, row) => sum + target.weight * slopes(calibrate(logits[row]!, offset), target)[SAME]!,
      0,
    );
    [low, high] = slope > 0 ? [low, (low + high) / 2] : [(low + high) / 2, high];
  }
  return offsetOf((low + high) / 2);
}

/** Folds it into the last layer, so that inference needs no further step. */
export function withCalibration(weights: Weights, { scales, shifts }: Calibration): Weights {
  const weight = weights["judge.output.weight"]!;
  const bias = weights["judge.output.bias"]!;
  return {
    ...weights,
    "judge.output.weight": { ...weight, values: weight.values.map((value, i) => value * scales[i % OUTPUTS]!) },
    "judge.output.bias": { ...bias, values: bias.values.map((value, i) => value * scales[i]! + shifts[i]!) },
  };
}
