import type { Scalar, Tensor } from "@tensorflow/tfjs-core";
import { type Label, LABELS } from "../model/types";
import { tf } from "./backend";
import { matMul, swapLastAxes } from "./network/layers";

/** What a pair should teach the judge. */
export interface Target {
  /** The label is one of these, or has these probabilities in the order of LABELS. */
  readonly label: { readonly oneOf: readonly Label[] } | { readonly probabilities: readonly number[] };
  /** The probability of `stock`, where it is known. */
  readonly stock?: number;
  readonly weight: number;
}

const TINY = 1e-7;

/** Cross-entropy. A label known only as "one of these" costs the log of their joint probability. logits: [pairs, 5] */
export function labelLoss(logits: Tensor, targets: readonly Target[]): Scalar {
  const allowed = targets.map(({ label }) =>
    LABELS.map((one) => Number(!("oneOf" in label) || label.oneOf.includes(one))),
  );
  const soft = targets.map(({ label }) => ("probabilities" in label ? [...label.probabilities] : LABELS.map(() => 0)));
  const probabilities = tf.add(tf.softmax(logits), TINY);
  const likelihood = tf.add(
    tf.log(tf.sum(tf.mul(probabilities, tf.tensor(allowed)), 1)),
    tf.sum(tf.mul(tf.log(probabilities), tf.tensor(soft)), 1),
  );
  return tf.mean(tf.mul(likelihood, tf.tensor(targets.map(({ weight }) => -weight))));
}

/** logits: [pairs, 1] */
export function stockLoss(logits: Tensor, targets: readonly Target[]): Scalar {
  const probability = tf.sigmoid(tf.squeeze(logits, [1]));
  const forStock = tf.tensor(targets.map(({ stock, weight }) => -weight * (stock ?? 0)));
  const against = tf.tensor(targets.map(({ stock, weight }) => -weight * (1 - (stock ?? 1))));
  return tf.mean(
    tf.add(tf.mul(forStock, tf.log(tf.add(probability, TINY))), tf.mul(against, tf.log(tf.sub(1 + TINY, probability)))),
  );
}

/** One less the cosine to the teacher's unit vector, over the sentences that have one. vectors: [batch, width] */
export function distillationLoss(vectors: Tensor, teacher: readonly (Float32Array | undefined)[]): Scalar {
  const targets = new Float32Array(vectors.size);
  teacher.forEach((vector, row) => targets.set(vector ?? [], row * vectors.shape[1]!));
  const taught = Math.max(1, teacher.filter(Boolean).length);
  return tf.sub(1, tf.div(tf.sum(tf.mul(vectors, tf.tensor(targets, vectors.shape))), taught));
}

const CONTRAST_TEMPERATURE = 0.1;

/** Each matching pair's first sentence must pick its second out of the batch. a, b: [pairs, width] */
export function contrastiveLoss(a: Tensor, b: Tensor, matching: readonly boolean[]): Scalar {
  const choices = tf.softmax(tf.div(matMul(a, swapLastAxes(b)), CONTRAST_TEMPERATURE));
  const share = 1 / Math.max(1, matching.filter(Boolean).length);
  const wanted = matching.map((matches, i) => matching.map((_, j) => (matches && i === j ? -share : 0)));
  return tf.sum(tf.mul(tf.log(tf.add(choices, TINY)), tf.tensor(wanted)));
}

const DIVIDING_COSINE = 0.78;
const SEPARATION_SLOPE = 10;

/** How likely the target is to have the label. A choice of labels shares the probability evenly. */
export function probabilityOf(wanted: Label, { label }: Target): number {
  if ("probabilities" in label) return label.probabilities[LABELS.indexOf(wanted)]!;
  return Number(label.oneOf.includes(wanted)) / label.oneOf.length;
}

/**
 * Raises the cosine of `same` pairs and lowers that of `different` ones, so that the search puts the right neighbours
 * first. The other labels are near by nature, and are left to the judge. a, b: [pairs, width]
 */
export function separationLoss(a: Tensor, b: Tensor, targets: readonly Target[]): Scalar {
  const lead = tf.mul(tf.sub(tf.sum(tf.mul(a, b), 1), DIVIDING_COSINE), SEPARATION_SLOPE);
  const sharesOf = (label: Label): Tensor => tf.tensor(targets.map((one) => one.weight * probabilityOf(label, one)));
  return tf.mean(
    tf.add(tf.mul(tf.softplus(tf.neg(lead)), sharesOf("same")), tf.mul(tf.softplus(lead), sharesOf("different"))),
  );
}
