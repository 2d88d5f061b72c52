import type { Dimensions } from "./architecture";
import type { DenseLayer, Kernels, LstmLanes } from "./kernels";
import { loadDense } from "./layers";
import { dequantise, normalise, type QuantisedWeights, softmax } from "./matrix";
import { DIRECTIONS, type TokenInput, TokenInputs } from "./tokenInputs";
import type { Tokens } from "./tokenizer";

/** The most that one call of `encode` takes. */
export const BATCH_PIECES = 1024;
export const BATCH_SENTENCES = 64;

/** Views of the encoder's memory, which hold until its next call. */
export interface Encoding {
  readonly tokens: Tokens;
  readonly inputs: readonly TokenInput[];
  /** [pieces, width] */
  readonly states: Float32Array;
  /** [pieces] */
  readonly attention: Float32Array;
  /** [width], of length 1 */
  readonly vector: Float32Array;
}

/** Embeddings, a BiLSTM with a residual connection, additive attention and a projection. */
export class Encoder {
  private readonly width: number;
  private readonly tokenInputs: TokenInputs;
  private readonly recurrent: readonly DenseLayer[];
  private readonly attention: DenseLayer;
  private readonly context: Float32Array;
  private readonly projection: DenseLayer;
  private readonly lanes: LstmLanes;
  private readonly memory: Record<"states" | "keys" | "attention" | "pooled" | "vectors", Float32Array>;

  constructor(
    private readonly kernels: Kernels,
    weights: QuantisedWeights,
    dimensions: Dimensions,
  ) {
    const { width, attention } = dimensions;
    this.width = width;
    this.tokenInputs = new TokenInputs(kernels, weights, dimensions);
    this.recurrent = DIRECTIONS.map((direction) => kernels.denseLayer(dequantise(weights[`${direction}.recurrent`]!)));
    this.attention = loadDense(kernels, weights, "attention");
    this.context = kernels.allocate(attention);
    this.context.set(dequantise(weights["attention.context"]!).values);
    this.projection = loadDense(kernels, weights, "projection");
    const perSentence = (size: number): Float32Array => kernels.allocate(BATCH_SENTENCES * size);
    const perPiece = (size: number): Float32Array => kernels.allocate(BATCH_PIECES * size);
    const units = width / 2;
    this.lanes = { units, fromStates: perSentence(4 * units), cells: perSentence(units), states: perSentence(units) };
    this.memory = {
      states: perPiece(width),
      keys: perPiece(attention),
      attention: perPiece(1),
      pooled: perSentence(width),
      vectors: perSentence(width),
    };
  }

  encode(sentences: readonly Tokens[]): Encoding[] {
    const { kernels, memory, width } = this;
    let pieces = 0;
    const encodings = this.tokenInputs.lookUp(sentences).map((inputs, i): Encoding => {
      const [first, end] = [pieces, (pieces += inputs.length)];
      const states = memory.states.subarray(first * width, end * width);
      inputs.forEach(({ embedding }, t) => states.set(embedding, t * width));
      const vector = memory.vectors.subarray(i * width, (i + 1) * width);
      return { tokens: sentences[i]!, inputs, states, attention: memory.attention.subarray(first, end), vector };
    });

    const longestFirst = encodings.toSorted((a, b) => b.inputs.length - a.inputs.length);
    DIRECTIONS.forEach((_, direction) => this.addLstmStates(longestFirst, direction));

    kernels.dense(this.attention, memory.states, pieces, memory.keys, "tanh");
    kernels.pairwiseDots(memory.keys, pieces, this.context, 1, this.context.length, memory.attention);
    encodings.forEach(({ attention, states }, i) => {
      softmax(attention);
      kernels.mixRows(attention, 1, states, attention.length, width, memory.pooled.subarray(i * width));
    });
    kernels.dense(this.projection, memory.pooled, encodings.length, memory.vectors);
    for (const { vector } of encodings) normalise(vector);
    return encodings;
  }

  /** Sentences drop out as they end, so nothing is spent on padding. */
  private addLstmStates(longestFirst: readonly Encoding[], direction: number): void {
    const { kernels, lanes, width } = this;
    lanes.cells.fill(0);
    lanes.states.fill(0);
    for (let step = 0, active = longestFirst.length; ; step++) {
      while (active > 0 && longestFirst[active - 1]!.inputs.length <= step) active--;
      if (active === 0) return;
      kernels.dense(this.recurrent[direction]!, lanes.states, active, lanes.fromStates);
      for (let lane = 0; lane < active; lane++) {
        const { inputs, states } = longestFirst[lane]!;
        const t = direction === 0 ? step : inputs.length - 1 - step;
        kernels.lstmCell(lanes, lane, inputs[t]!.gates[direction]!, states, t * width + direction * lanes.units);
      }
    }
  }
}
