// The search for near vectors. A band is one byte of a vector's sign bits. Near vectors nearly always agree in some
// band, so a search of all pairs need only look inside each bucket: the rows with one value in one band.
import { type Nearness, Tile, TILE_ROWS, type VectorRows, type Visit } from "./tile";

export type { Nearness, VectorRows, Visit };

/** A row of some table, to be compared with the targets before `end`. */
export interface Query {
  readonly row: number;
  readonly end: number;
}

const BAND_VALUES = 256;

/** The rows lie in shared memory, so that workers read them without a copy. */
function allocateRows(width: number, count: number): VectorRows {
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
  nearness: Nearness,
  visit: Visit,
): void {
  const tile = new Tile(targets, nearness, [0, targets.width / 8 - Number(nearness.sharesBand ?? false)], visit);
  const last = queries.reduce((most, { end }) => Math.max(most, end), 0);
  for (let from = 0; from < last; from += TILE_ROWS) {
    const to = Math.min(from + TILE_ROWS, last);
    tile.loadRange(from, to);
    for (const { row, end } of queries) if (end > from) tile.scan(source, row, Math.min(to, end) - from);
  }
}

export function bucketCount(width: number): number {
  return (width / 8) * BAND_VALUES;
}

/** Over all the buckets, this visits once each pair of the first `size` rows that is near and shares a band. */
export function scanBuckets(
  rows: VectorRows,
  size: number,
  buckets: readonly number[],
  nearness: Nearness,
  visit: Visit,
): void {
  const bands = rows.width / 8;
  for (const band of new Set(buckets.map((bucket) => Math.floor(bucket / BAND_VALUES)))) {
    const byValue = Array.from({ length: BAND_VALUES }, (_, value): number[] | undefined =>
      buckets.includes(band * BAND_VALUES + value) ? [] : undefined,
    );
    for (let row = 0; row < size; row++) byValue[rows.signs[row * bands + band]!]?.push(row);
    const tile = new Tile(rows, nearness, [band, band], visit);
    for (const members of byValue.filter((members) => members !== undefined)) {
      for (let from = 0; from < members.length - 1; from += TILE_ROWS) {
        tile.load(members.slice(from, from + TILE_ROWS));
        for (let at = from + 1; at < members.length; at++)
          tile.scan(rows, members[at]!, Math.min(TILE_ROWS, at - from));
      }
    }
  }
}
