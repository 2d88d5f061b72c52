// When only the judge is trained, the kernels do the encoding, far faster than TensorFlow.js would.
import type { Tensor } from "@tensorflow/tfjs-core";
import type { KernelModel } from "../../model/kernelModel";
import type { Tokens } from "../../model/tokenizer";
import { tf } from "../backend";
import { batchOf, maskOf } from "../network/input";
import type { Encoded } from "../network/encoded";

/** Encodes a batch's sentences in the layout that the judge takes. */
export function encodeFrozen(model: KernelModel, texts: readonly string[], sentences: readonly Tokens[]): Encoded {
  const batch = batchOf(sentences);
  const { time } = batch;
  const { width } = model;
  const inputs = new Float32Array(texts.length * time * width);
  const states = new Float32Array(inputs.length);
  const attention = new Float32Array(texts.length * time);
  const vectors = new Float32Array(texts.length * width);
  model.mapEncoded(
    texts.map((text) => [text]),
    ([encoding], row) => {
      encoding!.inputs.forEach(({ embedding }, t) => inputs.set(embedding, (row * time + t) * width));
      states.set(encoding!.states, row * time * width);
      attention.set(encoding!.attention, row * time);
      vectors.set(encoding!.vector, row * width);
    },
  );
  const tensor = (values: Float32Array, ...shape: number[]): Tensor => tf.tensor(values, [texts.length, ...shape]);
  return {
    sentences,
    mask: maskOf(batch),
    inputs: tensor(inputs, time, width),
    states: tensor(states, time, width),
    attention: tensor(attention, time),
    vectors: tensor(vectors, width),
  };
}
