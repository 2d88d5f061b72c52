// Logistic regression that moves existing log odds, and no further than the examples demand.
import { sigmoid } from "../model/matrix";
import type { Lean } from "../model/types";

export interface Example {
  readonly inputs: ReadonlyMap<string, number>;
  /** The log odds with no weights. */
  readonly offset: number;
  /** From 0 to 1. */
  readonly target: number;
  readonly weight: number;
}

/** The weights' standard deviation before any example. That of a dense input is for one spread of its values. */
export interface Prior {
  readonly deviation: number;
  readonly isDense: boolean;
}

interface Column {
  readonly name: string;
  readonly rows: number[];
  values: number[];
  mean: number;
  deviation: number;
  weight: number;
}

export const BIAS = "bias:";
const MAX_SWEEPS = 40;
const TOLERANCE = 0.003;
/** Newton's method overshoots where the loss is nearly straight. */
const MAX_STEP = 0.5;
/** An input that hardly varies in the examples must not get a weight that would be huge elsewhere. */
const MIN_SPREAD = 0.2;

function columnsOf(examples: readonly Example[], priorOf: (name: string) => Prior): Column[] {
  const columns = new Map<string, Column>();
  examples.forEach(({ inputs }, row) => {
    for (const [name, value] of inputs) {
      let column = columns.get(name);
      if (!column) columns.set(name, (column = { name, rows: [], values: [], mean: 0, deviation: 0, weight: 0 }));
      column.rows.push(row);
      column.values.push(value);
    }
  });
  const total = examples.reduce((sum, { weight }) => sum + weight, 0);
  const meanOf = (values: number[]): number =>
    values.reduce((sum, value, row) => sum + value * examples[row]!.weight, 0) / total;
  for (const column of columns.values()) {
    const { deviation, isDense } = priorOf(column.name);
    column.deviation = deviation;
    if (!isDense) continue;
    column.mean = meanOf(column.values);
    column.values = column.values.map((value) => value - column.mean);
    column.deviation /= Math.max(MIN_SPREAD, Math.sqrt(meanOf(column.values.map((value) => value ** 2))));
  }
  return [...columns.values()].filter(({ deviation }) => deviation > 0);
}

/** Descends one weight at a time. Every example has each dense input, and 1 as its `BIAS`. */
export function regress(examples: readonly Example[], priorOf: (name: string) => Prior): Lean {
  const columns = columnsOf(examples, priorOf);
  const odds = Float64Array.from(examples, ({ offset }) => offset);
  for (let sweep = 0, largest = Infinity; sweep < MAX_SWEEPS && largest > TOLERANCE; sweep++) {
    largest = 0;
    for (const column of columns) {
      const { rows, values, deviation } = column;
      let [slope, curvature] = [column.weight / deviation ** 2, 1 / deviation ** 2];
      for (let at = 0; at < rows.length; at++) {
        const { target, weight } = examples[rows[at]!]!;
        const probability = sigmoid(odds[rows[at]!]!);
        slope += weight * (probability - target) * values[at]!;
        curvature += weight * probability * (1 - probability) * values[at]! ** 2;
      }
      const step = Math.max(-MAX_STEP * deviation, Math.min(MAX_STEP * deviation, -slope / curvature));
      for (let at = 0; at < rows.length; at++) odds[rows[at]!]! += step * values[at]!;
      column.weight += step;
      largest = Math.max(largest, Math.abs(step) / deviation);
    }
  }
  const lean = Object.fromEntries(columns.map(({ name, weight }) => [name, weight]));
  for (const { mean, weight } of columns) lean[BIAS]! -= mean * weight;
  return lean;
}
