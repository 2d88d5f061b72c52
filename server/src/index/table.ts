// Rows of numbers in typed arrays. They are stored as they lie in memory, so to load them makes no object for a row.
import { createHash } from "node:crypto";

/** Row 0 is never used, so a column that is still zero points at nothing. */
export const NONE = 0;

export type Column = Uint8Array | Int8Array | Int16Array | Int32Array | Float64Array;
type ColumnType = new (buffer: SharedArrayBuffer) => Column;
/** For each column, its type and how many numbers a row has in it. */
type Shape = Record<string, readonly [ColumnType & { readonly BYTES_PER_ELEMENT: number }, number]>;
type ColumnsOf<Of extends Shape> = { [Name in keyof Of]: Of[Name][0] extends { prototype: infer Type } ? Type : never };

export interface StoredTable {
  readonly size: number;
  readonly columns: Record<string, Column>;
}

/** Two integers of up to 52 bits. */
export type Key = readonly [number, number];

export function keyOf(text: string): Key {
  const digest = createHash("sha256").update(text).digest();
  const bitsAt = (at: number): number => digest.readUIntBE(at, 6) * 16 + (digest[at + 6]! >> 4);
  return [bitsAt(0), bitsAt(8)];
}

/** Columns for rows that another table numbers. They lie in shared memory, which workers read without a copy. */
export class Columns<Of extends Shape> {
  /** One past the highest row. */
  size = 1;
  /** Replaced whenever they grow. */
  columns: ColumnsOf<Of>;
  protected capacity = Infinity;

  constructor(
    private readonly shape: Of,
    stored?: StoredTable,
  ) {
    const columns: Record<string, Column> = {};
    for (const [name, [Type, width]] of Object.entries(shape)) {
      // A loaded column has room to spare after its end.
      const buffer = stored?.columns[name]!.buffer ?? new SharedArrayBuffer(width * Type.BYTES_PER_ELEMENT);
      columns[name] = new Type(buffer as SharedArrayBuffer);
      this.capacity = Math.min(this.capacity, Math.floor(columns[name].length / width));
    }
    this.columns = columns as ColumnsOf<Of>;
    this.size = stored?.size ?? 1;
  }

  /** Makes the row, and all below it, fit to be written. */
  cover(row: number): void {
    this.reserve(row + 1);
    this.size = Math.max(this.size, row + 1);
  }

  reserve(rows: number): void {
    if (rows <= this.capacity) return;
    // Memory that is never written costs nothing.
    this.capacity = Math.max(rows, 2 * this.capacity);
    this.columns = this.mapColumns((column, Type, width) => {
      const grown = new Type(new SharedArrayBuffer(this.capacity * width * column.BYTES_PER_ELEMENT));
      grown.set(column.subarray(0, this.size * width));
      return grown;
    }) as ColumnsOf<Of>;
  }

  store(): StoredTable {
    return { size: this.size, columns: this.mapColumns((column, _, width) => column.subarray(0, this.size * width)) };
  }

  protected clear(row: number): void {
    for (const name in this.shape) {
      const width = this.shape[name]![1];
      (this.columns[name] as Column).fill(0, row * width, (row + 1) * width);
    }
  }

  private mapColumns(map: (column: Column, Type: ColumnType, width: number) => Column): Record<string, Column> {
    const entries = Object.entries(this.shape);
    return Object.fromEntries(entries.map(([name, kind]) => [name, map(this.columns[name] as Column, ...kind)]));
  }
}

const USE = { isUsed: [Uint8Array, 1] } as const;

/** Numbers its own rows, and uses those that were removed again. A new row is all zeros. */
export class Table<Of extends Shape> extends Columns<Of & typeof USE> {
  private readonly free: number[] = [];

  constructor(shape: Of, stored?: StoredTable) {
    super({ ...shape, ...USE }, stored);
    const isUsed = (this.columns.isUsed as Uint8Array).subarray(0, this.size);
    for (let row = isUsed.indexOf(0, 1); row > 0; row = isUsed.indexOf(0, row + 1)) this.free.push(row);
  }

  get count(): number {
    return this.size - 1 - this.free.length;
  }

  has(row: number): boolean {
    return (this.columns.isUsed as Uint8Array)[row] === 1;
  }

  rows(): number[] {
    const [rows, isUsed] = [[] as number[], this.columns.isUsed as Uint8Array];
    for (let row = 1; row < this.size; row++) if (isUsed[row]) rows.push(row);
    return rows;
  }

  add(): number {
    const row = this.free.pop() ?? this.size;
    this.cover(row);
    (this.columns.isUsed as Uint8Array)[row] = 1;
    return row;
  }

