// One file of the cache: records of a key, a length and a value, then the SHA-256 of the file's name and those records.
import { createHash } from "node:crypto";
import type { Steps } from "../../collections";

export const TABLE_KINDS = ["prose", "vectors", "neighbours", "verdicts"] as const;

/** Keys are hexadecimal. */
export interface Table<Value> {
  readonly kind: (typeof TABLE_KINDS)[number];
  /** All that a value rests on, besides its key and the code. */
  readonly basis: unknown;
  readonly keyBytes: number;
  sizeOf(value: Value): number;
  read(bytes: Buffer, at: number, size: number): Value;
  write(bytes: Buffer, at: number, value: Value): void;
}

const LENGTH_BYTES = 4;
const CHECKSUM_BYTES = 32;

function checksumOf(name: string, records: Buffer): Buffer {
  return createHash("sha256").update(name).update(records).digest();
}

/** A damaged file reads as empty. */
export function* decode<Value>(table: Table<Value>, name: string, bytes: Buffer): Steps<Map<string, Value>> {
  const entries = new Map<string, Value>();
  const records = bytes.subarray(0, -CHECKSUM_BYTES);
  if (!checksumOf(name, records).equals(bytes.subarray(-CHECKSUM_BYTES))) return entries;
  for (let at = 0; at < records.length;) {
    const key = records.toString("hex", at, (at += table.keyBytes));
    const size = records.readUInt32LE(at);
    entries.set(key, table.read(records, at + LENGTH_BYTES, size));
    at += LENGTH_BYTES + size;
    yield;
  }
  return entries;
}

export function* encode<Value>(table: Table<Value>, name: string, entries: ReadonlyMap<string, Value>): Steps<Buffer> {
  let total = CHECKSUM_BYTES;
  for (const value of entries.values()) total += table.keyBytes + LENGTH_BYTES + table.sizeOf(value);
  const bytes = Buffer.alloc(total);
  let at = 0;
  for (const [key, value] of entries) {
    const size = table.sizeOf(value);
    at = bytes.writeUInt32LE(size, at + bytes.write(key, at, "hex"));
    table.write(bytes, at, value);
    at += size;
    yield;
  }
  checksumOf(name, bytes.subarray(0, at)).copy(bytes, at);
  return bytes;
}
