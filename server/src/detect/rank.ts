import type { Steps } from "./collections";
import { compareText } from "./content";
import { pageNamesOf, wordsIn, type Passage } from "./passages";
import type { Finding } from "./types";

export interface Reported {
  readonly finding: Finding;
  readonly passage: Passage;
}

/**
 * Passages across files come first, those of the two files that share most together. Then come passages within a file,
 * sentences across files and sentences within a file, each by length. Quiet findings follow in the same order.
 */
export function* rank(reported: readonly Reported[]): Steps<Finding[]> {
  const filePairs = new Map<string, { readonly names: string; words: number }>();
  const entries = [];
  for (const { finding, passage } of reported) {
    const [first, second] = pageNamesOf(passage);
    const tier = (finding.quiet ? 4 : 0) + (passage.core.length > 1 ? 0 : 2) + (second === undefined ? 1 : 0);
    const names = tier === 0 ? `${first}\n${second}` : "";
    const filePair = filePairs.get(names) ?? { names, words: 0 };
    const words = wordsIn(passage.groups);
    filePair.words += words;
    filePairs.set(names, filePair);
    entries.push({ finding, tier, filePair, words });
    yield;
  }
  entries.sort(
    (a, b) =>
      a.tier - b.tier ||
      b.filePair.words - a.filePair.words ||
      compareText(a.filePair.names, b.filePair.names) ||
      b.words - a.words ||
      compareText(a.finding.id, b.finding.id),
  );
  return entries.map(({ finding }) => finding);
}
