import { chmod, lstat, readdir, rm, utimes } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { contentHash } from "../../content";
import { PRIVATE_FILE_MODE, writePrivateFile } from "../atomic";
import { INDEX_CODE } from "./code.generated";
import { encodeSnapshot, readSnapshot } from "./snapshot";

const FOLDER_LIMIT_BYTES = 512 * 1024 * 1024;
const FOLDER_LIMIT_FILES = 400;
/** The user may name any folder, so only files with such names are ever removed. Sayonce 0.1 wrote the last four kinds. */
const OWN_FILE = /^sayonce-[0-9a-f]+\.(?:index|prose|vectors|neighbours|verdicts)(?:\.[0-9a-f]+\.tmp)?$/;

export function defaultCacheDirectory(): string {
  const { SAYONCE_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (SAYONCE_CACHE_DIR) return SAYONCE_CACHE_DIR;
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, "sayonce");
  if (process.platform === "win32") return join(LOCALAPPDATA ?? join(homedir(), "AppData", "Local"), "sayonce");
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", "sayonce");
}

/** One workspace's disposable snapshot. It is replaced whole, so of two writers the last one wins. */
export class Cache<Snapshot extends object> {
  private readonly name: string;

  /** `scope` names the docs that are checked. */
  constructor(
    private readonly directory: string,
    scope: string,
  ) {
    // What counts as a letter changes with Node's version of Unicode.
    this.name = `sayonce-${contentHash(JSON.stringify([INDEX_CODE, process.versions.unicode, scope]))}.index`;
  }

  /** Nothing, if it is missing or damaged. */
  async load(): Promise<Snapshot | undefined> {
    const path = join(this.directory, this.name);
    const snapshot = await readSnapshot(path);
    await utimes(path, new Date(), new Date()).catch(() => undefined);
    return snapshot as Snapshot | undefined;
  }

  async save(snapshot: Snapshot): Promise<void> {
    await writePrivateFile(join(this.directory, this.name), encodeSnapshot(snapshot));
    await this.prune();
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
    let bytes = 0;
    for (const [index, { name, size }] of files.sort((a, b) => b.used - a.used).entries()) {
      bytes += size;
      if (name !== this.name && (bytes > FOLDER_LIMIT_BYTES || index >= FOLDER_LIMIT_FILES))
        await rm(join(this.directory, name), { force: true });
    }
  }
}
