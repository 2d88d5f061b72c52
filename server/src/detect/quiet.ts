import { areContrasted } from "./contrasts";
import type { Kept } from "../rules/decisions";
import { pageNamesOf, statementsAt, type Passage } from "./passages";
import type { Place } from "./places";
import type { Siblings } from "./siblings";
import type { QuietReason } from "../rules/finding";

/** One sentence in this many places is a formula of the site, whatever it says. */
const BOILERPLATE_COPIES = 12;

export interface QuietRules {
  /** The lowest probability that makes a stock phrase. */
  readonly stock: number;
  readonly kept: Kept;
  readonly siblings: Siblings;
}

/** A reader sees only one of the options, such as tabs, and so meets the passage once. */
export function areAlternatives(places: readonly Place[]): boolean {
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

export function quietReasonOf(passage: Passage, { stock, kept, siblings }: QuietRules): QuietReason | undefined {
  const { groups, core, places } = passage;
  if (isKept(passage, kept)) return "kept";
  if (core.some(({ labelled }) => labelled)) return undefined;
  const [first, second] = core.filter((group) => group.stock < stock);
  if (!first) return "stock";
  if (!second && first.size >= BOILERPLATE_COPIES) return "boilerplate";
  if (areAlternatives(places)) return "alternatives";
  // A whole passage that two pages share is worth knowing of, even in a slot of their template.
  if (siblings.areInOnePage(places) || (!second && siblings.areInOneTemplate(places))) return "siblings";
  if (groups.length === 1 && places.slice(1).every((place) => areContrasted(places[0]!, place))) return "siblings";
  return undefined;
}
