// Two values for one key, whatever the wording: an option's default, a tool's minimum version, a named limit.
import { append, groupBy } from "../../collections";
import { compareText } from "../../content";
import type { KeyedFact } from "../../index/facts";
import type { Page } from "../../index/page";
import { NONE } from "../../index/table";
import type { Reader } from "../../passages/reader";
import { english, ownTermsOf, termsOf, valuesDisagree, without } from "../../text";
import { occurrenceInSource, occurrenceWithSpot, type Draft, type DraftOccurrence } from "../rule";
import { isSlot } from "../siblings";
import { titleOf } from "../subject";
import { inEachZone, livingPages, reaching } from "./draft";
import { areSetApart, leadInBefore, type Setting } from "../setting";

interface Fact extends KeyedFact, Setting {
  /** The words of its name, or else its `terms`. */
  readonly words: readonly string[];
  readonly key: string;
}

/** A name that more entries than this define is a common one, which each means in its own way. */
const MAX_ENTRIES = 2;
/** More facts than this for one key are not compared, which keeps a made-up page linear. */
const MAX_FACTS = 24;
/** A description may have this many words besides those of the name that it stands for. */
const MAX_FURTHER_WORDS = 2;
const IN_CAPITALS = /^(?:docs?\/|\.github\/)?[A-Z_-]+\.\w+$/;

const known = new WeakMap<Page, readonly Fact[]>();

function wordsOfName(name: string): string[] {
  const spaced = name.replace(/(?<=\p{Ll})(?=\p{Lu})|[_.-]/gu, " ");
  return name.includes(" ") ? ownTermsOf(spaced) : [...termsOf(spaced.replace(/ js$/i, ""))].sort();
}

function factsOf(page: Page): readonly Fact[] {
  let facts = known.get(page);
  if (facts) return facts;
  facts = page.keyedFacts.map((fact) => {
    const words = fact.name === undefined ? fact.terms : wordsOfName(fact.name);
    const [headings, leadIn] = [page.headingsOf(fact.section), leadInBefore(page, fact.index)];
    const isCode = fact.name !== undefined && !fact.name.includes(" ") && fact.attribute !== "version";
    const name = isCode ? fact.name.replace(/[\W_]/g, "").toLowerCase() : words.join(" ");
    return { ...fact, page, headings, leadIn, words, key: `${fact.attribute} ${name}` };
  });
  known.set(page, facts);
  return facts;
}

/** The version is one that the project as a whole needs, and not just one of its features. */
function isOfProject({ page, headings, terms }: Fact): boolean {
  const titles = [titleOf(page), ...headings.map(({ title }) => title)];
  if (without(terms, termsOf(titles.join(" "))).length > 0) return false;
  return IN_CAPITALS.test(page.name) || titles.slice(0, 2).some((title) => english.claims.ofSetUp.test(title));
}

/** The named things that it stands under, less its own. */
function ownersOf({ headings, name }: Fact): string[] {
  return headings.flatMap(({ title, isCode }) => (isCode && !(name && title.includes(name)) ? title : []));
}

function entryKeyOf({ page, entry }: Fact): string | undefined {
  return entry && `${page.id} ${entry.start}`;
}

/** Pages of one template, such as those of two plugins, each define their own things. */
function areSiblings(a: Fact, b: Fact, reader: Reader): boolean {
  if (a.page === b.page || a.page.folder !== b.page.folder) return false;
  return a.headings.some(
    ({ title }) => b.headings.some((other) => other.title === title) && isSlot(a.page, title, reader),
  );
}

function mayNameOneThing(a: Fact, b: Fact, entries: number): boolean {
  if (a.attribute === "version") return isOfProject(a) && isOfProject(b);
  // A mention may be of either of two entries.
  if (entries > (a.entry && b.entry ? MAX_ENTRIES : 1)) return false;
  const [ownersA, ownersB] = [ownersOf(a), ownersOf(b)];
  if (ownersA.length > 0 && ownersB.length > 0 && ownersA[0] !== ownersB[0]) return false;
  // A word such as `timeout` means one thing only between a page's summary and its details.
  return Math.min(a.words.length, b.words.length) > 1 || (a.page === b.page && a.entry?.form !== b.entry?.form);
}

