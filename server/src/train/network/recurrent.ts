import type { Tensor } from "@tensorflow/tfjs-core";
import { tf } from "../backend";
import { dense, matMul, takeRows } from "./layers";
import type { Pass } from "./pass";

/** inputs: [batch, time, width], mask: [batch, time], keys: equal where the inputs are -> [batch, time, units] */
export type Recurrence = (pass: Pass, inputs: Tensor, mask: Tensor, keys?: Int32Array) => Tensor;

type Direction = "forward" | "backward";

/** TensorFlow.js cannot differentiate an `unstack` into one piece. */
function unstack(x: Tensor): Tensor[] {
  return x.shape[0] === 1 ? [tf.squeeze(x, [0])] : tf.unstack(x);
}

/** Projects each distinct input once, which is about one in five. -> [direction, batch, gates] for each step */
function projectDistinct(pass: Pass, inputs: Tensor, keys: Int32Array, directions: readonly Direction[]): Tensor[] {
  const [batch, time] = inputs.shape as [number, number, number];
  const positions = new Map(Array.from(keys, (key, position) => [key, position]));
  const rowByKey = new Map([...positions.keys()].map((key, row) => [key, row]));
  const distinct = takeRows(tf.reshape(inputs, [batch * time, -1]), Int32Array.from(positions.values()));
  const projected = tf.concat(directions.map((direction) => dense(pass, `${direction}.input`, distinct)));
  const rows = new Int32Array(time * directions.length * batch);
  for (let step = 0, at = 0; step < time; step++) {
    directions.forEach((direction, i) => {
      const t = direction === "backward" ? time - 1 - step : step;
      for (let own = 0; own < batch; own++) rows[at++] = i * positions.size + rowByKey.get(keys[own * time + t]!)!;
    });
  }
  return unstack(tf.reshape(takeRows(projected, rows), [time, directions.length, batch, -1]));
}

/** Unrolled on core ops with all directions in one tensor, since each op has a fixed cost. */
export function lstm(directions: readonly Direction[]): Recurrence {
  const inReadingOrder = (x: Tensor, i: number): Tensor => (directions[i] === "backward" ? tf.reverse(x, 0) : x);
  /** [time, batch, n] for each direction -> [direction, batch, n] for each step */
  const bySteps = (xs: Tensor[]): Tensor[] => unstack(tf.stack(xs.map(inReadingOrder), 1));

  const projectAll = (pass: Pass, inputs: Tensor): Tensor[] => {
    const timeMajor = tf.transpose(inputs, [1, 0, 2]);
    return bySteps(directions.map((direction) => dense(pass, `${direction}.input`, timeMajor)));
  };

  return (pass, inputs, mask, keys) => {
    const dropped = pass.dropTokens("input", inputs);
    const gateInputs =
      keys && dropped === inputs ? projectDistinct(pass, inputs, keys, directions) : projectAll(pass, dropped);
    const masks = bySteps(directions.map(() => tf.expandDims(tf.transpose(mask), 2)));
    const recurrent = tf.stack(directions.map((direction) => pass.weight(`${direction}.recurrent`)));
    const shape = [directions.length, inputs.shape[0], recurrent.shape[1]!];
    const kept = pass.sentenceMask("recurrent", shape[1]!, shape[2]!);

    let cell = tf.zeros(shape);
    let state = tf.zeros(shape);
    const states = gateInputs.map((gateInput, step) => {
      const gates = tf.add(gateInput, matMul(kept ? tf.mul(state, kept) : state, recurrent));
      const [input, forget, output, candidate] = tf.split(gates, 4, 2) as [Tensor, Tensor, Tensor, Tensor];
      const updated = tf.add(tf.mul(tf.sigmoid(forget), cell), tf.mul(tf.sigmoid(input), tf.tanh(candidate)));
      // An empty cell gives a zero state, so the backward direction starts afresh where the padding ends.
      cell = tf.mul(updated, masks[step]!);
      return (state = tf.mul(tf.sigmoid(output), tf.tanh(cell)));
    });
    return tf.transpose(tf.concat(unstack(tf.stack(states, 1)).map(inReadingOrder), 2), [1, 0, 2]);
  };
}

/** Adds each token's input to its state, so that an untrained encoder already knows what the embeddings know. */
export function withResidual(recurrence: Recurrence): Recurrence {
  return (pass, inputs, mask, keys) => tf.add(recurrence(pass, inputs, mask, keys), inputs);
}
