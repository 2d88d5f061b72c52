// What a comparator's logits mean in each paper, and the loss that trains them.
import type { Scalar, Tensor } from "@tensorflow/tfjs-core";
import { tf } from "../../server/src/train/backend";
import { accuracy, pearson } from "./measures";

export interface Output {
  readonly logits: number;
  /** [pairs, logits] -> [pairs] */
  predict(logits: Tensor): Tensor;
  loss(logits: Tensor, labels: readonly number[]): Scalar;
  /** The paper's measure, which picks the best epoch. */
  readonly score: (predictions: readonly number[], labels: readonly number[]) => number;
}

/** Logistic regression, with cross-entropy. */
export const BINARY: Output = {
  logits: 1,
  predict: (logits) => tf.sigmoid(tf.squeeze(logits, [1])),
  loss: (logits, labels) => tf.mean(tf.softplus(tf.mul(logits, tf.tensor(labels.map((label) => [1 - 2 * label]))))),
  score: accuracy,
};

const GRADES = [0, 1, 2, 3, 4, 5];

/** A softmax over six grades and its expected value, with squared error. */
export const GRADED: Output = {
  logits: GRADES.length,
  predict: (logits) => tf.sum(tf.mul(tf.softmax(logits), tf.tensor(GRADES)), 1),
  loss: (logits, labels) => tf.mean(tf.square(tf.sub(GRADED.predict(logits), tf.tensor([...labels])))),
  score: pearson,
};
