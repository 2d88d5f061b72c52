import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { CONFIGURATION_FILE } from "../configuration/defaults";

export { isWithin, pathInside } from "../../paths";

/** The nearest of `folder` and its ancestors that has an entry called `name`. */
export function nearestWith(name: string, folder: string): string | undefined {
  if (existsSync(join(folder, name))) return folder;
  return dirname(folder) === folder ? undefined : nearestWith(name, dirname(folder));
}

/** The nearest folder with a configuration file, else the git root, else the path's own folder. */
export async function findRoot(path: string): Promise<string> {
  const absolute = resolve(path);
  const stats = await stat(absolute).catch(() => undefined);
  const folder = stats?.isDirectory() ? absolute : dirname(absolute);
  return nearestWith(CONFIGURATION_FILE, folder) ?? nearestWith(".git", folder) ?? folder;
}
