// A snapshot is a tree of JSON values and typed arrays. Its file holds the length of the header, the tree as a JSON
// header with a note in place of each array, the arrays as they lie in memory, and a checksum of all that.
import { createCipheriv } from "node:crypto";
import { open, type FileHandle } from "node:fs/promises";
import { bytesOf, type Column } from "../../index/table";

const TYPES = { Uint8Array, Int8Array, Int16Array, Int32Array, Float64Array };
type TypeName = keyof typeof TYPES;

const CHECKSUM_BYTES = 16;
const LENGTH_BYTES = 4;
/** Each array is loaded with room for a table to grow into. */
const SPARE_SHARE = 1 / 4;

/**
 * It guards against damage alone, since only its user can write the file. So GMAC under a key of zeros serves, which
 * is ten times as quick as SHA-1.
 */
function checksumOf(pieces: readonly Buffer[]): Buffer {
  const gmac = createCipheriv("aes-128-gcm", Buffer.alloc(16), Buffer.alloc(12));
  for (const piece of pieces) gmac.setAAD(piece);
  gmac.final();
  return gmac.getAuthTag();
}

/** The file in pieces, so that no second copy of the index is made. The arrays must not change meanwhile. */
export function encodeSnapshot(tree: object): Uint8Array[] {
  const arrays: Buffer[] = [];
  const noteOn = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (!ArrayBuffer.isView(value))
      return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, noteOn(part)]));
    arrays.push(bytesOf(value as Column));
    return [Object.keys(TYPES).find((name) => value instanceof TYPES[name as TypeName]), (value as Column).length];
  };
  const header = Buffer.from(JSON.stringify(noteOn(tree)));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(header.length);
  const pieces = [length, header, ...arrays];
  return [...pieces, checksumOf(pieces)];
}

async function readTree(file: FileHandle): Promise<unknown> {
  let left = (await file.stat()).size;
  const claim = (count: number): number => {
    if (!((left -= count) >= 0)) throw new Error("The snapshot is cut short.");
    return count;
  };
  let next = 0;
  const fill = async (bytes: Buffer): Promise<Buffer> => {
    const start = (next += bytes.length) - bytes.length;
    for (let at = 0; at < bytes.length;) {
      const { bytesRead } = await file.read(bytes, at, bytes.length - at, start + at);
      if (bytesRead === 0) throw new Error("The snapshot is cut short.");
      at += bytesRead;
    }
    return bytes;
  };

  const prefix = await fill(Buffer.alloc(claim(LENGTH_BYTES)));
  const header = await fill(Buffer.alloc(claim(prefix.readUInt32LE())));
  const arrays: Column[] = [];
  const tree: unknown = JSON.parse(header.toString(), (_, value: unknown) => {
    if (!Array.isArray(value)) return value;
    const [Type, length] = [TYPES[value[0] as TypeName], value[1] as number];
    const room = 8 * Math.ceil((claim(length * Type.BYTES_PER_ELEMENT) * (1 + SPARE_SHARE)) / 8);
    arrays.push(new Type(new SharedArrayBuffer(room) as ArrayBufferLike as ArrayBuffer, 0, length));
    return arrays.at(-1);
  });
  const pieces = await Promise.all(arrays.map((array) => fill(bytesOf(array))));
  const expected = await fill(Buffer.alloc(claim(CHECKSUM_BYTES)));
  if (!checksumOf([prefix, header, ...pieces]).equals(expected)) throw new Error("The snapshot is damaged.");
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
