import { scanBuckets, scanNear, type Nearness, type Query, type VectorRows } from "../model/hamming";

export interface Neighbour {
  readonly row: number;
  readonly cosine: number;
}

/** A query, or the number of a bucket. */
export type ScanItem = Query | number;

/** A floor is a cosine times this, as an integer, which one thread can read whole while another writes it. */
export const FLOOR_SCALE = 30_000;

/** A share of the search for neighbours, in a form that can be sent to a worker. */
export interface ScanJob {
  readonly rows: VectorRows;
  /** For each row, a number from its content, which orders equally near neighbours. */
  readonly ties: Float64Array;
  /** For each row, a cosine that no new neighbour will fall below. It rises while the job runs. */
  readonly floors: Int16Array;
  readonly size: number;
  readonly items: readonly ScanItem[];
  readonly nearness: Nearness;
  /** How many neighbours a row keeps. */
  readonly limit: number;
}

/** Puts the neighbour in its place in a list of the nearest. Returns false if it is too far, or is there already. */
export function offer(list: Neighbour[], row: number, cosine: number, ties: Float64Array, limit: number): boolean {
  let place = list.length;
  for (; place > 0; place--) {
    const other = list[place - 1]!;
    if (other.row === row) return false;
    if (other.cosine > cosine || (other.cosine === cosine && ties[other.row]! < ties[row]!)) break;
  }
  if (place >= limit) return false;
  list.splice(place, 0, { row, cosine });
  if (list.length > limit) list.pop();
  return true;
}

/** The nearest neighbours among the job's pairs, for queries and targets alike: [row, neighbour, cosine] end to end. */
export function runScan({ rows, ties, floors, size, items, nearness, limit }: ScanJob): Float64Array {
  const lists = new Map<number, Neighbour[]>();
  const note = (row: number, other: number, cosine: number): void => {
    if (cosine * FLOOR_SCALE < floors[row]!) return;
    const list = lists.get(row);
    if (list) offer(list, other, cosine, ties, limit);
    else lists.set(row, [{ row: other, cosine }]);
  };
  const visit = (query: number, target: number, cosine: number): void => {
    if (query === target) return;
    note(query, target, cosine);
    note(target, query, cosine);
  };
  const [queries, buckets] = [
    items.filter((item) => typeof item !== "number"),
    items.filter((item) => typeof item === "number"),
  ];
  scanNear(rows, queries, rows, nearness, visit);
  scanBuckets(rows, size, buckets, nearness, visit);

  const triples: number[] = [];
  for (const [row, list] of lists) for (const neighbour of list) triples.push(row, neighbour.row, neighbour.cosine);
  return Float64Array.from(triples);
}
