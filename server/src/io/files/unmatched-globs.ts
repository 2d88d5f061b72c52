import { readdirSync, type Dirent } from "node:fs";
import { join } from "node:path";
import { globOf, globTest } from "../configuration/globs";
import type { Configuration } from "../configuration/types";
import { breathe } from "../pace";

export interface UnmatchedGlob {
  readonly key: "include" | "exclude";
  readonly glob: string;
}

/** The part of a glob before its first wildcard. */
function folderOf(glob: string): string {
  return glob.replace(/[^/]*[*?[{].*/s, "");
}

/**
 * The globs that match nothing in the whole root, whichever part of it is checked. A folder that `enters` refuses is not
 * searched, and a glob that leads into one has the benefit of the doubt.
 */
export async function unmatchedGlobs(
  root: string,
  { include, exclude }: Configuration,
  enters: (folder: string) => Promise<boolean>,
): Promise<UnmatchedGlob[]> {
  let left = [
    ...include.map((entry) => ({ key: "include" as const, glob: globOf(entry) })),
    ...exclude.map((glob) => ({ key: "exclude" as const, glob })),
  ].map((entry) => ({ entry, matches: globTest([entry.glob]), start: join(root, folderOf(entry.glob), "/") }));

  const folders = [""];
  for (let folder; left.length > 0 && (folder = folders.shift()) !== undefined;) {
    for (const entry of entriesOf(join(root, folder))) {
      const path = folder === "" ? entry.name : `${folder}/${entry.name}`;
      left = left.filter(({ matches }) => !matches(path));
      if (!entry.isDirectory()) continue;
      if (await enters(join(root, path))) folders.push(path);
      else left = left.filter(({ start }) => !start.startsWith(join(root, path, "/")));
    }
    await breathe();
  }
  return left.map(({ entry }) => entry);
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
