import { bucketCount, rowsOf, scanNear, writeRow, type Nearness, type VectorRows } from "../model/hamming";
import { FLOOR_SCALE, offer, type Neighbour, type ScanItem, type ScanJob } from "./scan";
import { NONE, Table, type StoredTable } from "./table";

/** Judging costs far more than searching, so each sentence puts forward only its nearest few. */
const NEIGHBOURS = 3;
/** To scan all the buckets costs as much as to scan for this share of the rows. */
const BUCKETS_SHARE = 1 / 8;
const MIN_ROWS_FOR_BUCKETS = 1024;

const SHAPE = {
  norms: [Float64Array, 1],
  ties: [Float64Array, 1],
  floors: [Int16Array, 1],
  /** The nearest first. */
  neighbours: [Int32Array, NEIGHBOURS],
  cosines: [Float64Array, NEIGHBOURS],
} as const;

type Shape = typeof SHAPE & {
  readonly vectors: readonly [Int8ArrayConstructor, number];
  readonly signs: readonly [Uint8ArrayConstructor, number];
};

export interface StoredNeighbours {
  readonly table: StoredTable;
  readonly unscanned: Int32Array;
}

/** Vectors, each with its nearest neighbours. Once all is scanned, the lists do not depend on the order of changes. */
export class NeighbourIndex {
  /** A free row has no norm, so no cosine with it passes. */
  private readonly table: Table<Shape>;
  /** Every pair that could still change a list has a row in here. */
  private readonly unscanned: Set<number>;
  private bucketsLeft = 0;

  constructor(
    private readonly width: number,
    private readonly nearness: Nearness,
    stored?: StoredNeighbours,
  ) {
    this.table = new Table({ ...SHAPE, vectors: [Int8Array, width], signs: [Uint8Array, width / 8] }, stored?.table);
    this.unscanned = new Set(stored?.unscanned);
  }

  /** One past the highest row. */
  get size(): number {
    return this.table.size;
  }

  get isScanned(): boolean {
    return this.unscanned.size === 0;
  }

  private get rows(): VectorRows {
    const { vectors, signs, norms } = this.table.columns;
    return { width: this.width, vectors, signs, norms };
  }

  /** Makes room for this many more rows in one step. */
  reserve(count: number): void {
    this.table.reserve(this.table.count + 1 + count);
  }

  /** `hash` is of the vector's text. Returns the vector's row. */
  add(vector: Int8Array, hash: number): number {
    const row = this.table.add();
    writeRow(this.rows, row, vector);
    this.table.columns.ties[row] = hash;
    this.setList(row, []);
    this.unscanned.add(row);
    return row;
  }

  remove(rows: ReadonlySet<number>): void {
    for (const row of rows) {
      this.table.remove(row);
      this.unscanned.delete(row);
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

  neighboursOf(row: number): Neighbour[] {
    const { neighbours, cosines } = this.table.columns;
    const list: Neighbour[] = [];
    for (let at = row * NEIGHBOURS; list.length < NEIGHBOURS && neighbours[at] !== NONE; at++)
      list.push({ row: neighbours[at]!, cosine: cosines[at]! });
    return list;
  }

  /** The rows that have one of these among their neighbours. */
  listing(rows: ReadonlySet<number>): Set<number> {
    const listing = new Set<number>();
    if (rows.size === 0) return listing;
    const [{ neighbours }, { size }] = [this.table.columns, this];
    const isListed = new Uint8Array(size);
    for (const row of rows) isListed[row] = 1;
    for (let at = 0; at < size * NEIGHBOURS; at++)
      if (isListed[neighbours[at]!]) listing.add(Math.floor(at / NEIGHBOURS));
    return listing;
  }

  /** What is left to scan, and about how many comparisons that makes. Each call drops the earlier plan. */
  plan(): { items: ScanItem[]; comparisons: number } {
    const { size, unscanned } = this;
    if (this.nearness.sharesBand && unscanned.size >= Math.max(MIN_ROWS_FOR_BUCKETS, BUCKETS_SHARE * size)) {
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
    const [{ rows, size, nearness }, { ties, floors }] = [this, this.table.columns];
    return { rows, ties, floors, size, items, nearness, limit: NEIGHBOURS };
  }

  /** Takes in the result of `runScan`, and returns the rows whose neighbours changed. */
  absorb(items: readonly ScanItem[], triples: Float64Array): number[] {
    const changed: number[] = [];
    for (let at = 0; at < triples.length; at += 3) {
      const row = triples[at]!;
      const list = this.neighboursOf(row);
      if (!offer(list, triples[at + 1]!, triples[at + 2]!, this.table.columns.ties, NEIGHBOURS)) continue;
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
      offer(list, row, cosine, this.table.columns.ties, limit),
    );
    return list;
  }

  /** The cosine of each row with a vector from outside, or 0 where it is less. */
  cosinesTo(vector: Int8Array): Float32Array {
    const [cosines, query] = [new Float32Array(this.size), rowsOf(this.width, vector)];
    const nearness = { hamming: this.width, cosine: 0 };
    scanNear(query, [{ row: 0, end: this.size }], this.rows, nearness, (_, row, cosine) => (cosines[row] = cosine));
    return cosines;
  }

  store(): StoredNeighbours {
    return { table: this.table.store(), unscanned: Int32Array.from(this.unscanned) };
  }

  private setList(row: number, list: readonly Neighbour[]): void {
    const { neighbours, cosines, floors } = this.table.columns;
    for (let place = 0; place < NEIGHBOURS; place++) {
      neighbours[row * NEIGHBOURS + place] = list[place]?.row ?? NONE;
      cosines[row * NEIGHBOURS + place] = list[place]?.cosine ?? 0;
    }
    floors[row] = Math.floor((list[NEIGHBOURS - 1]?.cosine ?? -1) * FLOOR_SCALE);
  }
}
