// write-file-atomic and atomically are no substitute: on a full disk, both take a short write for a whole one.
import { randomBytes } from "node:crypto";
import type { Stats } from "node:fs";
import { mkdir, open, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../errors";

type Contents = string | Uint8Array | Iterable<Uint8Array>;

export const PRIVATE_FILE_MODE = 0o600;
const PRIVATE_FOLDER_MODE = 0o700;
const HELD_CODES = new Set(["EPERM", "EACCES", "EBUSY"]);
const RETRY_AFTER_MS = [10, 20, 50, 100, 200, 400, 800, 1600];

/** Windows refuses a rename while any program has either file open, as a virus scanner does after each write. */
export async function renameWhenFree(from: string, to: string): Promise<void> {
  for (const delay of RETRY_AFTER_MS) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!HELD_CODES.has((error as NodeJS.ErrnoException).code ?? "")) throw error;
      await sleep(delay);
    }
  }
  await rename(from, to);
}

async function replace(target: string, contents: Contents, mode?: number, old?: Stats): Promise<void> {
  const temporary = `${target}.${randomBytes(6).toString("hex")}.tmp`;
  try {
    const file = await open(temporary, "wx", mode);
    try {
      await writeFile(file, contents);
      if (old) {
        // Only root may give a file away, and some file systems have no modes.
        await file.chown(old.uid, old.gid).catch(() => file.chown(-1, old.gid).catch(() => undefined));
        await file.chmod(old.mode).catch(() => undefined);
      }
      await file.sync();
    } finally {
      await file.close();
    }
    await renameWhenFree(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

/**
 * After a kill or a full disk at any moment, the file holds either its old contents or all of the new. It keeps its
 * mode and its owner, and a link to it stays a link.
 */
export async function writeFileAtomically(path: string, contents: Contents): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => undefined);
  if (old && !old.isFile()) throw new InputError(`Cannot write ${path}: it is not a regular file.`);
  await mkdir(dirname(target), { recursive: true });
  await replace(target, contents, old?.mode, old);
}

/** For the cache, which holds the text of pages that others may not read. Atomic too, and it follows no link. */
export async function writePrivateFile(path: string, contents: Contents): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: PRIVATE_FOLDER_MODE });
  await replace(path, contents, PRIVATE_FILE_MODE);
}