  remove(row: number): void {
    this.clear(row);
    this.free.push(row);
  }
}

const KEYS = { key: [Float64Array, 2], nextInBucket: [Int32Array, 1] } as const;

function bucketOf(first: number, second: number, buckets: Int32Array): number {
  return (Math.imul(first, 0x9e3779b1) + Math.imul(second, 0x85ebca6b)) >>> Math.clz32(buckets.length - 1);
}

function putInBucket(row: number, buckets: Int32Array, { key, nextInBucket }: ColumnsOf<typeof KEYS>): void {
  const bucket = bucketOf(key[2 * row]!, key[2 * row + 1]!, buckets);
  nextInBucket[row] = buckets[bucket]!;
  buckets[bucket] = row;
}

/** A table whose rows are found by a key. */
export class KeyedTable<Of extends Shape> extends Table<Of & typeof KEYS> {
  private filled: Int32Array | undefined;

  constructor(shape: Of, stored?: StoredTable) {
    super({ ...shape, ...KEYS }, stored);
  }

  /** They are filled at the first need, which a run with nothing changed seldom has. */
  private get buckets(): Int32Array {
    if (this.filled) return this.filled;
    const buckets = new Int32Array(2 ** Math.ceil(Math.log2(this.size + 1)));
    const [{ keys, size }, isUsed] = [this, this.columns.isUsed as Uint8Array];
    for (let row = 1; row < size; row++) if (isUsed[row]) putInBucket(row, buckets, keys);
    return (this.filled = buckets);
  }

  private get keys(): ColumnsOf<typeof KEYS> {
    return this.columns;
  }

  /** Where rows share a key, `after` gives the next of them. */
  find([first, second]: Key, after: number = NONE): number {
    const [{ key, nextInBucket }, { buckets }] = [this.keys, this];
    let row = after === NONE ? buckets[bucketOf(first, second, buckets)]! : nextInBucket[after]!;
    while (row !== NONE && (key[2 * row] !== first || key[2 * row + 1] !== second)) row = nextInBucket[row]!;
    return row;
  }

  insert(key: Key): number {
    const row = this.add();
    this.keys.key.set(key, 2 * row);
    if (this.filled && this.size <= this.filled.length) putInBucket(row, this.filled, this.keys);
    else this.filled = undefined;
    return row;
  }

  override remove(row: number): void {
    const { key, nextInBucket } = this.keys;
    const bucket = bucketOf(key[2 * row]!, key[2 * row + 1]!, this.buckets);
    let [links, at]: [Int32Array, number] = [this.buckets, bucket];
    while (links[at] !== row) [links, at] = [nextInBucket, links[at]!];
    links[at] = nextInBucket[row]!;
    super.remove(row);
  }
}

const OWNERS = { first: [Int32Array, 1] } as const;
const ITEMS = { owner: [Int32Array, 1], next: [Int32Array, 1], previous: [Int32Array, 1] } as const;

/** For each row of one table, a list of the rows of another. An item is in one list at most, in no set order. */
export class Lists {
  private readonly owners: Columns<typeof OWNERS>;
  private readonly items: Columns<typeof ITEMS>;

  constructor(stored?: ReturnType<Lists["store"]>) {
    this.owners = new Columns(OWNERS, stored?.owners);
    this.items = new Columns(ITEMS, stored?.items);
  }

  ownerOf(item: number): number {
    return this.items.columns.owner[item] ?? NONE;
  }

  itemsOf(owner: number, limit = Infinity): number[] {
    const { next } = this.items.columns;
    const items: number[] = [];
    for (let item = this.owners.columns.first[owner]; item && items.length < limit; item = next[item]) items.push(item);
    return items;
  }

  add(owner: number, item: number): void {
    this.owners.cover(owner);
    this.items.cover(item);
    const [{ first }, { owner: owners, next, previous }] = [this.owners.columns, this.items.columns];
    [owners[item], next[item], previous[item]] = [owner, first[owner]!, NONE];
    previous[first[owner]!] = item;
    first[owner] = item;
  }

  remove(item: number): void {
    const { owner, next, previous } = this.items.columns;
    if (previous[item] === NONE) this.owners.columns.first[owner[item]!] = next[item]!;
    else next[previous[item]!] = next[item]!;
    previous[next[item]!] = previous[item]!;
    owner[item] = NONE;
  }

  store(): Record<"owners" | "items", StoredTable> {
    return { owners: this.owners.store(), items: this.items.store() };
  }
}

export function bytesOf({ buffer, byteOffset, byteLength }: Column): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

export function packJson(value: unknown): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value));
}

export function unpackJson(bytes: Uint8Array): unknown {
  return JSON.parse(bytesOf(bytes).toString());
}
