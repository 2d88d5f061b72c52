import { createHash } from "node:crypto";
import { readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { FineTuningHost } from "../train/fineTuning/types";
import { writeFileAtomically } from "../io/atomic";

const CHECKSUM_BYTES = 32;
const KEPT_FOR_MS = 7 * 24 * 60 * 60 * 1000;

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
      await writeFileAtomically(join(folder, name), Buffer.concat([checksumOf(contents), contents])).catch(() => {});
    },
  };
}

/** Removes a finished job's checkpoints, and those of jobs that nobody came back to. */
export async function clearCheckpoints(parent: string, finished: string): Promise<void> {
  for (const name of await readdir(parent).catch(() => [])) {
    const folder = join(parent, name);
    const age = Date.now() - ((await stat(folder).catch(() => undefined))?.mtimeMs ?? Date.now());
    if (name === finished || age > KEPT_FOR_MS) await rm(folder, { recursive: true, force: true }).catch(() => {});
  }
}
