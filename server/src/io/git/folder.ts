// What can be learned of a repository without running git.
import { dirname, join, resolve } from "node:path";
import { readDocument } from "../files/read";
import { nearestWith } from "../files/root";
import { stampOf, statsOf } from "../files/stamp";

/** Where git keeps what belongs to one working tree, and what all of them share. */
export interface GitFolders {
  readonly own: string;
  readonly common: string;
}

export async function readIfPresent(file: string): Promise<string> {
  const document = await readDocument(file);
  return "source" in document ? document.source : "";
}

/** The top of the working tree that holds the file or folder. */
export function repositoryOf(path: string): string | undefined {
  return nearestWith(".git", statsOf(path)?.isDirectory() ? path : dirname(path));
}

/** In a worktree or a submodule, `.git` is a file that names the real folder. */
export async function gitFoldersOf(path: string): Promise<GitFolders> {
  const top = repositoryOf(path) ?? path;
  const named = /^gitdir: (.+)/.exec(await readIfPresent(join(top, ".git")))?.[1];
  const own = resolve(top, named?.trim() ?? ".git");
  return { own, common: resolve(own, (await readIfPresent(join(own, "commondir"))).trim()) };
}

/** Changes whenever HEAD may have moved. */
export async function headStampOf(folder: string): Promise<string> {
  const { own, common } = await gitFoldersOf(folder);
  const head = await readIfPresent(join(own, "HEAD"));
  const branch = /^ref: (refs\/\S+)/.exec(head)?.[1];
  const tables = [join(common, "packed-refs"), ...[own, common].map((each) => join(each, "reftable", "tables.list"))];
  const stamps = tables.map(statsOf).map((stats) => stats && stampOf(stats));
  return [head, branch && (await readIfPresent(join(common, branch))), ...stamps].join("\n");
}
