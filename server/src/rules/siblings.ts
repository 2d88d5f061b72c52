// Tells, from structure alone, whether places are the matching slots of entries that are meant to be alike.
import type { Page } from "../index/page";
import type { Place } from "../index/places";
import type { Reader } from "../passages/reader";
import { wordsOf } from "../text";
import { entryTermOf } from "./subject";

/** A heading that this many pages of a folder have is a slot of their template. */
const MIN_TEMPLATE_PAGES = 4;
/** This many sections under one heading that all say a thing are entries of a catalogue, whatever their titles. */
const MIN_CATALOGUE_ENTRIES = 4;

/** How the places lie within the page then rests on all of it. */
function shareOnePage(places: readonly Place[], reader: Reader): boolean {
  const { page } = places[0]!;
  if (places.some((place) => place.page !== page)) return false;
  reader.dependOn(page);
  return true;
}

/** A reader sees only one of the options, such as tabs, and so meets the passage once. */
export function areAlternatives(places: readonly Place[]): boolean {
  const options = new Set<number>();
  const first = places[0]!;
  for (const { page, index } of places) {
    const alternative = page.alternativeAt(index);
    if (!alternative || page !== first.page || alternative.set !== page.alternativeAt(first.index)!.set) return false;
    options.add(alternative.option);
  }
  return options.size === places.length;
}

/** The function, option or the like that the place describes, if a heading is named after one. */
function entryAt({ page, index }: Place): string | undefined {
  const title = page.headingsAt(index).find(({ isCode }) => isCode)?.title;
  return (
    title &&
    wordsOf(title.replace(/(?<=.)\(.*/, "").toLowerCase())
      .join(".")
      .split(".")
      .at(-1)
  );
}

/** True if each place describes a named thing, and none of the others the same one as the first. */
export function describeDifferentEntries([first, ...others]: readonly Place[]): boolean {
  const own = entryAt(first!);
  return own !== undefined && others.every((place) => (entryAt(place) ?? own) !== own);
}

function areItemsOfOneList(places: readonly Place[]): boolean {
  if (new Set(places.map(({ page, index }) => page.headingsAt(index)[0])).size > 1) return false;
  if (places.every(({ page, index }) => page.containerAt(index) === "cell")) return true;
  const terms = new Set(places.map(entryTermOf));
  return !terms.has(undefined) && terms.size === places.length;
}

/** Sections side by side that each describe one thing, such as options or functions. */
function areSectionsOfOneKind(places: readonly Place[]): boolean {
  const paths = places.map(({ page, index }) => page.headingsAt(index).reverse());
  if (new Set(paths.map((path) => path.at(-1))).size < paths.length) return false;
  if (paths.some(({ length }) => length === 0)) return false;
  const slots = new Set(paths.map((path) => path.at(-1)!.title));
  if (slots.size === 1) return new Set(paths.map((path) => path.at(-1)!.parent)).size === paths.length;

  const shared = paths[0]!.findIndex((heading, depth) => paths.some((path) => path[depth] !== heading));
  if (shared >= 0 && paths.every((path) => path.slice(shared).some(({ isCode }) => isCode))) return true;
  return paths.length >= MIN_CATALOGUE_ENTRIES && new Set(paths.map((path) => path.at(-1)!.level)).size === 1;
}

/** The entries are sections, list items or table rows of one page. */
export function areEntriesOfOnePage(places: readonly Place[], reader: Reader): boolean {
  return shareOnePage(places, reader) && (areItemsOfOneList(places) || areSectionsOfOneKind(places));
}

export function isSlot(page: Page, title: string, reader: Reader): boolean {
  return reader.pagesWithHeading(page, title) >= MIN_TEMPLATE_PAGES;
}

/** The entries are pages of one folder that follow a template, and the places are under the same heading of it. */
export function areInOneTemplate(places: readonly Place[], reader: Reader): boolean {
  const slotAt = ({ page, index }: Place): string | undefined => page.headingsAt(index)[0]?.title.toLowerCase();
  const [{ page }, slot] = [places[0]!, slotAt(places[0]!)];
  return (
    slot !== undefined &&
    places.some((place) => place.page !== page) &&
    places.every((place) => place.page.folder === page.folder && slotAt(place) === slot) &&
    isSlot(page, slot, reader)
  );
}
