// The sections, or pages, that have enough in common to be weighed. It reads no more than the drafts and the headings.
import { append, sumOf } from "../../collections";
import { compareText } from "../../content";
import type { Page } from "../../index/page";
import type { Draft } from "../../rules/rule";
import type { PageOf } from "../rank";
import type { Wanted } from "../wanted";
import { isListOfLinks, overlap, partsAround, sizeOf, type Part } from "./parts";
import { forEachTwo, tiesOf, type Tie } from "./ties";

export interface Candidate {
  readonly a: Part;
  readonly b: Part;
  /** Those of quiet drafts too. */
  readonly ties: readonly Tie[];
  /** How many statements both make. */
  readonly shared: number;
  /** The share that those are of the larger side. */
  readonly share: number;
  /** Grows with what they share, and with the share that this is of both. It chooses among parts that hold each other. */
  readonly fit: number;
}

export interface Choice {
  readonly isShown: (draft: Draft) => boolean;
  readonly wanted: Wanted | undefined;
  /** Of pairs of pages, those whose shown drafts have the most words. Of their candidates, those that fit best. */
  readonly most: number;
}

interface PagePair {
  readonly a: Page;
  readonly b: Page;
  readonly ties: Tie[];
  words: number;
}

/** Of the smaller side's sentences, and of the larger's. */
const [MIN_SHARE_OF_SMALLER, MIN_SHARE_OF_LARGER] = [0.1, 0.05];
/** Of shorter sections, a finding tells all. */
const [MIN_SMALLER, MIN_LARGER] = [2, 3];
/** Of a draft that is not ranked. */
const USUAL_WORTH = 0.45;

function candidateOf(a: Part, b: Part, ties: readonly Tie[]): Candidate | undefined {
  const [smaller, larger] = [Math.min(sizeOf(a), sizeOf(b)), Math.max(sizeOf(a), sizeOf(b))];
  const needed = Math.max(MIN_SHARE_OF_SMALLER * smaller, MIN_SHARE_OF_LARGER * larger);
  if (ties.length < needed || smaller < MIN_SMALLER || larger < MIN_LARGER) return undefined;
  // By spelling, so that a sentence that a side repeats counts once.
  const [inA, inB] = [new Map<number, number>(), new Map<number, number>()];
  for (const tie of ties) {
    if (!tie.relation) continue;
    const { worth = USUAL_WORTH } = tie.draft;
    const ofA = a.page.spellingAt(tie.a);
    const ofB = b.page.spellingAt(tie.b);
    inA.set(ofA, Math.max(inA.get(ofA) ?? 0, worth));
    inB.set(ofB, Math.max(inB.get(ofB) ?? 0, worth));
  }
  const worths = [...(inA.size <= inB.size ? inA : inB).values()];
  const shared = worths.length;
  // A sum's last bits depend on the order of the drafts.
  const fit = Math.round((1e6 * sumOf(worths, (one) => one) * shared) / Math.sqrt(smaller * larger));
  return shared < needed ? undefined : { a, b, ties, shared, share: shared / larger, fit };
}

function byPlace(one: Part, other: Part): number {
  return compareText(one.page.name, other.page.name) || one.start - other.start || one.end - other.end;
}

export function byFit(x: Candidate, y: Candidate): number {
  return y.fit - x.fit || byPlace(x.a, y.a) || byPlace(x.b, y.b);
}

/** Each tie speaks for all the parts around its two ends. The pair that fits best wins over those inside and around it. */
function candidatesIn({ a: pageA, b: pageB, ties }: PagePair, wanted: Wanted | undefined): Candidate[] {
  const isWanted = ({ page, start, end }: Part): boolean => wanted?.holds(page, start, end) ?? true;
  const mayQualify = (part: Part): boolean => MIN_SHARE_OF_LARGER * sizeOf(part) <= ties.length;
  const tied = new Map<Part, Map<Part, Tie[]>>();
  for (const tie of ties) {
    const aroundB = partsAround(pageB, tie.b);
    for (const a of partsAround(pageA, tie.a)) {
      if (!mayQualify(a)) continue;
      if (!tied.has(a)) tied.set(a, new Map());
      for (const b of aroundB) if (mayQualify(b) && !overlap(a, b)) append(tied.get(a)!, b, tie);
    }
  }
  const all = [...tied].flatMap(([a, others]) => [...others].flatMap(([b, own]) => candidateOf(a, b, own) ?? []));
  const taken = new Set<Tie>();
  return all.sort(byFit).filter((pair) => {
    if (![pair.a, pair.b].some(isWanted) || pair.ties.some((tie) => taken.has(tie))) return false;
    for (const tie of pair.ties) taken.add(tie);
    return true;
  });
}

function pagePairsOf(drafts: readonly Draft[], pageOf: PageOf, choice: Choice): PagePair[] {
  const keyOf = (a: number, b: number): number => a * 2 ** 24 + b;
  const all = new Map<number, PagePair>();
  for (const draft of drafts.filter(choice.isShown)) {
    forEachTwo(draft, pageOf, (one, other) => {
      const [a, b, key] = [pageOf(one.page), pageOf(other.page), keyOf(one.page, other.page)];
      if (choice.wanted && !choice.wanted.pages.has(a) && !choice.wanted.pages.has(b)) return;
      if (!all.has(key)) all.set(key, { a, b, ties: [], words: 0 });
      all.get(key)!.words += draft.words;
    });
  }
  const best = [...all.values()]
    .sort((x, y) => y.words - x.words || compareText(x.a.name, y.a.name) || compareText(x.b.name, y.b.name))
    .slice(0, choice.most);
  const byKey = new Map(best.map((pair) => [keyOf(pair.a.id, pair.b.id), pair]));
  const firsts = new Set(best.map(({ a }) => a.id));
  for (const draft of best.length > 0 ? drafts : []) {
    if (!draft.occurrences.some(({ page }) => firsts.has(page))) continue;
    forEachTwo(draft, pageOf, (a, b) => {
      const pair = byKey.get(keyOf(a.page, b.page));
      if (pair) for (const tie of tiesOf(draft, a, b, pageOf)) pair.ties.push(tie);
    });
  }
  return best;
}

/** Each holds a shown draft, and has a side that is all wanted. */
export function candidatesAmong(drafts: readonly Draft[], pageOf: PageOf, choice: Choice): Candidate[] {
  return pagePairsOf(drafts, pageOf, choice)
    .flatMap((pair) => candidatesIn(pair, choice.wanted))
    .filter(({ a, b, ties }) => ties.some(({ draft }) => choice.isShown(draft)) && ![a, b].some(isListOfLinks))
    .sort(byFit)
    .slice(0, choice.most);
}
