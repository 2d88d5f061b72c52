// A check must not pass for what it has not read.
import type { Analysis, Workspace } from "../engine/types";
import { DocsFinder, LEFT_OUT, notReadPhrase, type Coverage } from "../io/files";
import { isFolder } from "./roots";

type Skipped = Analysis["skipped"];

const BY_CHOICE = new Set<string>(Object.values(LEFT_OUT).filter((reason) => reason !== LEFT_OUT.format));

/** Those of the named files and folders that are left out, with the reasons. */
export async function leftOutAmong(paths: readonly string[], { root, configuration }: Workspace): Promise<Skipped> {
  const finder = new DocsFinder(root, configuration);
  const skipped: Skipped[number][] = [];
  for (const file of paths) {
    const leftOut = await finder.whyNot(file, await isFolder(file));
    if (leftOut) skipped.push({ file, reason: LEFT_OUT[leftOut] });
  }
  return skipped;
}

/** What to say if nothing that was named could be read. A hook may name files that are all left out on purpose. */
export function refusalOf(
  named: readonly string[],
  folders: readonly string[],
  files: number,
  skipped: Skipped,
  coverage: Coverage,
): string | undefined {
  const failures = skipped.filter(({ reason }) => !BY_CHOICE.has(reason));
  const isAllSkipped = folders.length === 0 && skipped.length >= named.length;
  if (failures.length > 0 && (files === 0 || isAllSkipped)) return "Nothing was checked: no file could be read.";
  if (files > 0 || folders.length === 0) return undefined;
  const notRead = notReadPhrase(coverage);
  const globs = coverage.unmatchedGlobs
    .filter(({ key }) => key === "include")
    .map(({ glob }) => ` ${JSON.stringify(glob)} in "include" matches nothing.`);
  return `There are no docs in ${folders.join(", ")}, or all are excluded.${notRead && ` Not read: ${notRead}.`}${globs.join("")}`;
}
