import type { Tensor } from "@tensorflow/tfjs-core";
import { NORM_EPSILON } from "../../model/matrix";
import { tf } from "../backend";
import type { Pass } from "./pass";

export function swapLastAxes(x: Tensor): Tensor {
  return tf.transpose(x, x.rank === 2 ? [1, 0] : [0, 2, 1]);
}

/** The wasm back end is fast only on plain products of two matrices, so transposes and batches are spelled out. */
function plainProduct(a: Tensor, b: Tensor): Tensor {
  if (a.rank === 2 || a.shape[0] > 2) return tf.matMul(a, b);
  const rights = tf.unstack(b);
  return tf.stack(tf.unstack(a).map((left, i) => tf.matMul(left, rights[i]!)));
}

export function matMul(a: Tensor, b: Tensor): Tensor {
  if (tf.getBackend() !== "wasm") return tf.matMul(a, b);
  return tf.customGrad((...inputs) => {
    (inputs[2] as (tensors: Tensor[]) => void)([a, b]);
    return {
      value: plainProduct(a, b),
      gradFunc: (dy: Tensor, [left, right]: Tensor[]) => [
        plainProduct(dy, swapLastAxes(right!)),
        plainProduct(swapLastAxes(left!), dy),
      ],
    };
  })(a, b);
}

/** [..., inputs] × [inputs, outputs] */
export function linear(x: Tensor, weight: Tensor, bias?: Tensor): Tensor {
  const product = matMul(tf.reshape(x, [-1, weight.shape[0]]), weight);
  return tf.reshape(bias ? tf.add(product, bias) : product, [...x.shape.slice(0, -1), weight.shape[1]!]);
}

export function dense(pass: Pass, name: string, x: Tensor): Tensor {
  return linear(x, pass.weight(`${name}.weight`), pass.weight(`${name}.bias`));
}

/** Any row may be taken many times. The gradient is summed here, since the wasm back end cannot. x: [rows, n] */
export function takeRows(x: Tensor, rows: Int32Array): Tensor {
  const columns = x.shape[1]!;
  const gradFunc = (dy: Tensor): Tensor => {
    const [slopes, sums] = [dy.dataSync() as Float32Array, new Float32Array(x.size)];
    for (let row = 0, from = 0; row < rows.length; row++) {
      for (let to = rows[row]! * columns, end = to + columns; to < end;) sums[to++]! += slopes[from++]!;
    }
    return tf.tensor(sums, x.shape);
  };
  return tf.customGrad(() => ({ value: tf.gather(x, tf.tensor1d(rows, "int32")), gradFunc }))(x);
}

/** Scales the last axis to length 1. */
export function unit(x: Tensor): Tensor {
  return tf.mul(x, tf.rsqrt(tf.add(tf.sum(tf.mul(x, x), -1, true), NORM_EPSILON)));
}

/** A softmax over the last axis that gives padding no weight. */
export function maskedSoftmax(scores: Tensor, mask: Tensor): Tensor {
  return tf.softmax(tf.add(scores, tf.mul(tf.sub(mask, 1), 1e4)));
}

/** weights: [batch, time], values: [batch, time, units] -> [batch, units] */
export function weightedSum(weights: Tensor, values: Tensor): Tensor {
  return tf.squeeze(matMul(tf.expandDims(weights, 1), values), [1]);
}

/** The two sides of a batch of pairs. */
export function sides(x: Tensor): [Tensor, Tensor] {
  return tf.split(x, 2) as [Tensor, Tensor];
}
