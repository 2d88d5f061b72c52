import { allocateRows, rowsOf, scanNear, writeRow, type Nearness, type Query, type VectorRows } from "../model/hamming";
import { offer, type Neighbour, type ScanJob } from "./scan";

/** Judging costs far more than searching, so each sentence puts forward only its nearest few. */
const NEIGHBOURS = 3;
const FIRST_CAPACITY = 256;

/** Vectors, each with its nearest neighbours. Once nothing is left to scan, the lists owe nothing to history. */
export class NeighbourIndex {
  private rows: VectorRows;
  private ties = new Float64Array(new SharedArrayBuffer(0));
  /** By row. A free row has none. */
  private readonly lists: (Neighbour[] | undefined)[] = [];
  private readonly freeRows: number[] = [];
  /** Every pair that could still change a list has a row in here. */
  private readonly unscanned = new Set<number>();

  constructor(
    private readonly width: number,
    private readonly nearness: Nearness,
  ) {
    this.rows = allocateRows(width, 0);
  }

  get size(): number {
    return this.lists.length;
  }

  get isScanned(): boolean {
    return this.unscanned.size === 0;
  }

  /** `hash` is of the vector's text, in hexadecimal. Returns the vector's row. */
  add(vector: Int8Array, hash: string): number {
    const row = this.freeRows.pop() ?? this.lists.length;
    if (row === this.ties.length) this.grow();
    writeRow(this.rows, row, vector);
    this.ties[row] = parseInt(hash.slice(0, 13), 16);
    this.lists[row] = [];
    this.unscanned.add(row);
    return row;
  }

  remove(rows: ReadonlySet<number>): void {
    for (const row of rows) {
      this.rows.norms[row] = NaN;
      this.lists[row] = undefined;
      this.unscanned.delete(row);
      this.freeRows.push(row);
    }
    for (const row of this.listing(rows)) {
      const list = this.lists[row]!;
      // A list with room to spare had turned no one away.
      if (list.length === NEIGHBOURS) this.unscanned.add(row);
      this.lists[row] = list.filter((neighbour) => !rows.has(neighbour.row));
    }
  }

  /** Gives a new row the list that a finished search gave it, with gaps for those that have gone since. */
  restore(row: number, earlier: readonly (Neighbour | undefined)[]): void {
    const list = earlier.filter((neighbour) => neighbour !== undefined);
    this.lists[row] = list;
    if (list.length === earlier.length || earlier.length < NEIGHBOURS) this.unscanned.delete(row);
  }

  vectorAt(row: number): Int8Array {
    return this.rows.vectors.subarray(row * this.width, (row + 1) * this.width);
  }

  neighboursOf(row: number): readonly Neighbour[] {
    return this.lists[row]!;
  }

  /** The rows that have one of these among their neighbours. */
  listing(rows: ReadonlySet<number>): number[] {
    const listing: number[] = [];
    if (rows.size === 0) return listing;
    this.lists.forEach((list, row) => {
      if (list?.some((neighbour) => rows.has(neighbour.row))) listing.push(row);
    });
    return listing;
  }

  /** What is left to scan. A query leaves the unscanned rows above it to theirs, so a cold run scans a triangle. */
  queries(): Query[] {
    const scannedEnd = this.lists.findLastIndex((list, row) => list && !this.unscanned.has(row)) + 1;
    return [...this.unscanned].sort((a, b) => a - b).map((row) => ({ row, end: Math.max(row, scannedEnd) }));
  }

  /** The job reads this index's memory, so nothing may be added or removed until it is done. */
  jobFor(queries: readonly Query[]): ScanJob {
    return { rows: this.rows, ties: this.ties, queries, nearness: this.nearness, limit: NEIGHBOURS };
  }

  /** Takes in the result of `runScan`, and returns the rows whose neighbours changed. */
  absorb(queries: readonly Query[], triples: Float64Array): number[] {
    const changed: number[] = [];
    for (let at = 0; at < triples.length; at += 3) {
      const row = triples[at]!;
      if (offer(this.lists[row]!, triples[at + 1]!, triples[at + 2]!, this.ties, NEIGHBOURS)) changed.push(row);
    }
    for (const { row } of queries) this.unscanned.delete(row);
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

  private grow(): void {
    const capacity = Math.max(FIRST_CAPACITY, Math.ceil(this.ties.length * 1.5));
    const [rows, ties] = [allocateRows(this.width, capacity), new Float64Array(new SharedArrayBuffer(capacity * 8))];
    rows.vectors.set(this.rows.vectors);
    rows.signs.set(this.rows.signs);
    rows.norms.set(this.rows.norms);
    ties.set(this.ties);
    [this.rows, this.ties] = [rows, ties];
  }
}
