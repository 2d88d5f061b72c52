// What the ranker knows of a pair besides the verdict: how its words overlap, and where its sentences stand.
// A feature may read the sentences up to `NEARBY` from a place, and its page's name and headings.
import { remembering } from "../collections";
import { NEARBY } from "../index/corpus";
import type { Heading, Page } from "../index/page";
import { textAt, type Place } from "../index/places";
import { countWords } from "../prose";
import { english, isName, likenessOf, termsOf, tokensOf, without } from "../text";
import { entryTermOf, isDated, outlineOf, titleOf } from "./subject";

export interface Copy extends Place {
  /** How many places have this very sentence. */
  readonly copies: number;
}

type Terms = ReadonlySet<string>;

/** A sentence as it stands. */
interface Reading extends Copy {
  readonly text: string;
  readonly headings: readonly Heading[];
  readonly itemTerm: string | undefined;
  readonly names: Terms;
  readonly terms: Terms;
  readonly before: Terms;
  readonly after: Terms;
  readonly nearby: Terms;
  readonly title: Terms;
  readonly heading: Terms;
  /** Of the page's name, all the headings above it, and its list item's term. */
  readonly subject: Terms;
}

/** One side of a pair. */
interface Side extends Reading {
  /** The terms that the other side lacks. */
  readonly ownTerms: readonly string[];
}

const INDEX_PAGE = /(?:^|\/)_?(?:index|readme)\.[^/]*$/i;
const REMEMBERED_TEXTS = 4000;

const termsIn = remembering<Terms>(REMEMBERED_TEXTS, termsOf);

function read(copy: Copy): Reading {
  const { page, index } = copy;
  const [text, headings, itemTerm] = [textAt(copy), page.headingsAt(index), entryTermOf(copy)];
  const termsAt = (at: number): Terms => termsIn(at >= 0 && at < page.length ? page.textAt(at) : "");
  const nearby = new Set<string>();
  for (let at = index - NEARBY; at <= index + NEARBY; at++) {
    if (at !== index) for (const term of termsAt(at)) nearby.add(term);
  }
  return {
    page,
    index,
    copies: copy.copies,
    text,
    headings,
    itemTerm,
    names: new Set(tokensOf(text).flatMap((token) => (isName(token) ? token.text.toLowerCase() : []))),
    terms: termsIn(text),
    before: termsAt(index - 1),
    after: termsAt(index + 1),
    nearby,
    title: termsIn(titleOf(page)),
    heading: termsIn(headings[0]?.title ?? ""),
    subject: termsIn([titleOf(page), itemTerm ?? "", ...headings.map(({ title }) => title)].join(" ")),
  };
}

function shareIn(terms: Iterable<string>, others: Terms): number {
  let [all, shared] = [0, 0];
  for (const term of terms) [all, shared] = [all + 1, shared + Number(others.has(term))];
  return shared / (all || 1);
}

/** The function, option or the like that a heading above it names. */
function entryOf({ headings }: Reading): string | undefined {
  return headings.find(({ isCode }) => isCode)?.title;
}

function stepsBetween(a: Page, b: Page): number {
  const [one, other] = [a.folder.split("/"), b.folder.split("/")];
  const shared = one.findIndex((name, depth) => name !== other[depth]);
  return one.length + other.length - 2 * (shared < 0 ? one.length : shared);
}

type Feature = (own: Side, other: Side) => number | boolean;

