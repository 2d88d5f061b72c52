// What the network is asked to learn from a batch of sentences or of pairs.
import type { Scalar, Tensor } from "@tensorflow/tfjs-core";
import type { Tokens } from "../model/tokenizer";
import { LABELS } from "../model/types";
import { tf } from "./backend";
import type { Batch } from "./gradients";
import {
  contrastiveLoss,
  distillationLoss,
  labelLoss,
  probabilityOf,
  separationLoss,
  stockLoss,
  type Target,
} from "./losses";
import { batchOf } from "./network/input";
import { sides } from "./network/layers";
import { encode, type Network } from "./network/network";

export interface SentenceExample {
  readonly tokens: Tokens;
  /** The unit vector that the encoder should give. */
  readonly teacher?: Float32Array;
}

export interface PairExample extends Target {
  readonly a: SentenceExample;
  readonly b: SentenceExample;
}

/** How much each loss counts beside the labels'. */
export interface LossWeights {
  readonly stock: number;
  readonly distillation: number;
  readonly contrastive: number;
  readonly separation?: number;
}

export function pairLength({ a, b }: PairExample): number {
  return Math.max(a.tokens.ids.length, b.tokens.ids.length);
}

export function bothSides(pairs: readonly PairExample[]): SentenceExample[] {
  return [...pairs.map(({ a }) => a), ...pairs.map(({ b }) => b)];
}

export function distillationBatch(network: Network, sentences: readonly SentenceExample[], weight = 1): Batch {
  const batch = batchOf(sentences.map(({ tokens }) => tokens));
  const teacher = sentences.map((sentence) => sentence.teacher);
  return {
    lookup: batch.lookup,
    skipsJudge: true,
    loss: (pass) => tf.mul(distillationLoss(encode(network, pass, batch).vectors, teacher), weight),
  };
}

/** logits: [pairs, outputs] */
export function verdictLoss(logits: Tensor, targets: readonly Target[], stockWeight: number): Scalar {
  const [labels, stock] = tf.split(logits, [LABELS.length, 1], 1) as [Tensor, Tensor];
  return tf.add(labelLoss(labels, targets), tf.mul(stockLoss(stock, targets), stockWeight));
}

export function pairBatch(network: Network, pairs: readonly PairExample[], weights: LossWeights): Batch {
  const sentences = bothSides(pairs);
  const batch = batchOf(sentences.map(({ tokens }) => tokens));
  const teacher = sentences.map((sentence) => sentence.teacher);
  const matching = pairs.map((pair) => probabilityOf("same", pair) > 0.5);
  return {
    lookup: batch.lookup,
    loss(pass) {
      const encoded = encode(network, pass, batch);
      return tf.addN([
        verdictLoss(network.comparator(pass, encoded), pairs, weights.stock),
        tf.mul<Scalar>(distillationLoss(encoded.vectors, teacher), weights.distillation),
        tf.mul<Scalar>(contrastiveLoss(...sides(encoded.vectors), matching), weights.contrastive),
        ...(weights.separation
          ? [tf.mul<Scalar>(separationLoss(...sides(encoded.vectors), pairs), weights.separation)]
          : []),
      ]);
    },
  };
}
