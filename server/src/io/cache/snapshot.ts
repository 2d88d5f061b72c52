// A snapshot is a tree of JSON values and typed arrays. Its file holds the length of the header, the tree as a JSON
// header with a note in place of each array, the arrays as they lie in memory, and a checksum of all that.
import { createHash } from "node:crypto";
import { open, type FileHandle } from "node:fs/promises";
import { bytesOf, type Column } from "../../index/table";
import { breathe } from "../pace";

const TYPES = { Uint8Array, Int8Array, Int16Array, Int32Array, Float64Array };
type TypeName = keyof typeof TYPES;

/** The checksum guards against damage alone, since only its user can write the file. */
const [CHECKSUM, CHECKSUM_BYTES] = ["sha1", 20];
const LENGTH_BYTES = 4;
const BYTES_PER_STEP = 4 * 1024 * 1024;
/** Each array is loaded with room for a table to grow into. */
const SPARE_SHARE = 1 / 4;

function piecesOf(bytes: Buffer): Buffer[] {
  return Array.from({ length: Math.ceil(bytes.length / BYTES_PER_STEP) }, (_, at) =>
    bytes.subarray(at * BYTES_PER_STEP, (at + 1) * BYTES_PER_STEP),
  );
}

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
  for (const piece of [length, header, ...arrays].flatMap(piecesOf)) {
    checksum.update(piece);
    yield piece;
  }
  yield checksum.digest();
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
  // Other threads read on while this one hashes. A piece that they fail to read fails the checksum.
  const reads = arrays.flatMap((array) => piecesOf(bytesOf(array))).map((piece) => fill(piece).catch(() => ""));
  const checksum = createHash(CHECKSUM).update(prefix).update(header);
  for (const read of reads) {
    checksum.update(await read);
    await breathe();
  }
  const expected = await fill(Buffer.alloc(claim(CHECKSUM_BYTES)));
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
