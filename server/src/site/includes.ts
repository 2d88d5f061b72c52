import { basename, dirname, join, sep } from "node:path";
import type { Files, Listed } from "./types";

/** A start that stands for some folder of the site. */
const BASE = /^(?:[@~.]*\/|@site\/|\{[^}]*\}\/?)+/;
/** Too many files have these names to tell one by its name alone. */
const COMMON_NAME = /^(?:_?index|readme)\./i;

export function isIncludedBy(includer: Listed, file: string, files: Files): boolean {
  const namesFile = (path: string): boolean => {
    // The path is from the including file, or from a folder that the site's settings name.
    const [beside, tail] = [join(dirname(includer.file), path), path.replace(BASE, "")];
    if (beside === file) return true;
    return file.replaceAll(sep, "/").endsWith(`/${tail}`) && !COMMON_NAME.test(tail) && !files.exists(beside);
  };
  return includer.file !== file && includer.includes.some((path) => path.endsWith(basename(file)) && namesFile(path));
}
