// A snapshot is a tree of JSON values and typed arrays. Its file holds the length of the header, the tree as a JSON
// header with a note in place of each array, the arrays as they lie in memory, and a checksum of all that.
import { createHash } from "node:crypto";
import { open, type FileHandle } from "node:fs/promises";
import { bytesOf, type Column } from "../../index/table";

const TYPES = { Uint8Array, Int8Array, Int16Array, Int32Array, Float64Array };
type TypeName = keyof typeof TYPES;

/** The checksum guards against damage alone, since only its user can write the file. */
const [CHECKSUM, CHECKSUM_BYTES] = ["sha1", 20];
const LENGTH_BYTES = 4;
const BYTES_PER_STEP = 4 * 1024 * 1024;
/** Each array is loaded with room for a table to grow into. */
const SPARE_SHARE = 1 / 4;

/** The file in pieces, so that no second copy of the index is made. The arrays must not change meanwhile. */
export function* encodeSnapshot(tree: object): Iterable<Uint8Array> {
  const arrays: Buffer[] = [];
  const noteOn = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (!ArrayBuffer.isView(value))
      return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, noteOn(part)]));
    arrays.push(bytesOf(value as Column));
    return [Object.keys(TYPES).find((name) => value instanceof TYPES[name as TypeName]), (value as Column).length];
  };
  const header = Buffer.from(JSON.stringify(noteOn(tree)));
  const [length, checksum] = [Buffer.alloc(LENGTH_BYTES), createHash(CHECKSUM)];
  length.writeUInt32LE(header.length);
  for (const bytes of [length, header, ...arrays]) {
    for (let at = 0; at < bytes.length; at += BYTES_PER_STEP) {
      const piece = bytes.subarray(at, at + BYTES_PER_STEP);
      checksum.update(piece);
      yield piece;
    }
  }
  yield checksum.digest();
}

async function readTree(file: FileHandle): Promise<unknown> {
  const checksum = createHash(CHECKSUM);
  let left = (await file.stat()).size;
  const claim = (count: number): number => {
    if (!((left -= count) >= 0)) throw new Error("The snapshot is cut short.");
    return count;
  };
  const fill = async (bytes: Buffer, isChecked = true): Promise<Buffer> => {
    for (let at = 0; at < bytes.length;) {
      const { bytesRead } = await file.read(bytes, at, Math.min(BYTES_PER_STEP, bytes.length - at));
      if (bytesRead === 0) throw new Error("The snapshot is cut short.");
      if (isChecked) checksum.update(bytes.subarray(at, at + bytesRead));
      at += bytesRead;
    }
    return bytes;
  };

  const headerBytes = (await fill(Buffer.alloc(claim(LENGTH_BYTES)))).readUInt32LE();
  const arrays: Column[] = [];
  const tree: unknown = JSON.parse((await fill(Buffer.alloc(claim(headerBytes)))).toString(), (_, value: unknown) => {
    if (!Array.isArray(value)) return value;
    const [Type, length] = [TYPES[value[0] as TypeName], value[1] as number];
    const room = 8 * Math.ceil((claim(length * Type.BYTES_PER_ELEMENT) * (1 + SPARE_SHARE)) / 8);
    arrays.push(new Type(new SharedArrayBuffer(room) as ArrayBufferLike as ArrayBuffer, 0, length));
    return arrays.at(-1);
  });
  for (const array of arrays) await fill(bytesOf(array));
  const expected = await fill(Buffer.alloc(claim(CHECKSUM_BYTES)), false);
  if (!checksum.digest().equals(expected)) throw new Error("The snapshot is damaged.");
  return tree;
}

/** Nothing, if the file is missing or damaged. The arrays lie in shared memory. */
export async function readSnapshot(path: string): Promise<unknown> {
  const file = await open(path).catch(() => undefined);
  try {
    return file && (await readTree(file));
  } catch {
    return undefined;
  } finally {
    await file?.close();
  }
}
