import { join } from "node:path";
import { InputError } from "../../errors";
import { gitFoldersOf, readIfPresent } from "./folder";
import { readObject, runGit } from "./process";

const FETCH_ALL = "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.";

async function isShallow(folder: string): Promise<boolean> {
  const { ok, output, complaint } = await runGit(folder, ["rev-parse", "--is-shallow-repository"]);
  if (ok) return output.toString().trim() === "true";
  if (complaint.startsWith("not a git repository")) throw new InputError(`${folder} is not in a git repository.`);
  throw new InputError(`Git cannot read ${folder}: ${complaint}`);
}

/** The other parents of a merge that has yet to be committed. */
export async function mergingCommits(folder: string): Promise<string[]> {
  const { own } = await gitFoldersOf(folder);
  return (await readIfPresent(join(own, "MERGE_HEAD"))).match(/^[0-9a-f]{40,}/gm) ?? [];
}

/** Undefined where there is no git, no repository or no commit. */
export async function headOf(folder: string): Promise<string | undefined> {
  return (await readObject(folder, "HEAD").catch(() => undefined))?.id;
}

/**
 * Where the working tree parted from the revision, so that what the other branch did since does not count as a change.
 * Undefined before the first commit.
 */
export async function baseCommit(folder: string, revision: string): Promise<string | undefined> {
  const shallow = await isShallow(folder);
  const commit = await readObject(folder, `${revision}^{commit}`);
  if (!commit) {
    if (revision === "HEAD") return undefined;
    if (shallow) throw new InputError(`This shallow clone has no revision "${revision}". ${FETCH_ALL}`);
    throw new InputError(`Git knows no revision "${revision}". Check its spelling, or fetch it.`);
  }
  const { ok, output } = await runGit(folder, ["merge-base", commit.id, "HEAD", ...(await mergingCommits(folder))]);
  if (ok) return output.toString().trim();
  if (shallow) throw new InputError(`This shallow clone lacks the history back to "${revision}". ${FETCH_ALL}`);
  return commit.id;
}
