import type { Reader } from "../passages/reader";
import type { Passage } from "../passages/repeats";
import type { QuietReason } from "./finding";
import { identitiesIn } from "./rule";
import { areAlternatives, areContrasted, areEntriesOfOnePage, areInOneTemplate } from "./siblings";

/** One sentence in this many places is a formula of the site, whatever it says. */
const BOILERPLATE_COPIES = 12;

function isKept({ places, groups }: Passage, { criteria: { kept } }: Reader): boolean {
  if (kept.hasPages([...new Set(places.map(({ page }) => page.name))])) return true;
  return (
    kept.hasRepetitions &&
    kept.hasSentences(places.flatMap((place) => identitiesIn({ ...place, length: groups.length })))
  );
}

/** Why a repetition is not shown, if it is not. Generated pages and the baseline come later, in `report/`. */
export function quietReasonOf(passage: Passage, reader: Reader): QuietReason | undefined {
  const { groups, core, places } = passage;
  if (isKept(passage, reader)) return "kept";
  if (core.some(({ labelled }) => labelled)) return undefined;
  const [first, second] = core.filter(({ isStock }) => !isStock);
  if (!first) return "stock";
  if (!second && first.copies >= BOILERPLATE_COPIES) return "boilerplate";
  if (areAlternatives(places)) return "alternatives";
  // A whole passage that two pages share is worth knowing of, even in a slot of their template.
  if (areEntriesOfOnePage(places, reader) || (!second && areInOneTemplate(places, reader))) return "siblings";
  if (groups.length === 1 && places.slice(1).every((place) => areContrasted(places[0]!, place))) return "siblings";
  return undefined;
}
