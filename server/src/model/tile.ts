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
  /** The two must also agree in some band. */
  readonly sharesBand?: boolean;
}

export type Visit = (query: number, target: number, cosine: number) => void;

interface Kernel {
  readonly memory: WebAssembly.Memory;
  firstFreeByte(): number;
  scan(...parameters: number[]): number;
  dot(a: number, b: number, width: number): number;
}

/** The sign bits of this many rows stay in the processor's first cache. */
export const TILE_ROWS = 1024;
const PAGE_BYTES = 65_536;

let loaded: Kernel | undefined;

function loadKernel(): Kernel {
  const module = new WebAssembly.Module(Buffer.from(WASM_BASE64, "base64"));
  return new WebAssembly.Instance(module).exports as unknown as Kernel;
}

function wordsOf({ buffer, byteOffset, byteLength }: Int8Array | Uint8Array): Int32Array {
  return new Int32Array(buffer, byteOffset, byteLength / 4);
}

function copyRow(from: Int32Array, row: number, to: Int32Array, slot: number, words: number): void {
  for (let word = 0; word < words; word++) to[slot * words + word] = from[row * words + word]!;
}

/** Some target rows, copied into the kernel's memory. All tiles share that memory, so use one at a time. */
export class Tile {
  private readonly kernel = (loaded ??= loadKernel());
  /** The query has the slot after the last target's. */
  private readonly signs: Int32Array;
  private readonly vectors: Int32Array;
  private readonly found: Int32Array;
  private readonly targetSigns: Int32Array;
  private readonly targetVectors: Int32Array;
  private readonly rows = new Int32Array(TILE_ROWS);
  /** Few rows pass the test of signs, so a vector is copied only when it is needed. */
  private readonly hasVector = new Uint8Array(TILE_ROWS);
  private query: { source: VectorRows; signs: Int32Array; vectors: Int32Array } | undefined;

  /** `bands` bounds the first band that a pair shares, which is one past the last if it shares none. */
  constructor(
    private readonly targets: VectorRows,
    private readonly nearness: Nearness,
    private readonly bands: readonly [least: number, most: number],
    private readonly visit: Visit,
  ) {
    const { memory } = this.kernel;
    const [signWords, vectorWords] = [((TILE_ROWS + 1) * targets.width) / 32, ((TILE_ROWS + 1) * targets.width) / 4];
    const start = this.kernel.firstFreeByte();
    const end = start + 4 * (vectorWords + signWords + TILE_ROWS);
    if (end > memory.buffer.byteLength) memory.grow(Math.ceil((end - memory.buffer.byteLength) / PAGE_BYTES));
    this.vectors = new Int32Array(memory.buffer, start, vectorWords);
    this.signs = new Int32Array(memory.buffer, start + 4 * vectorWords, signWords);
    this.found = new Int32Array(memory.buffer, start + 4 * (vectorWords + signWords), TILE_ROWS);
    [this.targetSigns, this.targetVectors] = [wordsOf(targets.signs), wordsOf(targets.vectors)];
  }

  loadRange(from: number, to: number): void {
    const words = this.targets.width / 32;
    this.signs.set(this.targetSigns.subarray(from * words, to * words));
    for (let row = from; row < to; row++) this.rows[row - from] = row;
    this.hasVector.fill(0);
  }

  load(rows: readonly number[]): void {
    rows.forEach((row, slot) => copyRow(this.targetSigns, row, this.signs, slot, this.targets.width / 32));
    this.rows.set(rows);
    this.hasVector.fill(0);
  }

  /** Visits those of the first `count` targets that are near the row of `source`. */
  scan(source: VectorRows, query: number, count: number): void {
    const { kernel, signs, vectors, found, nearness, bands } = this;
    const { width, norms } = this.targets;
    if (this.query?.source !== source)
      this.query = { source, signs: wordsOf(source.signs), vectors: wordsOf(source.vectors) };
    copyRow(this.query.signs, query, signs, TILE_ROWS, width / 32);
    // prettier-ignore
    const hits = kernel.scan(
      signs.byteOffset + (TILE_ROWS * width) / 8, signs.byteOffset, count, width / 8,
      nearness.hamming, bands[0], bands[1], found.byteOffset,
    );
    if (hits === 0) return;
    copyRow(this.query.vectors, query, vectors, TILE_ROWS, width / 4);
    const first = vectors.byteOffset;
    for (let hit = 0; hit < hits; hit++) {
      const slot = found[hit]!;
      const target = this.rows[slot]!;
      if (!this.hasVector[slot]) copyRow(this.targetVectors, target, vectors, slot, width / 4);
      this.hasVector[slot] = 1;
      const dot = kernel.dot(first + TILE_ROWS * width, first + slot * width, width);
      const cosine = dot / (source.norms[query]! * norms[target]!);
      if (cosine >= nearness.cosine) this.visit(query, target, cosine);
    }
  }
}
