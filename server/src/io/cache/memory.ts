import type { NamedNeighbour } from "../../detect/candidates";
import { HASH_BYTES } from "../../content";
import { OUTPUTS } from "../../model/architecture";
import type { Model, Verdict } from "../../model/types";
import { packVerdict, unpackVerdict } from "../../model/verdict";
import type { Cache } from "./folder";
import type { Table } from "./table";

/** What the model has worked out, by the hashes of its exact inputs. */
export interface Memory {
  readonly vectors: ReadonlyMap<string, Int8Array>;
  /** Each sentence's nearest among all that are listed here. Empty unless a search was finished. */
  readonly neighbours: ReadonlyMap<string, readonly NamedNeighbour[]>;
  readonly verdicts: ReadonlyMap<string, Verdict>;
}

export const NO_MEMORY: Memory = { vectors: new Map(), neighbours: new Map(), verdicts: new Map() };

const FLOAT_BYTES = 8;
const NEIGHBOUR_BYTES = HASH_BYTES + FLOAT_BYTES;

function vectorTable({ encoderHash }: Model): Table<Int8Array> {
  return {
    kind: "vectors",
    basis: encoderHash,
    keyBytes: HASH_BYTES,
    sizeOf: ({ length }) => length,
    read: (bytes, at, size) => new Int8Array(bytes.buffer, bytes.byteOffset + at, size),
    write: (bytes, at, vector) => bytes.set(vector, at),
  };
}

function neighbourTable({ encoderHash, thresholds }: Model): Table<readonly NamedNeighbour[]> {
  return {
    kind: "neighbours",
    basis: [encoderHash, thresholds.hamming, thresholds.cosine],
    keyBytes: HASH_BYTES,
    sizeOf: ({ length }) => length * NEIGHBOUR_BYTES,
    read(bytes, start, size) {
      const list: NamedNeighbour[] = [];
      for (let at = start; at < start + size; at += NEIGHBOUR_BYTES) {
        list.push({ hash: bytes.toString("hex", at, at + HASH_BYTES), cosine: bytes.readDoubleLE(at + HASH_BYTES) });
      }
      return list;
    },
    write(bytes, at, list) {
      for (const { hash, cosine } of list) at = bytes.writeDoubleLE(cosine, at + bytes.write(hash, at, "hex"));
    },
  };
}

function verdictTable({ id }: Model): Table<Verdict> {
  return {
    kind: "verdicts",
    basis: id,
    keyBytes: 2 * HASH_BYTES,
    sizeOf: () => FLOAT_BYTES * OUTPUTS,
    read(bytes, start, size) {
      const values: number[] = [];
      for (let at = start; at < start + size; at += FLOAT_BYTES) values.push(bytes.readDoubleLE(at));
      return unpackVerdict(values);
    },
    write(bytes, at, verdict) {
      for (const value of packVerdict(verdict)) at = bytes.writeDoubleLE(value, at);
    },
  };
}

export async function loadMemory(cache: Cache, model: Model): Promise<Memory> {
  return {
    vectors: await cache.load(vectorTable(model)),
    neighbours: await cache.load(neighbourTable(model)),
    verdicts: await cache.load(verdictTable(model)),
  };
}

export async function saveMemory(cache: Cache, model: Model, { vectors, neighbours, verdicts }: Memory): Promise<void> {
  await cache.save(vectorTable(model), vectors);
  if (neighbours.size > 0) await cache.save(neighbourTable(model), neighbours);
  await cache.save(verdictTable(model), verdicts);
}
