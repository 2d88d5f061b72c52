// Whether two places hold for different things, so that a value may rightly differ between them.
import type { Heading, Page } from "../index/page";
import type { Place } from "../index/places";
import type { Sentence } from "../prose";
import { english, isCommonWord, piecesOf, termsOf, tokensOf, without } from "../text";
import { isRecord, titleOf } from "./subject";

/** Where a sentence, a cell or a sample stands. */
export interface Setting {
  readonly page: Page;
  /** The innermost first. */
  readonly headings: readonly Heading[];
  readonly alternative?: Sentence["alternative"];
  /** The sentence that leads in to its list, table or sample, or "". */
  readonly leadIn: string;
}

/** How many items of a list are passed on the way to its lead-in. It is as far as a link may look. */
const MAX_ITEMS = 4;
const ROOT_README = /^readme\.\w+$/i;

/** For what stands before `index`, or is the list item there. */
export function leadInBefore(page: Page, index: number): string {
  for (let at = index - 1; at >= Math.max(0, index - MAX_ITEMS); at--) {
    if (page.textAt(at).endsWith(":")) return page.textAt(at);
    if (page.containerAt(at) === "paragraph") break;
  }
  return "";
}

export function settingAt({ page, index }: Place): Setting {
  const leadIn = leadInBefore(page, index);
  return { page, headings: page.headingsAt(index), alternative: page.alternativeAt(index), leadIn };
}

function wordsLike(pattern: RegExp, { page, headings, leadIn }: Setting): string {
  const words = [
    page.name.replace(/(?<=\d)_(?=\d)/g, ".").replace(/[_/]/g, " "),
    leadIn,
    ...headings.map(({ title }) => title),
  ].join(" \n ");
  return [...new Set(words.toLowerCase().match(pattern))].sort().join(" ");
}

function titlesOf({ page, headings }: Setting): string[] {
  return [titleOf(page), ...headings.map(({ title }) => title)];
}

/** A heading names a product or the like, which neither the statement nor the other place does. */
function hasOwnName({ page, headings }: Setting, other: Setting, said: ReadonlySet<string>): boolean {
  const known = termsOf(titlesOf(other).join(" "));
  // The title of the root's README names what all the pages are about.
  const own = headings.filter(({ level }) => level > 1 || !ROOT_README.test(page.name));
  return tokensOf(own.map(({ title }) => title).join(" ")).some(
    (token) =>
      /^\p{Lu}\p{L}{2}/u.test(token.text) &&
      !isCommonWord(token) &&
      [...termsOf(token.text)].some((term) => !said.has(term) && !known.has(term)),
  );
}

/** It counts whole words, since one such as "E101" or "setName" has several terms. */
function hasOneWordMore(title: string, other: string): boolean {
  const wordsIn = (text: string): Set<string> => new Set(piecesOf(text).flatMap((word) => [...termsOf(word)][0] ?? []));
  return without(wordsIn(title), wordsIn(other)).length === 1;
}

/**
 * Titles of one pattern: "Leave policy in Canada" and "Leave policy in Spain", or "Small runners" and "Large runners"
 * over a statement that names no runner.
 */
function areOfOneKind(a: string, b: string, said: ReadonlySet<string>): boolean {
  const [one, other] = [termsOf(a), termsOf(b)];
  const [ownA, ownB, last] = [without(one, other), without(other, one), [...one].at(-1)!];
  const shared = without(one, new Set(ownA));
  if (shared.length > 1 && hasOneWordMore(a, b) && hasOneWordMore(b, a) && without(shared, said).length > 0)
    return true;
  if (ownA.length === 0 || ownB.length === 0) return false;
  return last === [...other].at(-1) && !said.has(last);
}

/** Pages whose paths differ in the name of one folder, such as those of two plugins. */
function areNamesakes(a: Page, b: Page): boolean {
  const [one, other] = [a.name.split("/"), b.name.split("/")];
  const differing = one.filter((part, at) => part !== other[at]);
  return one.length === other.length && differing.length === 1 && one.at(-1) === other.at(-1);
}

/** `said` has the terms of the statement. */
export function areSetApart(a: Setting, b: Setting, said: ReadonlySet<string>): boolean {
  if (isRecord(a.page) || isRecord(b.page)) return true;
  if (a.page === b.page && a.alternative && b.alternative && a.alternative.option !== b.alternative.option) return true;
  if (wordsLike(english.variant, a) !== wordsLike(english.variant, b)) return true;
  const [one, other] = [wordsLike(english.environment, a), wordsLike(english.environment, b)];
  if (one && other && one !== other) return true;

  if (areNamesakes(a.page, b.page) || (hasOwnName(a, b, said) && hasOwnName(b, a, said))) return true;

  const [titlesA, titlesB] = [titlesOf(a), titlesOf(b)];
  const [ownA, ownB] = [without(titlesA, new Set(titlesB)), without(titlesB, new Set(titlesA))];
  if ([...ownA, ...ownB].some((title) => english.variantTitle.test(title))) return true;
  const parent = a.page === b.page ? a.headings.find((heading) => b.headings.includes(heading)) : undefined;
  if (parent && ownA.length > 0 && ownB.length > 0 && english.variants.test(parent.title)) return true;
  return ownA.some((title) => ownB.some((otherTitle) => areOfOneKind(title, otherTitle, said)));
}
