import { type Dimensions, EMBEDDING_TABLE } from "./architecture";
import type { DenseLayer, Kernels } from "./kernels";
import { loadDense } from "./layers";
import {
  dequantise,
  dequantiseRow,
  dot,
  type Matrix,
  NORM_EPSILON,
  type QuantisedMatrix,
  type QuantisedWeights,
} from "./matrix";
import { MARK_COUNT, type Tokens } from "./tokenizer";

export const DIRECTIONS = ["forward", "backward"] as const;
const REMEMBERED_TOKENS = 4096;

/** All that depends on a piece and its marks alone. */
export interface TokenInput {
  readonly embedding: Float32Array;
  inverseNorm: number;
  /** Its share of the LSTM's gates, for each direction. */
  readonly gates: readonly Float32Array[];
}

/** The LSTM's input projection is two thirds of its work, and a few thousand tokens make up most text. */
export class TokenInputs {
  private readonly table: QuantisedMatrix;
  private readonly marks: Matrix;
  private readonly projections: readonly DenseLayer[];
  private readonly embeddings: Float32Array;
  private readonly gates: readonly Float32Array[];
  private readonly slots: TokenInput[] = [];
  private readonly known = new Map<number, TokenInput>();
  private readonly width: number;

  constructor(
    private readonly kernels: Kernels,
    weights: QuantisedWeights,
    { width }: Dimensions,
  ) {
    this.width = width;
    this.table = weights[EMBEDDING_TABLE]!;
    this.marks = dequantise(weights.marks!);
    this.projections = DIRECTIONS.map((direction) => loadDense(kernels, weights, `${direction}.input`));
    this.embeddings = kernels.allocate(REMEMBERED_TOKENS * width);
    this.gates = DIRECTIONS.map(() => kernels.allocate(REMEMBERED_TOKENS * 2 * width));
  }

  /** The results hold until the next call. */
  lookUp(sentences: readonly Tokens[]): TokenInput[][] {
    const pieces = sentences.reduce((sum, { ids }) => sum + ids.length, 0);
    if (this.known.size + pieces > REMEMBERED_TOKENS) this.known.clear();
    const firstNew = this.known.size;
    const inputs = sentences.map(({ ids, marks }) => ids.map((id, t) => this.embed(id, marks[t]!)));
    const added = this.slots[firstNew];
    if (added) {
      const count = this.known.size - firstNew;
      this.projections.forEach((layer, i) => this.kernels.dense(layer, added.embedding, count, added.gates[i]!));
    }
    return inputs;
  }

  private embed(id: number, marks: number): TokenInput {
    const key = (id << MARK_COUNT) | marks;
    const known = this.known.get(key);
    if (known) return known;
    const input = this.slot(this.known.size);
    const { embedding } = input;
    dequantiseRow(this.table, id, embedding);
    for (let bit = 0; bit < MARK_COUNT; bit++) {
      if (!((marks >> bit) & 1)) continue;
      for (let i = 0; i < this.width; i++) embedding[i]! += this.marks.values[bit * this.width + i]!;
    }
    input.inverseNorm = 1 / Math.sqrt(dot(embedding, embedding) + NORM_EPSILON);
    this.known.set(key, input);
    return input;
  }

  private slot(index: number): TokenInput {
    const row = (rows: Float32Array, width: number): Float32Array => rows.subarray(index * width, (index + 1) * width);
    return (this.slots[index] ??= {
      embedding: row(this.embeddings, this.width),
      inverseNorm: 0,
      gates: this.gates.map((gates) => row(gates, 2 * this.width)),
    });
  }
}
