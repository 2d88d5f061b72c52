import type { Tensor } from "@tensorflow/tfjs-core";
import { tf } from "../backend";
import { dense, linear, maskedSoftmax } from "./layers";
import type { Pass } from "./pass";

/** states: [batch, time, units], mask: [batch, time] -> each token's share of the sentence: [batch, time] */
export type Pooling = (pass: Pass, states: Tensor, mask: Tensor) => Tensor;

/** softmax(tanh(W h + b) · context) */
export const additiveAttention: Pooling = (pass, states, mask) => {
  const scores = linear(tf.tanh(dense(pass, "attention", states)), pass.weight("attention.context"));
  return maskedSoftmax(tf.squeeze(scores, [2]), mask);
};
