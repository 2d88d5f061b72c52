import { createHash } from "node:crypto";
import { lstat, readdir, readFile, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import type { FineTuningHost } from "../train/fineTuning/types";
import { writePrivateFile } from "../io/atomic";

const CHECKSUM_BYTES = 32;
const KEPT_FOR_MS = 7 * 24 * 60 * 60 * 1000;
export const JOB_NAME_LENGTH = 24;
/** The user may name any folder as the cache, so only folders and files with such names are ever removed. */
const OWN_FOLDER = new RegExp(`^[0-9a-f]{${JOB_NAME_LENGTH}}$`);
const OWN_FILE = /^(?:search|fold-\d+)(?:\.[0-9a-f]+\.tmp)?$/;

function checksumOf(contents: Uint8Array): Buffer {
  return createHash("sha256").update(contents).digest();
}

/** Checkpoints only save time: a damaged one is passed over, and a disk that refuses one does not stop training. */
export function checkpointStore(folder: string | undefined): Pick<FineTuningHost, "load" | "save"> {
  return {
    async load(name) {
      const bytes = folder === undefined ? undefined : await readFile(join(folder, name)).catch(() => undefined);
      const contents = bytes?.subarray(CHECKSUM_BYTES);
      return contents && checksumOf(contents).equals(bytes!.subarray(0, CHECKSUM_BYTES)) ? contents : undefined;
    },
    async save(name, contents) {
      if (folder === undefined) return;
      await writePrivateFile(join(folder, name), Buffer.concat([checksumOf(contents), contents])).catch(() => {});
    },
  };
}

/** Fails, and so leaves the folder, if anything else is in it. */
async function removeJob(folder: string): Promise<void> {
  for (const name of await readdir(folder)) if (OWN_FILE.test(name)) await rm(join(folder, name));
  await rmdir(folder);
}

/** Removes a finished job's checkpoints, and those of jobs that nobody came back to. */
export async function clearCheckpoints(parent: string, finished: string): Promise<void> {
  for (const name of await readdir(parent).catch(() => [])) {
    const folder = join(parent, name);
    const stats = OWN_FOLDER.test(name) ? await lstat(folder).catch(() => undefined) : undefined;
    if (!stats?.isDirectory()) continue;
    if (name === finished || Date.now() - stats.mtimeMs > KEPT_FOR_MS) await removeJob(folder).catch(() => {});
  }
}
