import type { Docs, Listed, Source } from "./types";

const MAX_SAMPLED = 300;

/** The sources of some pages, evenly spread, so that a large site costs no more to learn from than a small one. */
export function sampleOf(docs: Docs, pages: readonly Listed[]): Source[] {
  const step = Math.ceil(pages.length / MAX_SAMPLED);
  const inOrder = pages.map(({ file }) => file).sort();
  return inOrder.filter((_file, index) => index % step === 0).map((file) => docs.get(file)!);
}
