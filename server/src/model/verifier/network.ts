// The verifier's forward pass: a DeBERTa that reads both sentences at once. models/recipe/pytorch/verifier.py trains it.
import { dequantise, dequantiseRow, type QuantisedMatrix } from "../matrix";
import { readTensors } from "../safetensors";
import { MAX_TOKENS, Reader, type Token } from "./input";
import { type ByteLayer, hasRelaxedSimd, type Head, HEAD_WIDTH, type Norm, VerifierKernels } from "./kernels";

/** Pruning has left each layer its own number of heads and of inner units. */
const [WIDTH, MAX_INNER_WIDTH, LAYERS] = [384, 1536, 12];
/** The longest distance between tokens that has its own embedding. */
const REACH = 128;
const MARKS_LAYER = 3;
/** The labels, `stock`, `worth`, `changes` and `answers`. */
const OUTPUTS = 9;
/** The kernels work on four rows at a time. */
const ROWS = MAX_TOKENS + 4;
const RESERVED_BYTES = 36 << 20;
const SCRATCH_BYTES = 2 << 20;

interface Layer {
  readonly projection: ByteLayer;
  readonly heads: readonly Head[];
  readonly mix: ByteLayer;
  readonly mixNorm: Norm;
  readonly up: ByteLayer;
  readonly down: ByteLayer;
  readonly downNorm: Norm;
}

export class VerifierNetwork {
  readonly reader: Reader;
  private readonly kernels: VerifierKernels;
  private readonly embeddings: QuantisedMatrix;
  private readonly marks: Float32Array;
  private readonly layers: readonly Layer[];
  private readonly hidden: ByteLayer;
  private readonly output: ByteLayer;
  /** [tokens, WIDTH] */
  private readonly states: Float32Array;
  private readonly narrow: Float32Array;
  /** [tokens, MAX_INNER_WIDTH] */
  private readonly wide: Float32Array;

  constructor(file: Uint8Array, isRelaxed: boolean = hasRelaxedSimd()) {
    const tensors = readTensors(file);
    const floats = (name: string): Float32Array => tensors.get(name)!.data as Float32Array;
    const bytes = (name: string): Int8Array => tensors.get(name)!.data as Int8Array;
    const kernels = (this.kernels = new VerifierKernels(RESERVED_BYTES, SCRATCH_BYTES, isRelaxed));
    const dense = (name: string): ByteLayer =>
      kernels.layer({
        factors: floats(`${name}.factors`),
        weights: bytes(name),
        scales: floats(`${name}.scales`),
        bias: floats(`${name}.bias`),
      });
    const norm = (name: string): Norm => ({
      gain: kernels.copy(floats(`${name}.gain`)),
      bias: kernels.copy(floats(`${name}.bias`)),
    });

    // Copies, so that the file's memory can go.
    const table = (name: string): QuantisedMatrix => {
      const [integers, scales] = [bytes(name).slice(), floats(`${name}.scales`).slice()];
      return { rows: scales.length, columns: WIDTH, integers, scales };
    };

    this.embeddings = table("embeddings");
    this.marks = floats("marks").slice();
    this.reader = new Reader(new TextDecoder().decode(bytes("pieces")).split("\n"), floats("pieces.scores").slice());
    this.states = kernels.allocate(ROWS * WIDTH);
    this.narrow = kernels.allocate(ROWS * WIDTH);
    this.wide = kernels.allocate(ROWS * MAX_INNER_WIDTH);
    this.states.set(dequantise(table("distances")).values);
    this.layers = Array.from({ length: LAYERS }, (_, number) => {
      const projection = dense(`${number}.projection`);
      const [mix, up, down] = [dense(`${number}.mix`), dense(`${number}.up`), dense(`${number}.down`)];
      const [mixNorm, downNorm] = [norm(`${number}.mixNorm`), norm(`${number}.downNorm`)];
      return { projection, heads: this.headsOf(projection), mix, mixNorm, up, down, downNorm };
    });
    this.hidden = dense("hidden");
    this.output = dense("output");
  }

  logits(tokens: readonly Token[]): number[] {
    tokens.forEach(({ id }, row) => dequantiseRow(this.embeddings, id, this.states.subarray(row * WIDTH)));
    for (const [number, layer] of this.layers.entries()) {
      if (number === MARKS_LAYER) this.addMarks(tokens);
      // Only the first token's last state is read.
      this.runLayer(layer, tokens.length, number === LAYERS - 1 ? 1 : tokens.length);
    }
    this.kernels.dense(this.hidden, this.states, 1, this.wide);
    this.kernels.gelu(this.wide, WIDTH);
    this.kernels.dense(this.output, this.wide, 1, this.narrow);
    return [...this.narrow.subarray(0, OUTPUTS)];
  }

  private runLayer(layer: Layer, tokens: number, rows: number): void {
    const { kernels, states, narrow, wide } = this;
    kernels.dense(layer.projection, states, tokens, wide);
    kernels.attend(wide, tokens, rows, layer.heads, narrow);
    kernels.dense(layer.mix, narrow, rows, wide);
    kernels.addAndNormalise(layer.mixNorm, states, wide, rows);
    kernels.dense(layer.up, states, rows, wide);
    kernels.gelu(wide, rows * layer.up.bias.length);
    kernels.dense(layer.down, wide, rows, narrow);
    kernels.addAndNormalise(layer.downNorm, states, narrow, rows);
  }

  private addMarks(tokens: readonly Token[]): void {
    const { states, marks } = this;
    tokens.forEach((token, row) => {
      for (let bit = 0; token.marks >> bit > 0; bit++) {
        if ((token.marks >> bit) & 1)
          for (let i = 0; i < WIDTH; i++) states[row * WIDTH + i]! += marks[bit * WIDTH + i]!;
      }
    });
  }

  /** Call while `states` holds the distances' embeddings. */
  private headsOf(projection: ByteLayer): Head[] {
    const width = projection.bias.length / 3;
    this.kernels.dense(projection, this.states, 2 * REACH + 1, this.wide);
    const from = (offset: number) => (distance: number) => {
      const start = (REACH + Math.max(-REACH, Math.min(distance, REACH))) * 3 * width + offset;
      return this.wide.subarray(start, start + HEAD_WIDTH);
    };
    return Array.from({ length: width / HEAD_WIDTH }, (_, head) =>
      this.kernels.head(ROWS + 8, from(width + head * HEAD_WIDTH), from(head * HEAD_WIDTH)),
    );
  }
}
