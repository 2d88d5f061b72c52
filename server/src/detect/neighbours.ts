import {
  allocateRows,
  bucketCount,
  rowsOf,
  scanNear,
  writeRow,
  type Nearness,
  type VectorRows,
} from "../model/hamming";
import { FLOOR_SCALE, offer, type Neighbour, type ScanItem, type ScanJob } from "./scan";

/** Judging costs far more than searching, so each sentence puts forward only its nearest few. */
const NEIGHBOURS = 3;
const FIRST_CAPACITY = 256;
const NONE = -1;
/** To scan all the buckets costs as much as to scan for this share of the rows. */
const BUCKETS_SHARE = 1 / 8;
const LEAST_ROWS_FOR_BUCKETS = 1024;

function shared(bytes: number): SharedArrayBuffer {
  return new SharedArrayBuffer(bytes);
}

/** Vectors, each with its nearest neighbours. Once nothing is left to scan, the lists owe nothing to history. */
export class NeighbourIndex {
  /** Free rows included. */
  size = 0;
  private rows: VectorRows;
  private ties = new Float64Array(shared(0));
  private floors = new Int16Array(shared(0));
  /** [rows, NEIGHBOURS], the nearest first. */
  private neighbours = new Int32Array(0);
  private cosines = new Float64Array(0);
  private readonly freeRows: number[] = [];
  /** Every pair that could still change a list has a row in here. */
  private readonly unscanned = new Set<number>();
  private bucketsLeft = 0;

  constructor(
    private readonly width: number,
    private readonly nearness: Nearness,
  ) {
    this.rows = allocateRows(width, 0);
  }

  get isScanned(): boolean {
    return this.unscanned.size === 0;
  }

  /** Makes room for this many more rows in one step. */
  reserve(count: number): void {
    const needed = this.size + count - this.freeRows.length;
    if (needed > this.ties.length) this.grow(Math.max(FIRST_CAPACITY, Math.ceil(needed * 1.125)));
  }

  /** `hash` is of the vector's text, in hexadecimal. Returns the vector's row. */
  add(vector: Int8Array, hash: string): number {
    this.reserve(1);
    const row = this.freeRows.pop() ?? this.size++;
    writeRow(this.rows, row, vector);
    this.ties[row] = parseInt(hash.slice(0, 13), 16);
    this.setList(row, []);
    this.unscanned.add(row);
    return row;
  }

  remove(rows: ReadonlySet<number>): void {
    for (const row of rows) {
      this.rows.norms[row] = NaN;
      this.setList(row, []);
      this.unscanned.delete(row);
      this.freeRows.push(row);
    }
    for (const row of this.listing(rows)) {
      const list = this.neighboursOf(row);
      // A list with room to spare had turned no one away.
      if (list.length === NEIGHBOURS) this.unscanned.add(row);
      this.setList(
        row,
        list.filter((neighbour) => !rows.has(neighbour.row)),
      );
    }
  }

  /** Gives a new row the list that a finished search gave it, with gaps for those that have gone since. */
  restore(row: number, earlier: readonly (Neighbour | undefined)[]): void {
    const list = earlier.filter((neighbour) => neighbour !== undefined);
    this.setList(row, list);
    if (list.length === earlier.length || earlier.length < NEIGHBOURS) this.unscanned.delete(row);
  }

  vectorAt(row: number): Int8Array {
    return this.rows.vectors.subarray(row * this.width, (row + 1) * this.width);
  }

  neighboursOf(row: number): Neighbour[] {
    const list: Neighbour[] = [];
    for (let at = row * NEIGHBOURS; list.length < NEIGHBOURS && this.neighbours[at] !== NONE; at++)
      list.push({ row: this.neighbours[at]!, cosine: this.cosines[at]! });
    return list;
  }

