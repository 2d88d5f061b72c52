import { editionsOf, type Edition } from "../../site";
import type { Configuration } from "../configuration/types";
import { SITE_FILES } from "../siteFiles";
import type { DocsFinder, Listing } from "./finder";
import { pathInside } from "./root";
import type { UnmatchedGlob } from "./unmatched-globs";

export type { Edition };

/** What a check leaves out, that the writer might think it covers. */
export interface Coverage {
  /** The files that look like docs and are in no format that is read: the commonest kind first. */
  readonly notRead: readonly { readonly kind: string; readonly files: number }[];
  readonly unmatchedGlobs: readonly UnmatchedGlob[];
  /** The versions and translations that were found, each of which is compared only with itself. */
  readonly keptApart: readonly Edition[];
}

export const FULL_COVERAGE: Coverage = { notRead: [], unmatchedGlobs: [], keptApart: [] };

function countsOf(counts: Iterable<readonly [string, number]>): Coverage["notRead"] {
  const totals = new Map<string, number>();
  for (const [kind, files] of counts) totals.set(kind, (totals.get(kind) ?? 0) + files);
  return Array.from(totals, ([kind, files]) => ({ kind, files })).sort(
    (a, b) => b.files - a.files || (a.kind < b.kind ? -1 : 1),
  );
}

export async function coverageOf(
  root: string,
  configuration: Configuration,
  finder: DocsFinder,
  { files, otherFormats }: Listing,
): Promise<Coverage> {
  const names = files.map((file) => pathInside(root, file)!);
  return {
    notRead: countsOf(otherFormats),
    unmatchedGlobs: await finder.unmatchedGlobs(),
    keptApart: configuration.separate ? [] : editionsOf(root, names, SITE_FILES),
  };
}

/** Of several roots. */
export function joinCoverage(all: readonly Coverage[]): Coverage {
  return {
    notRead: countsOf(all.flatMap(({ notRead }) => notRead.map(({ kind, files }) => [kind, files] as const))),
    unmatchedGlobs: all.flatMap(({ unmatchedGlobs }) => unmatchedGlobs),
    keptApart: all.flatMap(({ keptApart }) => keptApart),
  };
}
