import { isAbsolute, relative, sep } from "node:path";

const STEP_TO_RESOLVE = /(?:^|[\\/])\.{0,2}(?:[\\/]|$)/;

/** The path from `folder` down to `path`, with forward slashes; undefined if it is not inside. */
export function pathInside(folder: string, path: string): string | undefined {
  // A walk asks this of every file, and `relative` costs as much as the `stat` does.
  const rest = path[folder.length] === sep && path.startsWith(folder) ? path.slice(folder.length + 1) : "";
  if (!STEP_TO_RESOLVE.test(rest)) return rest.replaceAll(sep, "/");
  const steps = relative(folder, path).split(sep);
  return steps[0] === ".." || isAbsolute(steps.join(sep)) ? undefined : steps.join("/");
}

/** True for the folder itself too, and false for the name of a buffer that has no file. */
export function isWithin(folder: string, path: string): boolean {
  return isAbsolute(path) && pathInside(folder, path) !== undefined;
}
