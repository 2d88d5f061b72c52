import { chmod, lstat, readdir, readFile, rm, utimes } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { contentHash } from "../../content";
import { PRIVATE_FILE_MODE, writePrivateFile } from "../atomic";
import { paced } from "../pace";
import { CODE_HASH } from "./code.generated";
import { decode, encode, type Table, TABLE_KINDS } from "./table";

const FOLDER_LIMIT_BYTES = 512 * 1024 * 1024;
const FOLDER_LIMIT_FILES = 400;
/** The user may name any folder, so only files with such names are ever removed. */
const OWN_FILE = new RegExp(`^sayonce-[0-9a-f]+\\.(?:${TABLE_KINDS.join("|")})(?:\\.[0-9a-f]+\\.tmp)?$`);

export function defaultCacheDirectory(): string {
  const { SAYONCE_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (SAYONCE_CACHE_DIR) return SAYONCE_CACHE_DIR;
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, "sayonce");
  if (process.platform === "win32") return join(LOCALAPPDATA ?? join(homedir(), "AppData", "Local"), "sayonce");
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", "sayonce");
}

/** One workspace's disposable tables. Each stands alone and is replaced whole, so of two writers the last one wins. */
export class Cache {
  private readonly inUse = new Map<string, string>();

  /** `scope` names the docs that are checked. */
  constructor(
    private readonly directory: string,
    private readonly scope: string,
  ) {}

  /** What is missing or damaged comes back empty. */
  async load<Value>(table: Table<Value>): Promise<Map<string, Value>> {
    const name = this.use(table);
    const path = join(this.directory, name);
    const bytes = await readFile(path).catch(() => undefined);
    if (!bytes) return new Map();
    await utimes(path, new Date(), new Date()).catch(() => undefined);
    return paced(decode(table, name, bytes));
  }

  async save<Value>(table: Table<Value>, entries: ReadonlyMap<string, Value>): Promise<void> {
    const name = this.use(table);
    await writePrivateFile(join(this.directory, name), await paced(encode(table, name, entries)));
    await this.prune();
  }

  /** Returns the table's file name. */
  private use({ kind, basis }: Table<unknown>): string {
    // What counts as a letter changes with Node's version of Unicode.
    const name = `sayonce-${contentHash(JSON.stringify([CODE_HASH, process.versions.unicode, this.scope, basis]))}.${kind}`;
    this.inUse.set(kind, name);
    return name;
  }

  /** Removes the files that were used longest ago, beyond the limits. */
  private async prune(): Promise<void> {
    const files = [];
    for (const name of await readdir(this.directory)) {
      const path = join(this.directory, name);
      const found = OWN_FILE.test(name) ? await lstat(path).catch(() => undefined) : undefined;
      if (!found?.isFile()) continue;
      files.push({ name, size: found.size, used: found.mtimeMs });
      // Sayonce 0.1 left its files readable by all.
      if (found.mode & 0o077) await chmod(path, PRIVATE_FILE_MODE).catch(() => undefined);
    }
    const inUse = new Set(this.inUse.values());
    let bytes = 0;
    for (const [index, { name, size }] of files.sort((a, b) => b.used - a.used).entries()) {
      bytes += size;
      if (!inUse.has(name) && (bytes > FOLDER_LIMIT_BYTES || index >= FOLDER_LIMIT_FILES))
        await rm(join(this.directory, name), { force: true });
    }
  }
}
