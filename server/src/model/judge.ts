import { ALIGNMENT_FEATURES, ALIGNMENT_GAIN, type Dimensions, OUTPUTS } from "./architecture";
import type { Encoding } from "./encoder";
import type { DenseLayer, Kernels } from "./kernels";
import { loadDense } from "./layers";
import { dequantise, dot, type QuantisedWeights, softmax } from "./matrix";
import { lengthFeatures, writeOverlapFeatures, writeSharedWords } from "./overlap";
import { MAX_PIECES } from "./tokenizer";

/** Views of the judge's memory, which hold until its next call. */
export interface Judgement {
  /** One for each label, then `stock`. */
  readonly logits: Float32Array;
  /** What the output layer read. */
  readonly hidden: Float32Array;
  /** For each sentence, [its pieces, the other's pieces]. Each row adds up to 1. */
  readonly alignments: readonly [Float32Array, Float32Array];
}

/** The working memory for one sentence of the pair. */
type Side = Record<"tokens" | "directions" | "likeness" | "alignment" | "pooled", Float32Array>;
type Shared =
  "sharedWords" | "found" | "features" | "compared" | "evenly" | "vectors" | "summary" | "hidden" | "logits";

/** Aligns two encoded sentences word by word, and pools what differs. It mirrors train/network/alignmentJudge.ts. */
export class Judge {
  private readonly layers: Record<"token" | "compare" | "gist" | "hidden" | "output", DenseLayer>;
  private readonly gains: Float32Array;
  private readonly sides: readonly [Side, Side];
  private readonly memory: Record<Shared, Float32Array>;

  constructor(
    private readonly kernels: Kernels,
    weights: QuantisedWeights,
    private readonly dimensions: Dimensions,
  ) {
    const { width, comparison } = dimensions;
    const load = (name: string): DenseLayer => loadDense(kernels, weights, `judge.${name}`);
    this.layers = {
      token: load("token"),
      compare: load("compare"),
      gist: load("gist"),
      hidden: load("hidden"),
      output: load("output"),
    };
    this.gains = dequantise(weights["judge.alignment"]!).values.map((gain) => gain * ALIGNMENT_GAIN);
    const perPiece = (size: number): Float32Array => kernels.allocate(MAX_PIECES * size);
    const side = (): Side => ({
      tokens: perPiece(comparison),
      directions: perPiece(width),
      likeness: perPiece(MAX_PIECES),
      alignment: perPiece(MAX_PIECES),
      pooled: kernels.allocate(3 * comparison),
    });
    this.sides = [side(), side()];
    this.memory = {
      sharedWords: perPiece(MAX_PIECES),
      found: perPiece(comparison),
      features: perPiece(this.layers.compare.inputs),
      compared: perPiece(comparison),
      evenly: perPiece(1),
      vectors: kernels.allocate(2 * width),
      summary: kernels.allocate(this.layers.hidden.inputs),
      hidden: kernels.allocate(this.layers.hidden.outputs),
      logits: kernels.allocate(this.layers.output.outputs),
    };
  }

  judge(a: Encoding, b: Encoding): Judgement {
    const { kernels, layers, memory } = this;
    const [sideA, sideB] = this.sides;
    this.prepare(a, sideA);
    this.prepare(b, sideB);
    this.scoreAlignments(a, b);
    this.compareTokens(a, sideA, b, sideB);
    this.compareTokens(b, sideB, a, sideA);
    this.summarise(a, b);
    kernels.dense(layers.hidden, memory.summary, 1, memory.hidden, "relu");
    kernels.dense(layers.output, memory.hidden, 1, memory.logits);
    const { hidden, logits } = memory;
    return { logits: logits.subarray(0, OUTPUTS), hidden, alignments: [sideA.alignment, sideB.alignment] };
  }

