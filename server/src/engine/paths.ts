import { dirname, isAbsolute, relative, sep } from "node:path";
import { pathInside } from "../paths";

/** The path from the folder, with forward slashes. A buffer with no file keeps its name. */
export function nameFrom(folder: string, file: string): string {
  return isAbsolute(file) ? (pathInside(folder, file) ?? relative(folder, file).split(sep).join("/")) : file;
}

/** True for one of the paths itself too. */
export function liesUnderAny(file: string, paths: ReadonlySet<string>): boolean {
  for (let path = file; !paths.has(path); path = dirname(path)) if (path === dirname(path)) return false;
  return true;
}
