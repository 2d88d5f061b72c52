// A clean filter stores something else than the file holds. Git would run it to compare the two, and Sayonce may not.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gitFoldersOf } from "./folder";
import { listGit } from "./process";

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\n(?:.*\n)*?oid sha256:([0-9a-f]{64})\n/;
const MAX_POINTER_BYTES = 1024;

/** What a blob stands for: itself, or the content that it points to, if that is `present` or in the store of Git LFS. */
export async function contentOf(blob: Buffer, folder: string, present: Buffer | undefined): Promise<Buffer> {
  const id = LFS_POINTER.exec(blob.toString("latin1", 0, MAX_POINTER_BYTES))?.[1];
  if (!id) return blob;
  if (present && createHash("sha256").update(present).digest("hex") === id) return present;
  const { common } = await gitFoldersOf(folder);
  return readFile(join(common, "lfs", "objects", id.slice(0, 2), id.slice(2, 4), id)).catch(() => blob);
}

/** Those of the files that have a filter. */
export async function filteredAmong(folder: string, files: readonly string[]): Promise<Set<string>> {
  if (files.length === 0) return new Set();
  const fields = await listGit(folder, ["check-attr", "-z", "--stdin", "filter"], files.join("\0"));
  return new Set(fields.filter((_, at) => at % 3 === 0 && !/^(?:un|$)(?:set|specified)?$/.test(fields[at + 2] ?? "")));
}
