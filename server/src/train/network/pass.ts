import type { Tensor, Tensor2D } from "@tensorflow/tfjs-core";
import { type Matrix, rowOf, type Weights } from "../../model/matrix";
import { tf } from "../backend";
import type { Random } from "../random";

export interface Dropout {
  readonly input: number;
  readonly recurrent: number;
  readonly dense: number;
}

export const NO_DROPOUT: Dropout = { input: 0, recurrent: 0, dense: 0 };

/** Rows of a table, gathered in JavaScript because the wasm back end cannot differentiate `gather`. */
export interface Lookup {
  readonly table: string;
  /** -1 stands for padding, which reads as zeros. */
  readonly rows: Int32Array;
}

function gatherRows(table: Matrix, rows: Int32Array): Float32Array {
  const values = new Float32Array(rows.length * table.columns);
  rows.forEach((row, position) => {
    if (row >= 0) values.set(rowOf(table, row), position * table.columns);
  });
  return values;
}

/** One run of the network over a batch: its weights as tensors, and its dropout. */
export class Pass {
  private readonly tensors = new Map<string, Tensor2D>();

  constructor(
    private readonly weights: Weights,
    private readonly lookup: Lookup | undefined,
    private readonly dropout: Dropout,
    private readonly random: Random,
  ) {}

  /** For the looked-up table, only the batch's rows. */
  weight(name: string): Tensor2D {
    let tensor = this.tensors.get(name);
    if (!tensor) {
      const matrix = this.weights[name];
      if (!matrix) throw new Error(`The network has no weights named ${name}`);
      tensor =
        name === this.lookup?.table
          ? tf.tensor2d(gatherRows(matrix, this.lookup.rows), [this.lookup.rows.length, matrix.columns])
          : tf.tensor2d(matrix.values, [matrix.rows, matrix.columns]);
      this.tensors.set(name, tensor);
    }
    return tensor;
  }

  /** For each pair's own units. x: [pairs, units] */
  drop(kind: keyof Dropout, x: Tensor): Tensor {
    const rate = this.dropout[kind];
    return rate === 0 ? x : tf.mul(x, tf.tensor(this.keptUnits(rate, x.size), x.shape));
  }

  /** Drops the same units at every position of a sentence. x: [batch, time, units] */
  dropTokens(kind: keyof Dropout, x: Tensor): Tensor {
    const mask = this.sentenceMask(kind, x.shape[0], x.shape[2]!);
    return mask ? tf.mul(x, tf.expandDims(mask, 1)) : x;
  }

  /**
   * [batch, units], or undefined when nothing is dropped. The two sentences of a pair lose the same units. Otherwise
   * equal words would differ in training and not in use, and the judge would learn to overlook small differences.
   */
  sentenceMask(kind: keyof Dropout, sentences: number, units: number): Tensor | undefined {
    const rate = this.dropout[kind];
    if (rate === 0) return undefined;
    const half = this.keptUnits(rate, Math.ceil(sentences / 2) * units);
    const mask = new Float32Array(sentences * units);
    mask.set(half);
    mask.copyWithin(half.length, 0);
    return tf.tensor(mask, [sentences, units]);
  }

  private keptUnits(rate: number, count: number): Float32Array {
    const mask = new Float32Array(count);
    for (let i = 0; i < count; i++) mask[i] = this.random.next() < rate ? 0 : 1 / (1 - rate);
    return mask;
  }
}
