import { existsSync, realpathSync } from "node:fs";
import { stat } from "node:fs/promises";
import { dirname, join, parse, resolve } from "node:path";
import { append, groupBy } from "../collections";
import { InputError, messageOf } from "../errors";
import { CONFIGURATION_FILE } from "../io/configuration";
import { findRoot } from "../io/files";
import { STORE_FOLDER } from "../io/stored";
import { isWithin, pathInside } from "../paths";

/** Paths that are checked against each other. */
export interface Target {
  readonly root: string;
  readonly paths: readonly string[];
  readonly nestedRoots: readonly string[];
}

export async function isFolder(path: string): Promise<boolean> {
  try {
    return (await stat(path)).isDirectory();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const isMissing = code === "ENOENT" || code === "ENOTDIR";
    throw new InputError(
      isMissing ? `There is no file or folder ${path}.` : `Cannot read ${path}: ${messageOf(error)}`,
    );
  }
}

/** The name that a walk of the root gives the path: with no link, and in the disk's letter case. None if it leads outside. */
export function ownNameOf(root: string, path: string): string | undefined {
  const inside = pathInside(realpathSync.native(root), realpathSync.native(path));
  return inside === undefined ? undefined : join(root, inside);
}

function isMarked(root: string): boolean {
  return [CONFIGURATION_FILE, ".git", STORE_FOLDER].some((name) => existsSync(join(root, name)));
}

function commonFolder(a: string, b: string): string {
  return isWithin(a, b) ? a : commonFolder(dirname(a), b);
}

/** Sorts paths by root. Those that belong to no project share one, since whoever names two folders means both. */
export async function targetsOf(paths: readonly string[]): Promise<Target[]> {
  const found = [];
  for (const path of paths) found.push({ path: resolve(path), root: await findRoot(path) });

  const pathsByRoot = new Map<string, string[]>();
  for (const together of groupBy(found, ({ root }) => (isMarked(root) ? root : parse(root).root)).values()) {
    const root = together.map(({ root }) => root).reduce(commonFolder);
    for (const { path } of together) append(pathsByRoot, root, path);
  }
  const roots = [...pathsByRoot.keys()].sort();
  return roots.map((root) => ({
    root,
    paths: [...new Set(pathsByRoot.get(root))].sort(),
    nestedRoots: roots.filter((other) => other !== root && isWithin(root, other)),
  }));
}
