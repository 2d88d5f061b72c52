import { textIn, type Stretch } from "../index/places";
import type { Reader } from "../passages/reader";
import type { QuietReason } from "./finding";
import { identitiesIn } from "./rule";
import { areAlternatives, areEntriesOfOnePage, areInOneTemplate } from "./siblings";

/** One sentence in this many places is a formula of the site. */
const BOILERPLATE_COPIES = 12;

function isKept(places: readonly Stretch[], { criteria: { kept } }: Reader): boolean {
  if (kept.hasPages([...new Set(places.map(({ page }) => page.name))])) return true;
  return kept.hasRepetitions && kept.hasSentences(places.flatMap(identitiesIn));
}

/**
 * Why a repetition is not shown, if it is not. The ranker decides, and the rest only names the plainest cause.
 * It reads only English, so in another language any such cause is enough. Generated pages and the baseline come later, in `report/`.
 */
export function quietReasonOf(
  places: readonly Stretch[],
  { worth, isStock, labelled }: { readonly worth: number; readonly isStock: boolean; readonly labelled: boolean },
  minWorth: number,
  reader: Reader,
): QuietReason | undefined {
  if (isKept(places, reader)) return "kept";
  if (labelled) return undefined;
  if (areAlternatives(places)) return "alternatives";
  const [{ page, index, length }, { model }] = [places[0]!, reader.corpus];
  const isRanked = !model.isForeign(textIn({ page, index, length: Math.min(length, 2) }));
  if (isRanked && worth >= minWorth) return undefined;
  if (isStock) return "stock";
  if (places.length >= BOILERPLATE_COPIES) return "boilerplate";
  if (areEntriesOfOnePage(places, reader) || areInOneTemplate(places, reader)) return "siblings";
  return isRanked ? "minor" : undefined;
}
