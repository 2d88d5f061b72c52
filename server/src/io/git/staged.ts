// What git's index knows of the files on disk, which spares reading them.
import type { BigIntStats } from "node:fs";
import { join, resolve } from "node:path";
import { statsOf } from "../files/stamp";
import { gitFoldersOf } from "./folder";
import { runGit } from "./process";

const ENTRY = /\d+ (\w+) 0\t([^\0]+)\0 +ctime: (\d+):(\d+)\n +mtime: (\d+):(\d+)\n(?:.*\n){2} +size: (\d+)/g;
const SECOND = 10n ** 9n;

/** A file that the index holds under the wanted id, with its present size and time. */
export interface Staged {
  readonly file: string;
  /** Git itself would not read it either. Otherwise it may have changed within one tick, or had its time set back. */
  readonly isSure: boolean;
}

/** Some builds of git record whole seconds. */
function isAt(time: bigint, seconds: string, nanoseconds: string): boolean {
  return time / SECOND === BigInt(seconds) && (nanoseconds === "0" || time % SECOND === BigInt(nanoseconds));
}

/** What git records as a file's `ctime`. */
function ctimeOf({ birthtimeNs, ctimeNs }: BigIntStats): bigint {
  return process.platform === "win32" ? birthtimeNs : ctimeNs;
}

export async function stagedAmong(folder: string, ids: ReadonlyMap<string, string>): Promise<Staged[]> {
  const written = statsOf(join((await gitFoldersOf(folder)).own, "index"))?.mtimeNs ?? 0n;
  const { output } = await runGit(folder, ["ls-files", "-z", "--stage", "--debug"]);
  const staged: Staged[] = [];
  for (const [, id, name, created, createdPart, changed, changedPart, size] of output.toString().matchAll(ENTRY)) {
    const file = resolve(folder, name!);
    const stats = ids.get(file) === id ? statsOf(file) : undefined;
    if (stats?.size !== BigInt(size!) || !isAt(stats.mtimeNs, changed!, changedPart!)) continue;
    staged.push({
      file,
      isSure: stats.ctimeNs / SECOND < written / SECOND && isAt(ctimeOf(stats), created!, createdPart!),
    });
  }
  return staged;
}
