import { createHash } from "node:crypto";
import { readdir, readFile, rm, stat, utimes } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import type { Steps } from "../detect/collections";
import { contentHash, HASH_BYTES } from "../detect/content";
import { LABELS, type Model, type Verdict } from "../model/types";
import { writeFileAtomically } from "./atomic";
import { paced } from "./pace";

/** What the model has worked out, by the hashes of its exact inputs. */
export interface Memory {
  readonly vectors: ReadonlyMap<string, Int8Array>;
  readonly verdicts: ReadonlyMap<string, Verdict>;
}

/** One file: records of a fixed size, then the SHA-256 of its name and those records. */
interface Table<Value> {
  readonly name: string;
  readonly keyBytes: number;
  readonly valueBytes: number;
  read(bytes: Buffer, at: number): Value;
  write(bytes: Buffer, at: number, value: Value): void;
}

const VERSION = 1;
const CHECKSUM_BYTES = 32;
const FOLDER_LIMIT_BYTES = 512 * 1024 * 1024;
const FOLDER_LIMIT_FILES = 200;
/** The user may name any folder, so only files with such names are ever removed. */
const OWN_FILE = /^sayonce-[0-9a-f]+\.(?:vectors|verdicts)(?:\.[0-9a-f]+\.tmp)?$/;
const PROBE = ["Run `make all` twice, e.g. on Node.js 20.", "Don't build the café's site by hand!"] as const;

export function defaultCacheDirectory(): string {
  const { SAYONCE_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (SAYONCE_CACHE_DIR) return SAYONCE_CACHE_DIR;
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, "sayonce");
  if (process.platform === "win32") return join(LOCALAPPDATA ?? join(homedir(), "AppData", "Local"), "sayonce");
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", "sayonce");
}

function checksumOf(name: string, records: Buffer): Buffer {
  return createHash("sha256").update(name).update(records).digest();
}

function writeVerdict(bytes: Buffer, at: number, { stock, probabilities }: Verdict): void {
  [...LABELS.map((label) => probabilities[label]), stock].forEach((value, index) =>
    bytes.writeDoubleLE(value, at + 8 * index),
  );
}

function readVerdict(bytes: Buffer, at: number): Verdict {
  const shares = LABELS.map((_, index) => bytes.readDoubleLE(at + 8 * index));
  return {
    label: LABELS[shares.indexOf(Math.max(...shares))]!,
    probabilities: Object.fromEntries(LABELS.map((label, index) => [label, shares[index]])) as Verdict["probabilities"],
    stock: bytes.readDoubleLE(at + 8 * LABELS.length),
  };
}

function* decode<Value>(table: Table<Value>, bytes: Buffer): Steps<Map<string, Value>> {
  const entries = new Map<string, Value>();
  const records = bytes.subarray(0, -CHECKSUM_BYTES);
  if (!checksumOf(table.name, records).equals(bytes.subarray(-CHECKSUM_BYTES))) return entries;
  for (let at = 0; at < records.length; at += table.keyBytes + table.valueBytes) {
    entries.set(records.toString("hex", at, at + table.keyBytes), table.read(records, at + table.keyBytes));
    yield;
  }
  return entries;
}

function* encode<Value>(table: Table<Value>, entries: ReadonlyMap<string, Value>): Steps<Buffer> {
  const bytes = Buffer.alloc(entries.size * (table.keyBytes + table.valueBytes) + CHECKSUM_BYTES);
  let at = 0;
  for (const [key, value] of entries) {
    bytes.write(key, at, "hex");
    table.write(bytes, at + table.keyBytes, value);
    at += table.keyBytes + table.valueBytes;
    yield;
  }
  checksumOf(table.name, bytes.subarray(0, at)).copy(bytes, at);
  return bytes;
}

/** A disposable copy of one workspace's `Memory`. Files are replaced whole, so of two writers the last one wins. */
export class Cache {
  private readonly vectors: Table<Int8Array>;
  private readonly verdicts: Table<Verdict>;

  /** `scope` names the docs that are checked. */
  constructor(
    private readonly directory: string,
    scope: string,
    model: Model,
  ) {
    // The probe's results stand for the code that runs the model, which changes between releases as the weights need not.
    const nameOf = (...parts: unknown[]): string => `sayonce-${contentHash(JSON.stringify([VERSION, scope, parts]))}`;
    this.vectors = {
      name: `${nameOf(model.encoderHash, [...model.embed(PROBE)])}.vectors`,
      keyBytes: HASH_BYTES,
      valueBytes: model.width,
      read: (bytes, at) => new Int8Array(bytes.buffer, bytes.byteOffset + at, model.width),
      write: (bytes, at, vector) => bytes.set(vector, at),
    };
    this.verdicts = {
      name: `${nameOf(model.id, model.judge([PROBE]))}.verdicts`,
      keyBytes: 2 * HASH_BYTES,
      valueBytes: 8 * (LABELS.length + 1),
      read: readVerdict,
      write: writeVerdict,
    };
  }

  /** What is missing or damaged comes back empty. */
  async load(): Promise<Memory> {
    return { vectors: await this.loadTable(this.vectors), verdicts: await this.loadTable(this.verdicts) };
  }

  async save({ vectors, verdicts }: Memory): Promise<void> {
    await writeFileAtomically(join(this.directory, this.vectors.name), await paced(encode(this.vectors, vectors)));
    await writeFileAtomically(join(this.directory, this.verdicts.name), await paced(encode(this.verdicts, verdicts)));
    await this.prune();
  }

  private async loadTable<Value>(table: Table<Value>): Promise<Map<string, Value>> {
    const path = join(this.directory, table.name);
    const bytes = await readFile(path).catch(() => undefined);
    if (!bytes) return new Map();
    await utimes(path, new Date(), new Date()).catch(() => undefined);
    return paced(decode(table, bytes));
  }

  /** Removes the files that were used longest ago, beyond the limits. */
  private async prune(): Promise<void> {
    const files = [];
    for (const name of await readdir(this.directory)) {
      const found = OWN_FILE.test(name) && (await stat(join(this.directory, name)).catch(() => undefined));
      if (found) files.push({ name, size: found.size, used: found.mtimeMs });
    }
    let bytes = 0;
    for (const [index, { name, size }] of files.sort((a, b) => b.used - a.used).entries()) {
      bytes += size;
      if (name === this.vectors.name || name === this.verdicts.name) continue;
      if (bytes > FOLDER_LIMIT_BYTES || index >= FOLDER_LIMIT_FILES)
        await rm(join(this.directory, name), { force: true });
    }
  }
}
