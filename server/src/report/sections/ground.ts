// Whether two sections that share statements are about one thing. `npm run model:sections` fits the weights.
import type { Heading, Page } from "../../index/page";
import { weighed } from "../../model/matrix";
import { outlineOf, routeOf, titleOf } from "../../rules/subject";
import { likenessOf, termsOf, without } from "../../text";
import type { Candidate } from "./candidates";
import { sizeOf, type Part } from "./parts";

export type Inputs = Readonly<Record<string, number>>;
/** Unlike `Page.textAt`, it still holds after the page has been edited. */
export type TextAt = (page: Page, index: number) => string;

type Terms = ReadonlySet<string>;

interface Reading {
  /** The innermost first. */
  readonly headings: readonly Heading[];
  /** The terms of its own heading, or else of its file's name. */
  readonly title: Terms;
  /** Those of all the headings above it, and of its file's name. */
  readonly subject: Terms;
  /** Those of each statement that was read, by its index. */
  readonly statements: ReadonlyMap<number, Terms>;
  /** The share of those statements that have each term. */
  readonly uses: ReadonlyMap<string, number>;
}

/** Of a longer side, this many statements are read, evenly spread. */
const MOST_READ = 16;

/** The editor asks again after each edit, which changes few parts. */
const readings = new WeakMap<Part, Reading>();

function read(part: Part, textAt: TextAt): Reading {
  if (readings.has(part)) return readings.get(part)!;
  const [{ page, start }, count] = [part, Math.min(sizeOf(part), MOST_READ)];
  const [statements, uses] = [new Map<number, Terms>(), new Map<string, number>()];
  for (let at = 0; at < count; at++) {
    const index = start + Math.floor((at * sizeOf(part)) / count);
    statements.set(index, termsOf(textAt(page, index)));
    for (const term of statements.get(index)!) uses.set(term, (uses.get(term) ?? 0) + 1 / count);
  }
  const headings = page.headingsOf(part.heading);
  const titles = [...headings.map(({ title }) => title), titleOf(page)];
  const reading = { headings, title: termsOf(titles[0]!), subject: termsOf(titles.join(" ")), statements, uses };
  readings.set(part, reading);
  return reading;
}

function shareOf(terms: Terms, test: (term: string) => boolean): number {
  return [...terms].filter(test).length / (terms.size || 1);
}

/** How much of what a side keeps speaking of comes up in the other. */
function themesIn(other: Reading, { uses }: Reading): number {
  let [all, shared] = [0, 0];
  for (const [term, use] of uses) {
    all += use ** 2;
    if (other.uses.has(term)) shared += use ** 2;
  }
  return shared / (all || 1);
}

/** Entries side by side each go on about what only their own titles name. */
function contrastTo(other: Reading, { subject, uses }: Reading): number {
  const contrasts = without(subject, other.subject).map((term) => (uses.get(term) ?? 0) - (other.uses.get(term) ?? 0));
  return contrasts.reduce((most, one) => Math.max(most, one), 0);
}

function parentOf({ page }: Part): string {
  return routeOf(page).replace(/[^/]*$/, "");
}

export function inputsOf({ a, b, ties, shared, share }: Candidate, textAt: TextAt): Inputs {
  const [one, other] = [read(a, textAt), read(b, textAt)];
  const mean = (measure: (own: Reading, other: Reading) => number): number =>
    (measure(one, other) + measure(other, one)) / 2;
  const isShared = (term: string): boolean =>
    ties.some((tie) => tie.relation && one.statements.get(tie.a)?.has(term)) &&
    ties.some((tie) => tie.relation && other.statements.get(tie.b)?.has(term));
  const inOnePage = a.page === b.page;
  const isAbove = ({ headings: [own] }: Reading, { headings }: Reading): boolean => !own || headings.includes(own);
  const verbatim = ties.filter((tie) => a.page.spellingAt(tie.a) === b.page.spellingAt(tie.b)).length / ties.length;
  const places = ties.reduce((least, { draft }) => Math.min(least, draft.occurrences.length), Infinity);
  return {
    shared: Math.log(shared),
    share: Math.log(share),
    // Verbatim text, like outlines and further copies are the marks of a template, so far as the rest differs.
    verbatim: (1 - share) * verbatim,
    outlineLikeness: inOnePage ? 0 : (1 - share) * likenessOf(outlineOf(a.page), outlineOf(b.page)),
    places: (1 - share) * Math.log(places / 2),
    openings: [a, b].filter(({ scope }) => scope === "opening").length,
    inOneFolder: Number(parentOf(a) === parentOf(b)),
    inOnePage: Number(inOnePage),
    underOneHeading: Number(inOnePage && one.headings[1] === other.headings[1]),
    oneAboveOther: Number(inOnePage && (isAbove(one, other) || isAbove(other, one))),
    themes: mean(themesIn),
    contrast: mean(contrastTo),
    titleInTitles: mean(({ title }, { subject }) => shareOf(title, (term) => subject.has(term))),
    titleInOther: mean(({ title }, { subject, uses }) => shareOf(title, (term) => subject.has(term) || uses.has(term))),
    titleInShared: mean(({ title }) => shareOf(title, isShared)),
  };
}

export function logOddsOf(inputs: Inputs, weights: Inputs): number {
  return weights.bias! + weighed(weights, inputs);
}
