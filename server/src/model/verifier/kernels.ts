// The one wrapper of the verifier's kernels. Every array passed in must come from `allocate` or `copy`.
import { WASM_BASE64 as PLAIN } from "../verifierKernel.generated";
import { WASM_BASE64 as RELAXED } from "../verifierRelaxedKernel.generated";

type KernelName = "attend" | "byteDense" | "addAndNormalise" | "geluInPlace";
type Exports = Record<KernelName, (...numbers: number[]) => void> & { memory: WebAssembly.Memory };

/** out[o] = scales[o] × Σ input[i] × factors[i] × weights[o][i] + bias[o] */
export interface ByteLayer {
  /** Even out the inputs' sizes, so that 8 bits serve them all. */
  readonly factors: Float32Array;
  /** From -63 to 63. */
  readonly weights: Int8Array;
  readonly scales: Float32Array;
  readonly bias: Float32Array;
}

export interface Norm {
  readonly gain: Float32Array;
  readonly bias: Float32Array;
}

/** What each distance between two tokens gives one head, as a key and as a query, laid out for `attend`. */
export interface Head {
  readonly reach: number;
  readonly keys: Int16Array;
  readonly queries: Int16Array;
}

export const HEAD_WIDTH = 64;
/** What 1 is in the fixed-point numbers of kernels/attention.ts. */
const FIXED_ONE = 256;
const PAGE_BYTES = 65_536;
const FLOAT = 4;

/** Older ones may accept the instruction, but are no faster with it, and V8 11 gives wrong sums. */
const FIRST_RELAXED_V8 = 13;

export function hasRelaxedSimd(): boolean {
  return parseInt(process.versions.v8) >= FIRST_RELAXED_V8 && WebAssembly.validate(Buffer.from(RELAXED, "base64"));
}

export class VerifierKernels {
  private readonly wasm: Exports;
  private readonly scratch: number;
  private used = PAGE_BYTES;

  /** Growing the memory would detach every array, so it is reserved at once. Untouched pages cost nothing. */
  constructor(reservedBytes: number, scratchBytes: number, isRelaxed: boolean) {
    const module = new WebAssembly.Module(Buffer.from(isRelaxed ? RELAXED : PLAIN, "base64"));
    this.wasm = new WebAssembly.Instance(module).exports as Exports;
    this.wasm.memory.grow(Math.ceil((reservedBytes + scratchBytes) / PAGE_BYTES));
    this.scratch = this.allocate(scratchBytes / FLOAT).byteOffset;
  }

  allocate(length: number): Float32Array {
    const array = new Float32Array(this.wasm.memory.buffer, this.used, length);
    this.used += Math.ceil(array.byteLength / 64) * 64;
    return array;
  }

  copy(values: Float32Array): Float32Array {
    const array = this.allocate(values.length);
    array.set(values);
    return array;
  }

  /** Lays the layer out for `dense`. Its sizes are multiples of 8. */
  layer({ factors, weights, scales, bias }: ByteLayer): ByteLayer {
    const { buffer, byteOffset, length } = this.allocate(weights.length / 4);
    const [from, to] = [new Int32Array(weights.buffer, weights.byteOffset, length), new Int32Array(buffer, byteOffset)];
    const fours = factors.length / 4;
    for (let output = 0; output < bias.length; output++) {
      for (let four = 0, at = (output & ~7) * fours + (output & 7); four < fours; four++, at += 8) {
        // Adds 64 to each of the four bytes.
        to[at] = (from[output * fours + four]! & 0x7f7f7f7f) ^ 0x40404040;
      }
    }
    const packed = new Int8Array(buffer, byteOffset, weights.length);
    return { factors: this.copy(factors), weights: packed, scales: this.copy(scales), bias: this.copy(bias) };
  }

  dense({ factors, weights, scales, bias }: ByteLayer, input: Float32Array, rows: number, out: Float32Array): void {
    // prettier-ignore
    this.wasm.byteDense(
      input.byteOffset, rows, factors.length, bias.length,
      factors.byteOffset, weights.byteOffset, scales.byteOffset, bias.byteOffset, this.scratch, out.byteOffset,
    );
  }

  gelu(values: Float32Array, length: number): void {
    this.wasm.geluInPlace(values.byteOffset, length);
  }

  addAndNormalise({ gain, bias }: Norm, states: Float32Array, changes: Float32Array, rows: number): void {
    this.wasm.addAndNormalise(
      states.byteOffset,
      changes.byteOffset,
      rows,
      gain.length,
      gain.byteOffset,
      bias.byteOffset,
    );
  }

  /** `keyAt` and `queryAt` give the head's numbers for a distance, which is under `reach` - 8 either way. */
  head(reach: number, keyAt: (distance: number) => Float32Array, queryAt: (distance: number) => Float32Array): Head {
    const table = (numbersAt: (distance: number) => Float32Array): Int16Array => {
      const { buffer, byteOffset, length } = this.allocate(reach * HEAD_WIDTH);
      const pairs = new Int16Array(buffer, byteOffset, 2 * length);
      for (let column = 0; column < 2 * reach; column++) {
        const numbers = numbersAt(column - reach);
        for (let i = 0; i < HEAD_WIDTH; i++) {
          pairs[(i >> 1) * 4 * reach + 2 * column + (i & 1)] = Math.round(numbers[i]! * FIXED_ONE);
        }
      }
      return pairs;
    };
    return { reach, keys: table((after) => keyAt(-after)), queries: table(queryAt) };
  }

  /** projected: [tokens, query ‖ key ‖ value], out: [queries, heads × HEAD_WIDTH] */
  attend(projected: Float32Array, tokens: number, queries: number, heads: readonly Head[], out: Float32Array): void {
    const rowBytes = heads.length * HEAD_WIDTH * FLOAT;
    heads.forEach((head, number) => {
      const offset = number * HEAD_WIDTH * FLOAT;
      const query = projected.byteOffset + offset;
      // prettier-ignore
      this.wasm.attend(
        query, query + rowBytes, query + 2 * rowBytes, 3 * rowBytes, tokens, queries,
        head.keys.byteOffset, head.queries.byteOffset, head.reach, this.scratch, out.byteOffset + offset, rowBytes,
      );
    });
  }
}
