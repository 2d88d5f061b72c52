import { WASM_BASE64 } from "./hammingKernel.generated";

/** Sentence vectors, one a row. A row whose norm is NaN is empty. */
export interface VectorRows {
  readonly width: number;
  /** [rows, width] */
  readonly vectors: Int8Array;
  /** [rows, width / 8] */
  readonly signs: Uint8Array;
  readonly norms: Float64Array;
}

export interface Nearness {
  /** The most sign bits that may differ. */
  readonly hamming: number;
  /** The lowest cosine. */
  readonly cosine: number;
}

/** A row of some table, to be compared with the targets before `end`. */
export interface Query {
  readonly row: number;
  readonly end: number;
}

interface Kernel {
  readonly memory: WebAssembly.Memory;
  firstFreeByte(): number;
  scan(...parameters: number[]): number;
}

/** Targets are copied into the kernel a tile at a time. The tile's sign bits stay in the processor's first cache. */
const TILE = 1024;
const PAGE = 65536;

let loaded: Kernel | undefined;

function loadKernel(): Kernel {
  const module = new WebAssembly.Module(Buffer.from(WASM_BASE64, "base64"));
  return new WebAssembly.Instance(module).exports as unknown as Kernel;
}

/** The rows lie in shared memory, so that workers read them without a copy. */
export function allocateRows(width: number, count: number): VectorRows {
  return {
    width,
    vectors: new Int8Array(new SharedArrayBuffer(count * width)),
    signs: new Uint8Array(new SharedArrayBuffer((count * width) / 8)),
    norms: new Float64Array(new SharedArrayBuffer(count * 8)),
  };
}

export function writeRow({ width, vectors, signs, norms }: VectorRows, row: number, vector: Int8Array): void {
  vectors.set(vector, row * width);
  let squares = 0;
  for (let byte = 0; byte < width / 8; byte++) {
    let bits = 0;
    for (let bit = 0; bit < 8; bit++) {
      const value = vector[byte * 8 + bit]!;
      squares += value * value;
      if (value > 0) bits |= 1 << bit;
    }
    signs[(row * width) / 8 + byte] = bits;
  }
  norms[row] = Math.sqrt(squares);
}

/** Turns the result of `Model.embed` into rows. */
export function rowsOf(width: number, vectors: Int8Array): VectorRows {
  const rows = allocateRows(width, vectors.length / width);
  for (let row = 0; row < rows.norms.length; row++) {
    writeRow(rows, row, vectors.subarray(row * width, (row + 1) * width));
  }
  return rows;
}

/** Visits each query and target that are near each other. The test is symmetric, and so is the cosine, to the bit. */
export function scanNear(
  source: VectorRows,
  queries: readonly Query[],
  targets: VectorRows,
  { hamming, cosine }: Nearness,
  visit: (query: number, target: number, cosine: number) => void,
): void {
  const kernel = (loaded ??= loadKernel());
  const { width } = targets;
  const signBytes = width / 8;

  let free = kernel.firstFreeByte();
  const reserve = (bytes: number): number => (free += bytes) - bytes;
  const vectors = reserve(TILE * width);
  const signs = reserve(TILE * signBytes);
  const norms = reserve(TILE * 8);
  const foundCosines = reserve(TILE * 8);
  const foundRows = reserve(TILE * 4);
  const queryVectors = reserve(queries.length * width);
  const querySigns = reserve(queries.length * signBytes);
  kernel.memory.grow(Math.max(0, Math.ceil((free - kernel.memory.buffer.byteLength) / PAGE)));

  const { buffer } = kernel.memory;
  const [int8, uint8] = [new Int8Array(buffer), new Uint8Array(buffer)];
  const tileNorms = new Float64Array(buffer, norms, TILE);
  const [rows, cosines] = [new Int32Array(buffer, foundRows, TILE), new Float64Array(buffer, foundCosines, TILE)];

  let last = 0;
  queries.forEach(({ row, end }, index) => {
    int8.set(source.vectors.subarray(row * width, (row + 1) * width), queryVectors + index * width);
    uint8.set(source.signs.subarray(row * signBytes, (row + 1) * signBytes), querySigns + index * signBytes);
    last = Math.max(last, end);
  });

  for (let from = 0; from < last; from += TILE) {
    const to = Math.min(from + TILE, last);
    int8.set(targets.vectors.subarray(from * width, to * width), vectors);
    uint8.set(targets.signs.subarray(from * signBytes, to * signBytes), signs);
    tileNorms.set(targets.norms.subarray(from, to));
    queries.forEach(({ row, end }, index) => {
      const found = kernel.scan(
        querySigns + index * signBytes,
        queryVectors + index * width,
        source.norms[row]!,
        signs,
        vectors,
        norms,
        Math.min(to, end) - from,
        width,
        hamming,
        cosine,
        foundRows,
        foundCosines,
      );
      for (let hit = 0; hit < found; hit++) visit(row, from + rows[hit]!, cosines[hit]!);
    });
  }
}