/** Each gives two inputs, the lower and the higher of the two sides, so that their order makes no difference. */
const OF_EACH: Record<string, Feature> = {
  words: ({ text }) => Math.log1p(countWords(text)),
  terms: ({ terms }) => Math.log1p(terms.size),
  names: ({ names }) => Math.log1p(names.size),
  hasNumber: ({ text }) => /\d/.test(text),
  leadsIn: ({ text }) => text.endsWith(":"),
  isWhole: ({ text }) => /[.!]\W?$/.test(text),
  isQuestion: ({ text }) => text.endsWith("?"),
  leansOnContext: ({ text }) => english.leansOnContext.test(text),
  isSignpost: ({ text }) => english.signpost.test(text),
  isRule: ({ text }) => english.rule.test(text),
  copies: ({ copies }) => Math.log(Math.min(copies, 64)),
  isItem: ({ page, index }) => page.containerAt(index) === "item",
  isCell: ({ page, index }) => page.containerAt(index) === "cell",
  startsBlock: ({ page, index }) => !page.inOneBlock(index - 1, index),
  endsBlock: ({ page, index }) => !page.inOneBlock(index + 1, index),
  startsRun: ({ page, index }) => !page.inOneRun(index - 1, index),
  endsRun: ({ page, index }) => !page.inOneRun(index + 1, index),
  opensPage: ({ index }) => index < NEARBY,
  fillsPage: ({ page, index }) => index < NEARBY && page.length - index <= NEARBY,
  depth: ({ headings }) => headings.length,
  isEntry: (own) => entryOf(own) !== undefined,
  isDated: ({ page }) => isDated(page),
  isIndexPage: ({ page }) => INDEX_PAGE.test(page.name),
  termsInOther: (own, other) => shareIn(own.terms, other.terms),
  ownTerms: ({ ownTerms }) => Math.log1p(ownTerms.length),
  ownNames: (own, other) => Math.log1p(without(own.names, other.names).length),
  namesOwnHeading: ({ heading, terms }) => shareIn(heading, terms),
  namesOtherHeading: (own, other) => shareIn(other.heading, own.terms),
  namesOtherPage: (own, other) => shareIn(other.title, own.terms),
  termsInSubject: ({ terms, subject }) => shareIn(terms, subject),
  namesOwnSubject: ({ ownTerms, subject }, other) => without(ownTerms, other.subject).some((term) => subject.has(term)),
  ownTermsInOtherSubject: ({ ownTerms }, other) => shareIn(ownTerms, other.subject),
  ownTermsNearOther: ({ ownTerms }, other) => shareIn(ownTerms, other.nearby),
  ownTermsNearby: ({ ownTerms, nearby }) => shareIn(ownTerms, nearby),
};

const OF_BOTH: Record<string, Feature> = {
  isVerbatim: (a, b) => a.page.statementAt(a.index) === b.page.statementAt(b.index),
  sharedTerms: ({ terms, ownTerms }) => Math.log1p(terms.size - ownTerms.length),
  sharedNames: (a, b) => Math.log1p(a.names.size - without(a.names, b.names).length),
  inOnePage: (a, b) => a.page === b.page,
  nearness: (a, b) => (a.page === b.page ? Math.max(0, 1 - Math.abs(a.index - b.index) / (NEARBY + 1)) : 0),
  inOneRun: (a, b) => a.page === b.page && a.page.inOneRun(a.index, b.index),
  inOneSection: (a, b) => a.page === b.page && a.headings[0] === b.headings[0],
  underOneParent: (a, b) => a.page === b.page && a.headings[1] === b.headings[1],
  inOneFolder: (a, b) => a.page.folder === b.page.folder,
  folderDistance: (a, b) => Math.log1p(stepsBetween(a.page, b.page)),
  titleLikeness: (a, b) => likenessOf(a.title, b.title),
  headingLikeness: (a, b) => likenessOf(a.heading, b.heading),
  haveOneHeading: (a, b) => likenessOf(a.heading, b.heading) === 1,
  haveOneDepth: (a, b) => a.headings.length === b.headings.length,
  subjectLikeness: (a, b) => likenessOf(a.subject, b.subject),
  outlineLikeness: (a, b) => (a.page === b.page ? 0 : likenessOf(outlineOf(a.page), outlineOf(b.page))),
  areOtherEntries: (a, b) => (entryOf(a) ?? entryOf(b)) !== (entryOf(b) ?? entryOf(a)),
  areOtherItems: (a, b) => a.itemTerm !== b.itemTerm,
  likenessBefore: (a, b) => likenessOf(a.before, b.before),
  likenessAfter: (a, b) => likenessOf(a.after, b.after),
  likenessNearby: (a, b) => likenessOf(a.nearby, b.nearby),
};

export const FEATURE_NAMES: readonly string[] = [
  ...Object.keys(OF_EACH).flatMap((name) => [`${name}.lower`, `${name}.higher`]),
  ...Object.keys(OF_BOTH),
];
const [EACH, BOTH] = [Object.values(OF_EACH), Object.values(OF_BOTH)];

export function featuresOf(one: Copy, other: Copy): number[] {
  const [first, second] = [read(one), read(other)];
  const a = Object.assign(first, { ownTerms: without(first.terms, second.terms) });
  const b = Object.assign(second, { ownTerms: without(second.terms, first.terms) });
  const features: number[] = [];
  for (const feature of EACH) {
    const [ofA, ofB] = [Number(feature(a, b)), Number(feature(b, a))];
    features.push(Math.min(ofA, ofB), Math.max(ofA, ofB));
  }
  for (const feature of BOTH) features.push(Number(feature(a, b)));
  return features;
}
