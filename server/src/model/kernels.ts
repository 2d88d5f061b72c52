// The one wrapper of the network's kernels. Every array passed in must come from `allocate`, whose offset is its address.
import type { Matrix } from "./matrix";
import { WASM_BASE64 } from "./networkKernel.generated";

type Kernel = (...numbers: number[]) => void;
type KernelName = "dense" | "lstmCell" | "tanhInPlace" | "compareRows" | "maxOfRows" | "mixRows" | "pairwiseDots";
type Exports = Record<KernelName | "addScaled", Kernel> & { memory: WebAssembly.Memory };

/** A dense layer laid out for the kernel. Its sizes are rounded up to multiples of 8, with zero weights. */
export interface DenseLayer {
  readonly inputs: number;
  readonly outputs: number;
  readonly weights: Int16Array;
  readonly scales: Float32Array;
  readonly bias: Float32Array;
}

const PAGE_BYTES = 65_536;
const WIDEST_INPUT = 8192;
/** With activations up to 4095, a column whose weights add up to less than this cannot overflow 32 bits. */
const COLUMN_BUDGET = 500_000;

let compiled: WebAssembly.Module | undefined;

function roundUp(size: number, multiple: number): number {
  return Math.ceil(size / multiple) * multiple;
}

export class Kernels {
  private readonly wasm: Exports;
  private readonly scratch: Float32Array;
  private used = PAGE_BYTES;

  /** Growing the memory would detach every array, so it is reserved at once. Untouched pages cost nothing. */
  constructor(reservedBytes: number) {
    compiled ??= new WebAssembly.Module(Buffer.from(WASM_BASE64, "base64"));
    this.wasm = new WebAssembly.Instance(compiled).exports as Exports;
    this.wasm.memory.grow(Math.ceil(reservedBytes / PAGE_BYTES));
    this.scratch = this.allocate(2 * WIDEST_INPUT);
  }

  allocate(length: number): Float32Array {
    const array = new Float32Array(this.wasm.memory.buffer, this.used, length);
    this.used += roundUp(array.byteLength, 64);
    return array;
  }

  denseLayer({ rows, columns, values }: Matrix, biasValues?: Matrix): DenseLayer {
    const inputs = roundUp(rows, 8);
    const outputs = roundUp(columns, 8);
    const weights = new Int16Array(
      this.wasm.memory.buffer,
      this.allocate((inputs * outputs) / 2).byteOffset,
      inputs * outputs,
    );
    const scales = this.allocate(outputs);
    const bias = this.allocate(outputs);
    bias.set(biasValues?.values ?? []);
    for (let column = 0; column < columns; column++) {
      let largest = 0;
      let total = 0;
      for (let row = 0; row < rows; row++) {
        const size = Math.abs(values[row * columns + column]!);
        largest = Math.max(largest, size);
        total += size;
      }
      const scale = (scales[column] = Math.max(largest / 32_000, total / COLUMN_BUDGET, 1e-20));
      const columnStart = (column >> 3) * inputs * 8 + (column & 7) * 2;
      for (let row = 0; row < rows; row++) {
        weights[columnStart + (row >> 1) * 16 + (row & 1)] = Math.round(values[row * columns + column]! / scale);
      }
    }
    return { inputs, outputs, weights, scales, bias };
  }

  dense(layer: DenseLayer, input: Float32Array, rows: number, out: Float32Array, activation?: "relu" | "tanh"): void {
    const { inputs, outputs, weights, scales, bias } = layer;
    const floor = activation === "relu" ? 0 : -Infinity;
    // prettier-ignore
    this.wasm.dense(
      input.byteOffset, rows, inputs, outputs, weights.byteOffset, scales.byteOffset, bias.byteOffset,
      floor, this.scratch.byteOffset, out.byteOffset,
    );
    if (activation === "tanh") this.wasm.tanhInPlace(out.byteOffset, rows * outputs);
  }

  /** Row `lane` of each of `lanes` belongs to one sentence. Its new state is added to `out` from `outIndex` on. */
  lstmCell(lanes: LstmLanes, lane: number, fromInput: Float32Array, out: Float32Array, outIndex: number): void {
    const { units, fromStates, cells, states } = lanes;
    const offset = lane * units * 4;
    // prettier-ignore
    this.wasm.lstmCell(
      fromInput.byteOffset, fromStates.byteOffset + 4 * offset, units,
      cells.byteOffset + offset, states.byteOffset + offset, out.byteOffset + outIndex * 4,
    );
  }

  /** out[i][j] = a[i] · b[j] */
  pairwiseDots(a: Float32Array, aRows: number, b: Float32Array, bRows: number, width: number, out: Float32Array): void {
    this.wasm.pairwiseDots(a.byteOffset, aRows, b.byteOffset, bRows, width, out.byteOffset);
  }

  /** out += factor × values */
  addScaled(values: Float32Array, factor: number, out: Float32Array): void {
    this.wasm.addScaled(values.byteOffset, factor, values.length, out.byteOffset);
  }

  /** out[i] = Σ shares[i][j] × values[j] */
  mixRows(
    shares: Float32Array,
    outRows: number,
    values: Float32Array,
    rows: number,
    width: number,
    out: Float32Array,
  ): void {
    this.wasm.mixRows(shares.byteOffset, outRows, values.byteOffset, rows, width, out.byteOffset);
  }

  /** Starts each row of `out` with a ‖ b ‖ abs(a - b) ‖ a * b. */
  compareRows(
    a: Float32Array,
    b: Float32Array,
    rows: number,
    width: number,
    out: Float32Array,
    outWidth: number,
  ): void {
    this.wasm.compareRows(a.byteOffset, b.byteOffset, rows, width, out.byteOffset, outWidth);
  }

  maxOfRows(values: Float32Array, rows: number, width: number, out: Float32Array): void {
    this.wasm.maxOfRows(values.byteOffset, rows, width, out.byteOffset);
  }
}

/** The working memory of an LSTM that reads several sentences side by side. */
export interface LstmLanes {
  readonly units: number;
  /** [lanes, 4 × units] */
  readonly fromStates: Float32Array;
  /** [lanes, units] */
  readonly cells: Float32Array;
  /** [lanes, units] */
  readonly states: Float32Array;
}
