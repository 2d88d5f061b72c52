import type { Kept } from "./decisions";
import { pageNamesOf, statementsAt, type Passage } from "./passages";

/** One sentence in this many places is a formula of the site, whatever it says. */
const BOILERPLATE_COPIES = 12;

export interface QuietRules {
  /** The lowest probability that makes a stock phrase. */
  readonly stock: number;
  readonly kept: Kept;
}

function isFormula({ core }: Passage, stockThreshold: number): boolean {
  const [first, second] = core.filter(({ stock }) => stock < stockThreshold);
  return !first || (!second && first.size >= BOILERPLATE_COPIES);
}

/** A reader sees only one of the options, such as tabs, and so meets the passage once. */
function isOncePerAlternative({ places }: Passage): boolean {
  const options = new Set<number>();
  const { page: firstPage, index: firstIndex } = places[0]!;
  for (const { page, index } of places) {
    const { alternative } = page.text.sentences[index]!;
    if (!alternative || page !== firstPage) return false;
    if (alternative.set !== page.text.sentences[firstIndex]!.alternative!.set) return false;
    options.add(alternative.option);
  }
  return options.size === places.length;
}

function isKept(passage: Passage, kept: Kept): boolean {
  const identities = passage.places.flatMap((place) => statementsAt(place, passage).map(({ identity }) => identity));
  return kept.hasSentences(identities) || kept.hasPages(pageNamesOf(passage));
}

export function isQuiet(passage: Passage, { stock, kept }: QuietRules): boolean {
  if (isKept(passage, kept)) return true;
  if (passage.core.some(({ labelled }) => labelled)) return false;
  return isFormula(passage, stock) || isOncePerAlternative(passage);
}
