import { includedPathsIn } from "../../server/src/prose";
import type { Docs, Source } from "../../server/src/site/types";

/** Docs whose sources are all at hand. */
export function docsOf(sources: Iterable<Source>): Docs {
  const byFile = new Map(Array.from(sources, (page) => [page.file, page]));
  const listed = Array.from(byFile.values(), (page) => ({ ...page, includes: includedPathsIn(page.source) }));
  return { get: (file) => byFile.get(file), list: () => listed };
}
