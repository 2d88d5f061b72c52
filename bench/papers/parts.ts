// The parts of a network that only the papers use. The others are in server/src/train/network.
import type { Tensor } from "@tensorflow/tfjs-core";
import { EMBEDDING_TABLE } from "../../server/src/model/architecture";
import { tf } from "../../server/src/train/backend";
import type { InputFeatures } from "../../server/src/train/network/input";
import { dense, sides } from "../../server/src/train/network/layers";
import type { Comparator } from "../../server/src/train/network/encoded";
import type { Pooling } from "../../server/src/train/network/pooling";
import type { Recurrence } from "../../server/src/train/network/recurrent";

const TINY = 1e-6;

export const wordVectors: InputFeatures = (pass, { sentences, time }) =>
  tf.reshape(pass.weight(EMBEDDING_TABLE), [sentences.length, time, -1]);

/** Appends 1 to a word that the pair's other sentence has too, and 0 to the rest. */
export const flaggedWordVectors: InputFeatures = (pass, batch) => {
  const { sentences, time } = batch;
  const flags = new Float32Array(sentences.length * time);
  sentences.forEach(({ ids }, i) => {
    const other = sentences[(i + sentences.length / 2) % sentences.length]!;
    ids.forEach((id, t) => (flags[i * time + t] = Number(other.ids.includes(id))));
  });
  return tf.concat([wordVectors(pass, batch), tf.tensor(flags, [sentences.length, time, 1])], 2);
};

/** All the weight on the last word: the one that no word follows. */
export const lastState: Pooling = (_pass, _states, mask) => {
  const next = tf.pad(tf.slice(mask, [0, 1]), [
    [0, 0],
    [0, 1],
  ]);
  return tf.sub(mask, next);
};

/** A BiLSTM's backward half ends at the first word. This gives every word that state, where `lastState` finds it. */
export function withFinalBackwardState(recurrence: Recurrence): Recurrence {
  return (pass, inputs, mask) => {
    const [forward, backward] = tf.split(recurrence(pass, inputs, mask), 2, 2) as [Tensor, Tensor];
    return tf.concat([forward, tf.mul(tf.slice(backward, [0, 0, 0], [-1, 1, -1]), tf.expandDims(mask, 2))], 2);
  };
}

/** The logit of exp(-‖a - b‖₁). */
export const manhattan: Comparator = (_pass, { vectors }) => {
  const distance = tf.sum(tf.abs(tf.sub(...sides(vectors))), 1, true);
  return tf.neg(tf.add(distance, tf.log(tf.sub(1 + TINY, tf.exp(tf.neg(distance))))));
};

function twoLayers(features: (a: Tensor, b: Tensor) => Tensor[]): Comparator {
  return (pass, { vectors }) => {
    const hidden = tf.tanh(dense(pass, "hidden", tf.concat(features(...sides(vectors)), 1)));
    return dense(pass, "output", pass.drop("dense", hidden));
  };
}

export const denseOverBoth = twoLayers((a, b) => [a, b]);
export const denseOverDifference = twoLayers((a, b) => [tf.abs(tf.sub(a, b)), tf.mul(a, b)]);
