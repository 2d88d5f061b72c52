// The names and shapes of the network's weights: the contract between the trainer, the model file and the kernels.
import { LENGTH_FEATURES, OVERLAP_FEATURES } from "./overlap";
import { MARK_COUNT } from "./tokenizer";
import { LABELS } from "./types";

export interface Dimensions {
  readonly vocabulary: number;
  /** Of an embedding, a token state and a sentence vector. Each direction of the LSTM has half. */
  readonly width: number;
  readonly attention: number;
  /** Of a token inside the judge. */
  readonly comparison: number;
  /** Of the judge's summary of the two sentence vectors. */
  readonly gist: number;
  readonly hidden: number;
}

export type Shapes = Readonly<Record<string, readonly [rows: number, columns: number]>>;

export const EMBEDDING_TABLE = "embedding";
/** A token's best and aligned embedding similarity, and its attention. */
export const ALIGNMENT_FEATURES = 3;
/** One for each label, then `stock`. */
export const OUTPUTS = LABELS.length + 1;
/** Brings the learned weights of embedding similarity and shared words to the size of other weights. */
export const ALIGNMENT_GAIN = 10;

export function denseShapes(name: string, inputs: number, outputs: number): Shapes {
  return { [`${name}.weight`]: [inputs, outputs], [`${name}.bias`]: [1, outputs] };
}

/** An LSTM's columns are its input, forget, output and candidate gates, in that order. */
export function encoderShapes({ vocabulary, width, attention }: Dimensions): Shapes {
  const units = width / 2;
  return {
    [EMBEDDING_TABLE]: [vocabulary, width],
    marks: [MARK_COUNT, width],
    ...denseShapes("forward.input", width, 4 * units),
    "forward.recurrent": [units, 4 * units],
    ...denseShapes("backward.input", width, 4 * units),
    "backward.recurrent": [units, 4 * units],
    ...denseShapes("attention", width, attention),
    "attention.context": [attention, 1],
    ...denseShapes("projection", width, width),
  };
}

export function judgeShapes({ width, comparison, gist, hidden }: Dimensions): Shapes {
  return {
    ...denseShapes("judge.token", width, comparison),
    "judge.alignment": [1, 2],
    ...denseShapes("judge.compare", 4 * comparison + ALIGNMENT_FEATURES + OVERLAP_FEATURES, comparison),
    ...denseShapes("judge.gist", 2 * width, gist),
    ...denseShapes("judge.hidden", 6 * comparison + gist + 1 + LENGTH_FEATURES, hidden),
    ...denseShapes("judge.output", hidden, OUTPUTS),
  };
}
