import type { Matrix, Weights } from "../model/matrix";

/** The gradient of some rows of one matrix. Only those rows move, which keeps a step cheap for an embedding table. */
export interface Gradient {
  readonly name: string;
  readonly rows: readonly number[];
  readonly values: Float32Array;
}

export interface AdamStep {
  /** Counts from 1. */
  readonly number: number;
  readonly learningRate: (name: string) => number;
  /** The largest norm of all gradients together. */
  readonly clipNorm: number;
  /** The strength of the L2 penalty on each weight's distance from its anchor, or from zero if it has none. */
  readonly l2: (name: string) => number;
  readonly anchor?: Weights;
}

export interface Moments {
  readonly first: Weights;
  readonly second: Weights;
}

const FIRST_DECAY = 0.9;
const SECOND_DECAY = 0.999;
const EPSILON = 1e-8;

export function emptyMoments(weights: Weights, names: readonly string[]): Moments {
  const zeros = (name: string): [string, Matrix] => {
    const { rows, columns } = weights[name]!;
    return [name, { rows, columns, values: new Float32Array(rows * columns) }];
  };
  return { first: Object.fromEntries(names.map(zeros)), second: Object.fromEntries(names.map(zeros)) };
}

function normOf(gradients: readonly Gradient[]): number {
  let sum = 0;
  for (const { values } of gradients) for (let i = 0; i < values.length; i++) sum += values[i]! * values[i]!;
  return Math.sqrt(sum);
}

/** Updates the weights and the moments in place. */
export function applyAdam(weights: Weights, moments: Moments, gradients: readonly Gradient[], step: AdamStep): void {
  const norm = normOf(gradients);
  if (!Number.isFinite(norm)) throw new Error("Training diverged: a gradient is not finite.");
  const clip = Math.min(1, step.clipNorm / (norm + EPSILON));
  const correction = Math.sqrt(1 - SECOND_DECAY ** step.number) / (1 - FIRST_DECAY ** step.number);

  for (const { name, rows, values: slopes } of gradients) {
    const { columns, values } = weights[name]!;
    const first = moments.first[name]!.values;
    const second = moments.second[name]!.values;
    const anchor = step.anchor?.[name]?.values;
    const rate = step.learningRate(name) * correction;
    const l2 = step.l2(name);
    rows.forEach((row, position) => {
      for (let i = row * columns, g = position * columns; i < (row + 1) * columns; i++, g++) {
        const slope = slopes[g]! * clip + l2 * (values[i]! - (anchor ? anchor[i]! : 0));
        const mean = (first[i] = FIRST_DECAY * first[i]! + (1 - FIRST_DECAY) * slope);
        const square = (second[i] = SECOND_DECAY * second[i]! + (1 - SECOND_DECAY) * slope * slope);
        values[i]! -= (rate * mean) / (Math.sqrt(square) + EPSILON);
      }
    });
  }
}
