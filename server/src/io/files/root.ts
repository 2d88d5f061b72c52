import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { CONFIGURATION_FILE } from "../configuration/defaults";

/** The nearest of `folder` and its ancestors that has an entry called `name`. */
export function nearestWith(name: string, folder: string): string | undefined {
  if (existsSync(join(folder, name))) return folder;
  return dirname(folder) === folder ? undefined : nearestWith(name, dirname(folder));
}

/** The path from `folder` down to `path`, with forward slashes; undefined if it is not inside. */
export function pathInside(folder: string, path: string): string | undefined {
  const steps = relative(folder, path).split(sep);
  return steps[0] === ".." || isAbsolute(steps.join(sep)) ? undefined : steps.join("/");
}

/** True for the folder itself too, and false for the name of a buffer that has no file. */
export function isWithin(folder: string, path: string): boolean {
  return isAbsolute(path) && pathInside(folder, path) !== undefined;
}

/** The nearest folder with a configuration file, else the git root, else the path's own folder. */
export async function findRoot(path: string): Promise<string> {
  const absolute = resolve(path);
  const stats = await stat(absolute).catch(() => undefined);
  const folder = stats?.isDirectory() ? absolute : dirname(absolute);
  return nearestWith(CONFIGURATION_FILE, folder) ?? nearestWith(".git", folder) ?? folder;
}
