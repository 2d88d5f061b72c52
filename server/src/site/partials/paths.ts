import { dirname, join } from "node:path";
import { pathFrom } from "../paths";
import type { Files, Page } from "../types";

/** The nearest of these files, in the folder or above it, within the repository. */
export function nearestFile(files: Files, folder: string, ...names: string[]): string | undefined {
  const found = names.map((name) => join(folder, name)).find((path) => files.exists(path));
  const isTop = files.exists(join(folder, ".git")) || folder === dirname(folder);
  return found ?? (isTop ? undefined : nearestFile(files, dirname(folder), ...names));
}

/** Starts with a dot, as an import must. */
export function pathFromPage(page: Page, file: string): string {
  return pathFrom(dirname(page.file), file).replace(/^(?!\.\.\/)/, "./");
}
