import type { Tensor } from "@tensorflow/tfjs-core";
import { alignmentJudge } from "./alignmentJudge";
import type { Comparator, Encoded } from "./encoded";
import { type InputFeatures, markedEmbeddings, maskOf, pieceKeysOf, type SentenceBatch } from "./input";
import { dense, unit, weightedSum } from "./layers";
import type { Pass } from "./pass";
import { additiveAttention, type Pooling } from "./pooling";
import { lstm, type Recurrence, withResidual } from "./recurrent";

/** A Siamese network, as a choice of parts. */
export interface Network {
  readonly input: InputFeatures;
  /** Positions with equal keys have equal inputs. */
  readonly inputKeys?: (batch: SentenceBatch) => Int32Array;
  readonly recurrence: Recurrence;
  readonly pooling: Pooling;
  /** From the pooled states to the sentence vector. */
  readonly projection: (pass: Pass, pooled: Tensor) => Tensor;
  readonly comparator: Comparator;
}

/** The network that model/ runs. */
export const SAYONCE: Network = {
  input: markedEmbeddings,
  inputKeys: pieceKeysOf,
  recurrence: withResidual(lstm(["forward", "backward"])),
  pooling: additiveAttention,
  projection: (pass, pooled) => unit(dense(pass, "projection", pooled)),
  comparator: alignmentJudge,
};

export function encode(network: Network, pass: Pass, batch: SentenceBatch): Encoded {
  const mask = maskOf(batch);
  const inputs = network.input(pass, batch);
  const states = network.recurrence(pass, inputs, mask, network.inputKeys?.(batch));
  const attention = network.pooling(pass, states, mask);
  const vectors = network.projection(pass, weightedSum(attention, states));
  return { sentences: batch.sentences, mask, inputs, states, attention, vectors };
}
