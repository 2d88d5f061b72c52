import { includedPathsIn } from "../prose";
import type { Docs, Listed, Source } from "./types";

const MAX_SAMPLED = 300;

/** Docs whose sources are all at hand. */
export function docsOf(sources: Iterable<Source>): Docs {
  const byFile = new Map(Array.from(sources, (page) => [page.file, page]));
  const listed = Array.from(byFile.values(), (page) => ({ ...page, includes: includedPathsIn(page.source) }));
  return { get: (file) => byFile.get(file), list: () => listed };
}

/** The sources of some pages, evenly spread, so that a large site costs no more to learn from than a small one. */
export function sampleOf(docs: Docs, pages: readonly Listed[]): Source[] {
  const step = Math.ceil(pages.length / MAX_SAMPLED);
  const inOrder = pages.map(({ file }) => file).sort();
  return inOrder.filter((_file, index) => index % step === 0).map((file) => docs.get(file)!);
}
