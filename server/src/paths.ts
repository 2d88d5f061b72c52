import { isAbsolute, relative, sep } from "node:path";

/** The path from `folder` down to `path`, with forward slashes; undefined if it is not inside. */
export function pathInside(folder: string, path: string): string | undefined {
  const steps = relative(folder, path).split(sep);
  return steps[0] === ".." || isAbsolute(steps.join(sep)) ? undefined : steps.join("/");
}

/** True for the folder itself too, and false for the name of a buffer that has no file. */
export function isWithin(folder: string, path: string): boolean {
  return isAbsolute(path) && pathInside(folder, path) !== undefined;
}