  /** The rows that have one of these among their neighbours. */
  listing(rows: ReadonlySet<number>): Set<number> {
    const listing = new Set<number>();
    if (rows.size === 0) return listing;
    const { neighbours, size } = this;
    const isListed = new Uint8Array(size - NONE);
    for (const row of rows) isListed[row - NONE] = 1;
    for (let at = 0; at < size * NEIGHBOURS; at++)
      if (isListed[neighbours[at]! - NONE]) listing.add(Math.floor(at / NEIGHBOURS));
    return listing;
  }

  /** What is left to scan, and about how many comparisons that makes. Each call drops the earlier plan. */
  plan(): { items: ScanItem[]; comparisons: number } {
    const { size, unscanned } = this;
    if (this.nearness.sharesBand && unscanned.size >= Math.max(LEAST_ROWS_FOR_BUCKETS, BUCKETS_SHARE * size)) {
      this.bucketsLeft = bucketCount(this.width);
      return { items: [...Array(this.bucketsLeft).keys()], comparisons: BUCKETS_SHARE * size * size };
    }
    // A query leaves the unscanned rows above it to theirs, so a cold run scans a triangle.
    let scannedEnd = size;
    while (unscanned.has(scannedEnd - 1)) scannedEnd--;
    const items = [...unscanned].sort((a, b) => a - b).map((row) => ({ row, end: Math.max(row, scannedEnd) }));
    return { items, comparisons: items.length * size };
  }

  /** The job reads this index's memory, so nothing may be added or removed until it is done. */
  jobFor(items: readonly ScanItem[]): ScanJob {
    const { rows, ties, floors, size, nearness } = this;
    return { rows, ties, floors, size, items, nearness, limit: NEIGHBOURS };
  }

  /** Takes in the result of `runScan`, and returns the rows whose neighbours changed. */
  absorb(items: readonly ScanItem[], triples: Float64Array): number[] {
    const changed: number[] = [];
    for (let at = 0; at < triples.length; at += 3) {
      const row = triples[at]!;
      const list = this.neighboursOf(row);
      if (!offer(list, triples[at + 1]!, triples[at + 2]!, this.ties, NEIGHBOURS)) continue;
      this.setList(row, list);
      changed.push(row);
    }
    for (const item of items) {
      if (typeof item !== "number") this.unscanned.delete(item.row);
      else if (--this.bucketsLeft === 0) this.unscanned.clear();
    }
    return changed;
  }

  /** The rows nearest to a vector from outside, however far they are unless `nearness` says. */
  nearest(vector: Int8Array, limit: number, nearness: Nearness = { hamming: this.width, cosine: -1 }): Neighbour[] {
    const list: Neighbour[] = [];
    scanNear(rowsOf(this.width, vector), [{ row: 0, end: this.size }], this.rows, nearness, (_, row, cosine) =>
      offer(list, row, cosine, this.ties, limit),
    );
    return list;
  }

  private setList(row: number, list: readonly Neighbour[]): void {
    for (let place = 0; place < NEIGHBOURS; place++) {
      this.neighbours[row * NEIGHBOURS + place] = list[place]?.row ?? NONE;
      this.cosines[row * NEIGHBOURS + place] = list[place]?.cosine ?? 0;
    }
    this.floors[row] = Math.floor((list[NEIGHBOURS - 1]?.cosine ?? -1) * FLOOR_SCALE);
  }

  private grow(capacity: number): void {
    const { rows, ties, floors, neighbours, cosines } = this;
    this.rows = allocateRows(this.width, capacity);
    this.rows.vectors.set(rows.vectors);
    this.rows.signs.set(rows.signs);
    this.rows.norms.set(rows.norms);
    (this.ties = new Float64Array(shared(capacity * 8))).set(ties);
    (this.floors = new Int16Array(shared(capacity * 2))).set(floors);
    (this.neighbours = new Int32Array(capacity * NEIGHBOURS)).set(neighbours);
    (this.cosines = new Float64Array(capacity * NEIGHBOURS)).set(cosines);
  }
}
