// A clean filter stores something else than the file holds. Git would run it to compare the two, and Sayonce may not.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { statsOf } from "../files/stamp";
import { gitFoldersOf } from "./folder";
import { listGit, runGit } from "./process";

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\n(?:.*\n)*?oid sha256:([0-9a-f]{64})\n/;
const MAX_POINTER_BYTES = 1024;
const INDEX_ENTRY = /\d+ (\w+) 0\t([^\0]+)\0.*\n +mtime: (\d+):(\d+)\n(?:.*\n){2} +size: (\d+)/g;

/** What a blob stands for: itself, or the content that it points to, if that is `present` or in the store of Git LFS. */
export async function contentOf(blob: Buffer, folder: string, present: Buffer | undefined): Promise<Buffer> {
  const id = LFS_POINTER.exec(blob.toString("latin1", 0, MAX_POINTER_BYTES))?.[1];
  if (!id) return blob;
  if (present && createHash("sha256").update(present).digest("hex") === id) return present;
  const { common } = await gitFoldersOf(folder);
  return readFile(join(common, "lfs", "objects", id.slice(0, 2), id.slice(2, 4), id)).catch(() => blob);
}

/** Those of the files that have a filter, and that the index holds under the given id with their present size and time. */
export async function unchangedUnderFilter(folder: string, ids: ReadonlyMap<string, string>): Promise<Set<string>> {
  const unchanged = new Set<string>();
  if (ids.size === 0) return unchanged;
  const fields = await listGit(folder, ["check-attr", "-z", "--stdin", "filter"], [...ids.keys()].join("\0"));
  const filtered = new Set(
    fields.filter((_, at) => at % 3 === 0 && !/^(?:un|$)(?:set|specified)?$/.test(fields[at + 2] ?? "")),
  );
  if (filtered.size === 0) return unchanged;
  const { output } = await runGit(folder, ["ls-files", "-z", "--stage", "--debug"]);
  for (const [, id, name, seconds, nanoseconds, size] of output.toString().matchAll(INDEX_ENTRY)) {
    const file = resolve(folder, name!);
    const stats = filtered.has(file) && ids.get(file) === id ? statsOf(file) : undefined;
    if (!stats || stats.size !== BigInt(size!) || stats.mtimeNs / 10n ** 9n !== BigInt(seconds!)) continue;
    // Some builds of git record whole seconds.
    if (nanoseconds === "0" || stats.mtimeNs % 10n ** 9n === BigInt(nanoseconds!)) unchanged.add(file);
  }
  return unchanged;
}
