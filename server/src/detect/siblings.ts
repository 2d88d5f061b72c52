import { posix } from "node:path";
import type { Section } from "../prose/types";
import { rememberedForPairs, type Steps } from "../collections";
import type { Page } from "./corpus";
import { sentenceAt, type Place } from "./places";
import { entryTermOf, sectionsAround, titleOf } from "./subject";
import { wordsOf } from "./words";

/** A heading that this many pages of a folder have is a slot of their template. */
const LEAST_TEMPLATE_PAGES = 4;
/** This many sections under one heading that all say a thing are entries of a catalogue, whatever their titles. */
const LEAST_CATALOGUE_ENTRIES = 4;
/** Code, not words: `--flag`, `name()`, `snake_case`, `a.b`, `camelCase`, `<tag>` or one word in lower case. */
const NAME = /^[-$@.<:]|\w\(|\w[_.]\p{L}|^\p{Ll}+\p{Lu}|^\p{Lu}\p{Ll}+\p{Lu}\S*$|^[\p{Ll}\d-]+$/u;
const CODE_HEADING = /^[#= ]*`[^\n]*`[^\p{L}\n]*(?:[{\r\n]|$)/u;
const LONGEST_HEADING = 200;

const isNamed = rememberedForPairs(
  ({ title, start }: Section, { text }: Page) =>
    NAME.test(title) || CODE_HEADING.test(text.source.slice(start, start + LONGEST_HEADING)),
);

/** The function, option or the like that the place describes, if a heading or the file is named after one. */
function entryAt(place: Place): string | undefined {
  const { page } = place;
  const title = sectionsAround(place).find((section) => isNamed(section, page))?.title;
  const name = title?.replace(/(?<=.)\(.*/, "") ?? (/\p{Ll}\p{Lu}/u.test(titleOf(page)) ? titleOf(page) : undefined);
  return name && wordsOf(name.toLowerCase()).join(".").split(".").at(-1);
}

/** True if each place describes a named thing, and not the same one. */
export function describeDifferentEntries(a: Place, b: Place): boolean {
  const [one, other] = [entryAt(a), entryAt(b)];
  return one !== undefined && other !== undefined && one !== other;
}

function areItemsOfOneList(places: readonly Place[]): boolean {
  const sentences = places.map(sentenceAt);
  if (sentences.some(({ section }) => section !== sentences[0]!.section)) return false;
  if (sentences.every(({ container }) => container === "cell")) return true;
  const terms = new Set(places.map(entryTermOf));
  return !terms.has(undefined) && terms.size === places.length;
}

/** Sections side by side that each describe one thing, such as options or functions. */
function areEntriesOfOnePage(places: readonly Place[]): boolean {
  const paths = places.map((place) => sectionsAround(place).reverse());
  if (new Set(paths.map((path) => path.at(-1))).size < paths.length) return false;
  if (paths.some(({ length }) => length === 0)) return false;
  const slots = new Set(paths.map((path) => path.at(-1).title));
  if (slots.size === 1) return new Set(paths.map((path) => path.at(-1).parent)).size === paths.length;

  const shared = paths[0]!.findIndex((section, depth) => paths.some((path) => path[depth] !== section));
  const entries = paths.map((path) => path.slice(shared).find((section) => isNamed(section, places[0]!.page)));
  if (shared >= 0 && !entries.includes(undefined)) return true;
  return paths.length >= LEAST_CATALOGUE_ENTRIES && new Set(paths.map((path) => path.at(-1).level)).size === 1;
}

/** Tells, from structure alone, whether places are the matching slots of sibling entries. */
export class Siblings {
  private readonly pagesWithSlot = new Map<string, number>();

  static *of(pages: Iterable<Page>): Steps<Siblings> {
    const siblings = new Siblings();
    for (const page of pages) {
      for (const slot of new Set(page.text.sections.map((section) => slotOf(page, section)))) {
        siblings.pagesWithSlot.set(slot, (siblings.pagesWithSlot.get(slot) ?? 0) + 1);
      }
      yield;
    }
    return siblings;
  }

  /** The entries are sections, list items or table rows of one page. */
  areInOnePage(places: readonly Place[]): boolean {
    if (places.some(({ page }) => page !== places[0]!.page)) return false;
    return areItemsOfOneList(places) || areEntriesOfOnePage(places);
  }

  /** The entries are pages of one folder that follow a template, and the places are under the same heading of it. */
  areInOneTemplate(places: readonly Place[]): boolean {
    const slots = new Set(places.map((place) => slotOf(place.page, sectionsAround(place)[0])));
    return (
      slots.size === 1 &&
      (this.pagesWithSlot.get([...slots][0]!) ?? 0) >= LEAST_TEMPLATE_PAGES &&
      places.some(({ page }) => page !== places[0]!.page)
    );
  }
}

function slotOf({ name }: Page, section: Section | undefined): string {
  return section ? `${posix.dirname(name)}\n${section.title.toLowerCase()}` : "";
}
