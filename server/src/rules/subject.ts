// What a place is about, and whether a sentence there speaks of that.
import type { Page } from "../index/page";
import { isItem, textIn, type Place, type Stretch } from "../index/places";
import type { Reader } from "../passages/reader";
import { english, leadingTermOf, mentionsIn, namesMissingFrom, termsOf, without } from "../text";

/** In characters of source. */
const CLOSE_BY = 2000;
/** A date in the path or a version in the file's name, as blog posts and upgrade guides have. */
const DATED = /(?:^|\D)20\d\d[/-][01]\d[/-]|\d\.\d[^/]*$/;

/** All the pages are asked after each edit. */
const records = new WeakMap<Page, boolean>();
const outlines = new WeakMap<Page, ReadonlySet<string>>();

/** A dated page is a record of its time, which nobody keeps in step. */
export function isDated({ name }: Pick<Page, "name">): boolean {
  return DATED.test(name);
}

/** A dated page, or one of a kind that is: a post, a changelog, a proposal. */
export function isRecord(page: Page): boolean {
  if (!records.has(page)) records.set(page, isDated(page) || english.record.test(page.name));
  return records.get(page)!;
}

/** The term that starts the place's list item, unless the place is that start. */
export function entryTermOf(place: Place): string | undefined {
  const { page, index } = place;
  if (!isItem(place)) return undefined;
  let first = index;
  while (page.inOneBlock(first - 1, index)) first--;
  return first === index ? undefined : leadingTermOf(page.textAt(first));
}

/** The file's path less its extension, or its folder's path if it is the folder's index. */
export function routeOf({ name }: Page): string {
  return name.replace(/(?:\/(?:index|readme))?(?:\.\w+)+$/i, "");
}

/** The titles of its headings, in lower case. */
export function outlineOf(page: Page): ReadonlySet<string> {
  if (!outlines.has(page)) outlines.set(page, new Set(page.headings.map(({ title }) => title.toLowerCase())));
  return outlines.get(page)!;
}

export function titleOf(page: Page): string {
  return routeOf(page).replace(/^.*\//, "");
}

/** What the text at the place is about: the terms of its headings, its page's name and its list item. */
export function subjectAt(place: Place): Set<string> {
  const titles = place.page.headingsAt(place.index).map(({ title }) => title);
  return termsOf([titleOf(place.page), entryTermOf(place) ?? "", ...titles].join(" "));
}

/** True if `text` has a term that `otherText` lacks, and that term is its own subject and not the other's. */
export function namesOwnSubject(text: string, place: Place, otherText: string, otherPlace: Place): boolean {
  const own = new Set(without(subjectAt(place), subjectAt(otherPlace)));
  return without(termsOf(text), termsOf(otherText)).some((term) => own.has(term));
}

export function eitherNamesOwnSubject(a: Stretch, b: Stretch): boolean {
  const [textA, textB] = [textIn(a), textIn(b)];
  return namesOwnSubject(textA, a, textB, b) || namesOwnSubject(textB, b, textA, a);
}

/** The source of the stretch's section on either side of it. */
function sourceAround({ page, index, length }: Stretch, reader: Reader): string {
  const { source, sentences, sections } = reader.documentOf(page);
  const [{ start, section: at }, { end }] = [sentences[index]!, sentences[index + length - 1]!];
  const first = Math.max(sections[at]?.start ?? 0, start - CLOSE_BY);
  return `${source.slice(first, start)} ${source.slice(end, Math.min(sections[at]?.end ?? Infinity, end + CLOSE_BY))}`;
}

/** True if a name that only this stretch has comes again close by, as in the example that it explains. */
export function namesLocalThing(own: Stretch, other: Stretch, reader: Reader): boolean {
  const names = namesMissingFrom(textIn(other), textIn(own));
  if (names.length === 0) return false;
  const [here, there] = [sourceAround(own, reader), sourceAround(other, reader)];
  return names.some((name) => mentionsIn(here)(name) && !mentionsIn(there)(name));
}

/** Each has a name in the place of the other's, and one takes it from the text around it. */
export function explainOwnExamples(a: Stretch, b: Stretch, reader: Reader): boolean {
  const [textA, textB] = [textIn(a), textIn(b)];
  if (namesMissingFrom(textA, textB).length === 0 || namesMissingFrom(textB, textA).length === 0) return false;
  return namesLocalThing(a, b, reader) || namesLocalThing(b, a, reader);
}