/** Two sentences in the cells of one table speak of two things, unless each has its own row with that name. */
function areInOneTable(a: Fact, b: Fact): boolean {
  const isInCell = ({ page, index, source }: Fact): boolean => !source && page.containerAt(index) === "cell";
  return a.page === b.page && a.section === b.section && entryKeyOf(a) === entryKeyOf(b) && [a, b].every(isInCell);
}

function areOfOneThing(a: Fact, b: Fact, entries: number, reader: Reader): boolean {
  if (a.page === b.page && a.index === b.index && !a.source && !b.source) return false;
  if (areInOneTable(a, b)) return false;
  if (a.entry && entryKeyOf(a) === entryKeyOf(b)) return true;
  if (!mayNameOneThing(a, b, entries)) return false;
  return !areSetApart(a, b, new Set([...a.words, ...b.words])) && !areSiblings(a, b, reader);
}

function isFuller({ words: a }: Fact, { words: b }: Fact): boolean {
  return (a.length - b.length || compareText(a.join(), b.join())) > 0;
}

/** Each description joins the names that it spells out, as "polled on a fixed period" does `--poll-period`. */
function grouped(facts: readonly Fact[]): Fact[][] {
  const groups = groupBy(facts, ({ key }) => key);
  const byFirstWord = new Map<string, Pick<Fact, "words" | "key">[]>();
  for (const group of groups.values()) {
    // Of a name's spellings, that with most words, so that the order of the pages makes no difference.
    const { words, attribute, key } = group.reduce((best, fact) => (isFuller(fact, best) ? fact : best));
    const isNamed = group.some(({ name }) => name !== undefined);
    if (isNamed && words.length > 1) append(byFirstWord, `${attribute} ${words[0]}`, { words, key });
  }
  for (const fact of facts.filter(({ name }) => name === undefined)) {
    for (const { words, key } of fact.words.flatMap((word) => byFirstWord.get(`${fact.attribute} ${word}`) ?? [])) {
      const isSpelt = words.every((word) => fact.words.includes(word));
      if (isSpelt && key !== fact.key && fact.words.length - words.length <= MAX_FURTHER_WORDS)
        groups.get(key)!.push(fact);
    }
  }
  return [...groups.values()].filter((group) => group.some(({ value }) => value.key !== group[0]!.value.key));
}

function textOf({ page, index, source }: Fact): string {
  return source?.text ?? page.textAt(index);
}

function occurrenceOf(fact: Fact, against: Fact): DraftOccurrence {
  const { page, index, source, section } = fact;
  if (source) return occurrenceInSource(fact, "copy", { ...source, section }, source.text, textOf(against));
  const own = { page, index, length: 1 };
  return occurrenceWithSpot(own, "copy", own, textOf(against));
}

/** The places of each disagreement among the facts of one key. */
function disputesIn(all: readonly Fact[], reader: Reader): DraftOccurrence[][] {
  const facts = all.toSorted(
    (a, b) =>
      compareText(a.page.name, b.page.name) || a.index - b.index || (b.source?.start ?? 0) - (a.source?.start ?? 0),
  );
  const entries = new Set(facts.flatMap((fact) => entryKeyOf(fact) ?? [])).size;
  const isCommon = entries > MAX_ENTRIES && facts[0]!.attribute !== "version";
  return (isCommon ? [...groupBy(facts, entryKeyOf).values()] : [facts]).flatMap((part) => {
    const places = (part.length > MAX_FACTS ? [] : part).flatMap((fact) => {
      const rival = part.find(
        (other) => valuesDisagree(fact.value, other.value) && areOfOneThing(fact, other, entries, reader),
      );
      return rival ? occurrenceOf(fact, rival) : [];
    });
    return places.length > 0 ? [places] : [];
  });
}

export function checkKeyedFacts(reader: Reader, wanted?: ReadonlySet<Page>): Draft[] {
  if (wanted && [...wanted].every(({ keyedFacts }) => keyedFacts.length === 0)) return [];
  const facts = livingPages(reader)
    .flatMap(factsOf)
    .filter(({ page, index, source }) => source ?? page.statementAt(index) !== NONE);
  return reaching(grouped(facts), wanted).flatMap((group) =>
    inEachZone(group, reader, (own) => disputesIn(own, reader)),
  );
}
