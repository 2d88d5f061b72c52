import type { Scalar } from "@tensorflow/tfjs-core";
import type { Weights } from "../model/matrix";
import type { Gradient } from "./adam";
import { tf } from "./backend";
import { type Dropout, type Lookup, Pass } from "./network/pass";
import type { Random } from "./random";

/** A mini-batch, ready to give its loss. */
export interface Batch {
  readonly lookup?: Lookup;
  /** The loss does not depend on the judge, which therefore gets no gradient. */
  readonly skipsJudge?: boolean;
  loss(pass: Pass): Scalar;
}

/** Sums the gradient of gathered rows back onto the table's rows. */
function scatter({ table, rows: gathered }: Lookup, slopes: Float32Array): Gradient {
  const columns = slopes.length / gathered.length;
  const rows = [...new Set(gathered)].filter((row) => row >= 0);
  const positionOf = new Map(rows.map((row, position) => [row, position]));
  const values = new Float32Array(rows.length * columns);
  gathered.forEach((row, from) => {
    const to = positionOf.get(row);
    if (to === undefined) return;
    for (let i = 0; i < columns; i++) values[to * columns + i]! += slopes[from * columns + i]!;
  });
  return { name: table, rows, values };
}

export function backPropagate(
  batch: Batch,
  weights: Weights,
  trained: readonly string[],
  dropout: Dropout,
  random: Random,
): { loss: number; gradients: Gradient[] } {
  const { lookup, skipsJudge } = batch;
  const names = trained.filter((name) => !(skipsJudge && name.startsWith("judge.")));
  let result!: { loss: number; gradients: Gradient[] };
  tf.tidy(() => {
    const pass = new Pass(weights, lookup, dropout, random);
    const tensors = names.map((name) => pass.weight(name));
    const { value, grads } = tf.valueAndGrads(() => batch.loss(pass))(tensors);
    const gradients = names.map((name, i): Gradient => {
      const values = grads[i]!.dataSync() as Float32Array;
      if (name === lookup?.table) return scatter(lookup, values);
      return { name, rows: Array.from({ length: weights[name]!.rows }, (_, row) => row), values };
    });
    result = { loss: value.dataSync()[0]!, gradients };
  });
  return result;
}
