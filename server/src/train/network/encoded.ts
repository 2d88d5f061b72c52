import type { Tensor } from "@tensorflow/tfjs-core";
import type { Tokens } from "../../model/tokenizer";
import type { Pass } from "./pass";

export interface Encoded {
  readonly sentences: readonly Tokens[];
  /** [batch, time] */
  readonly mask: Tensor;
  /** [batch, time, width] */
  readonly inputs: Tensor;
  /** [batch, time, width] */
  readonly states: Tensor;
  /** [batch, time] */
  readonly attention: Tensor;
  /** [batch, width] */
  readonly vectors: Tensor;
}

/** The batch holds every pair's first sentence, then every pair's second. -> logits: [pairs, outputs] */
export type Comparator = (pass: Pass, encoded: Encoded) => Tensor;