  private prepare({ inputs, states }: Encoding, { tokens, directions }: Side): void {
    const { width } = this.dimensions;
    this.kernels.dense(this.layers.token, states, inputs.length, tokens);
    directions.fill(0, 0, inputs.length * width);
    inputs.forEach(({ embedding, inverseNorm }, t) =>
      this.kernels.addScaled(embedding, inverseNorm, directions.subarray(t * width)),
    );
  }

  private scoreAlignments(a: Encoding, b: Encoding): void {
    const { width, comparison } = this.dimensions;
    const { sharedWords } = this.memory;
    const [sideA, sideB] = this.sides;
    const [rows, columns] = [a.inputs.length, b.inputs.length];
    this.kernels.pairwiseDots(sideA.tokens, rows, sideB.tokens, columns, comparison, sideA.alignment);
    this.kernels.pairwiseDots(sideA.directions, rows, sideB.directions, columns, width, sideA.likeness);
    writeSharedWords(a.tokens, b.tokens, sharedWords, columns);
    const [stateGain, likenessGain, sharedGain] = [1 / Math.sqrt(comparison), this.gains[0]!, this.gains[1]!];
    for (let i = 0; i < rows; i++) {
      for (let j = 0, at = i * columns; j < columns; j++, at++) {
        const likeness = (sideB.likeness[j * rows + i] = sideA.likeness[at]!);
        const score = stateGain * sideA.alignment[at]! + likenessGain * likeness + sharedGain * sharedWords[at]!;
        sideA.alignment[at] = sideB.alignment[j * rows + i] = score;
      }
    }
  }

  private compareTokens(own: Encoding, side: Side, other: Encoding, otherSide: Side): void {
    const { kernels } = this;
    const { comparison } = this.dimensions;
    const { found, features, compared, evenly } = this.memory;
    const [rows, columns] = [own.inputs.length, other.inputs.length];
    const stride = this.layers.compare.inputs;
    for (let i = 0; i < rows; i++) {
      softmax(side.alignment.subarray(i * columns, (i + 1) * columns));
      let best = -1;
      let aligned = 0;
      for (let at = i * columns; at < (i + 1) * columns; at++) {
        best = Math.max(best, side.likeness[at]!);
        aligned += side.alignment[at]! * side.likeness[at]!;
      }
      const at = i * stride + 4 * comparison;
      features[at] = best;
      features[at + 1] = aligned;
      features[at + 2] = own.attention[i]! * rows;
    }
    writeOverlapFeatures(own.tokens, other.tokens, features.subarray(4 * comparison + ALIGNMENT_FEATURES), stride);
    kernels.mixRows(side.alignment, rows, otherSide.tokens, columns, comparison, found);
    kernels.compareRows(side.tokens, found, rows, comparison, features, stride);
    kernels.dense(this.layers.compare, features, rows, compared, "relu");

    kernels.maxOfRows(compared, rows, comparison, side.pooled);
    kernels.mixRows(evenly.fill(1 / rows), 1, compared, rows, comparison, side.pooled.subarray(comparison));
    kernels.mixRows(own.attention, 1, compared, rows, comparison, side.pooled.subarray(2 * comparison));
  }

  private summarise(a: Encoding, b: Encoding): void {
    const { width, gist } = this.dimensions;
    const { summary, vectors } = this.memory;
    const [{ pooled: pooledA }, { pooled: pooledB }] = this.sides;
    const size = pooledA.length;
    for (let i = 0; i < size; i++) {
      summary[i] = pooledA[i]! + pooledB[i]!;
      summary[size + i] = Math.abs(pooledA[i]! - pooledB[i]!);
    }
    for (let i = 0; i < width; i++) {
      vectors[i] = Math.abs(a.vector[i]! - b.vector[i]!) * Math.sqrt(width);
      vectors[width + i] = a.vector[i]! * b.vector[i]! * width;
    }
    this.kernels.dense(this.layers.gist, vectors, 1, summary.subarray(2 * size), "relu");
    summary.set([dot(a.vector, b.vector), ...lengthFeatures(a.tokens, b.tokens)], 2 * size + gist);
  }
}
