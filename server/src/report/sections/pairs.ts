// Which sections, or pages, cover the same ground. It reads no more than the drafts, quiet ones included.
import { append, sumOf } from "../../collections";
import { compareText } from "../../content";
import type { Page } from "../../index/page";
import type { Draft } from "../../rules/rule";
import type { PageOf } from "../rank";
import { overlap, partsAround, sizeOf, type Part } from "./parts";
import { areSiblings } from "./siblings";
import { forEachTwo, tiesOf, type Tie } from "./ties";

export interface PartPair {
  readonly a: Part;
  readonly b: Part;
  readonly ties: readonly Tie[];
  /** Grows with what they share, and with the share that this is of both. It chooses among parts that hold each other. */
  readonly fit: number;
  /** `fit` times the mean worth of what they share. It ranks. */
  readonly weight: number;
}

const MIN_SHARED = 3;
/** Of the smaller side's sentences, and of the larger's. */
const [MIN_SHARE_OF_SMALLER, MIN_SHARE_OF_LARGER] = [0.3, 0.12];
/** Entries that are alike by design share much that is not worth telling. */
const MIN_MEAN_WORTH = 0.45;
/** So a few doubtful matches must make up most of both sides. */
const MIN_WEIGHT = 0.45;

function pairOf(a: Part, b: Part, ties: readonly Tie[]): PartPair | undefined {
  const [smaller, larger] = [Math.min(sizeOf(a), sizeOf(b)), Math.max(sizeOf(a), sizeOf(b))];
  const needed = Math.max(MIN_SHARED, MIN_SHARE_OF_SMALLER * smaller, MIN_SHARE_OF_LARGER * larger);
  if (ties.length < needed) return undefined;
  // By spelling, so that a sentence that a side repeats counts once.
  const [inA, inB] = [new Map<number, number>(), new Map<number, number>()];
  for (const tie of ties) {
    if (!tie.relation) continue;
    const { worth = MIN_MEAN_WORTH } = tie.draft;
    const ofA = a.page.spellingAt(tie.a);
    const ofB = b.page.spellingAt(tie.b);
    inA.set(ofA, Math.max(inA.get(ofA) ?? 0, worth));
    inB.set(ofB, Math.max(inB.get(ofB) ?? 0, worth));
  }
  const worths = [...(inA.size <= inB.size ? inA : inB).values()];
  const [shared, worth] = [worths.length, sumOf(worths, (one) => one)];
  if (shared < needed) return undefined;
  const fit = (worth * shared) / Math.sqrt(smaller * larger);
  const weight = (fit * worth) / shared;
  return worth >= MIN_MEAN_WORTH * shared && weight >= MIN_WEIGHT ? { a, b, ties, fit, weight } : undefined;
}

function byPlace(one: Part, other: Part): number {
  return compareText(one.page.name, other.page.name) || one.start - other.start || one.end - other.end;
}

function by(measure: "fit" | "weight"): (x: PartPair, y: PartPair) => number {
  // A sum's last bits depend on the order of the drafts.
  return (x, y) =>
    Math.round(1e6 * y[measure]) - Math.round(1e6 * x[measure]) || byPlace(x.a, y.a) || byPlace(x.b, y.b);
}

/** Each tie speaks for all the parts around its two ends. The pair that fits best wins over those inside and around it. */
function pairsBetween(pageA: Page, pageB: Page, ties: readonly Tie[]): PartPair[] {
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
  const all = [...tied].flatMap(([a, others]) => [...others].flatMap(([b, own]) => pairOf(a, b, own) ?? []));
  const taken = new Set<Tie>();
  return all.sort(by("fit")).filter((pair) => {
    if (pair.ties.some((tie) => taken.has(tie))) return false;
    for (const tie of pair.ties) taken.add(tie);
    return true;
  });
}

/**
 * Three sections that say the same make three pairs. The second adds a section and no finding, so it goes to the end.
 * The third adds nothing, so it goes.
 */
function withoutEchoes(pairs: readonly PartPair[], isShown: (draft: Draft) => boolean): PartPair[] {
  const [leading, echoes, told, named] = [[] as PartPair[], [] as PartPair[], new Set<Draft>(), new Set<Part>()];
  for (const pair of pairs) {
    const drafts = pair.ties.map(({ draft }) => draft).filter(isShown);
    if (drafts.length === 0) continue;
    const news = drafts.filter((draft) => !told.has(draft)).length;
    if (2 * news > drafts.length) leading.push(pair);
    else if (news > 0 || !named.has(pair.a) || !named.has(pair.b)) echoes.push(pair);
    for (const draft of drafts) told.add(draft);
    named.add(pair.a).add(pair.b);
  }
  return [...leading, ...echoes];
}

/** The pairs that hold a shown draft and have a side in a wanted page, the weightiest first. */
export function partPairsOf(
  drafts: readonly Draft[],
  pageOf: PageOf,
  isShown: (draft: Draft) => boolean,
  isWanted: (page: Page) => boolean,
): PartPair[] {
  const byPages = new Map<number, Map<number, Tie[]>>();
  for (const draft of drafts.filter(isShown)) {
    forEachTwo(draft, pageOf, ({ page: a }, { page: b }) => {
      if (isWanted(pageOf(a)) || isWanted(pageOf(b)))
        byPages.set(a, (byPages.get(a) ?? new Map<number, Tie[]>()).set(b, []));
    });
  }
  for (const draft of byPages.size > 0 ? drafts : []) {
    if (!draft.occurrences.some(({ page }) => byPages.has(page))) continue;
    forEachTwo(draft, pageOf, (a, b) => {
      const ties = byPages.get(a.page)?.get(b.page);
      if (ties) for (const tie of tiesOf(draft, a, b, pageOf)) ties.push(tie);
    });
  }
  const pairs = [...byPages].flatMap(([a, others]) =>
    [...others].flatMap(([b, ties]) => (ties.length < MIN_SHARED ? [] : pairsBetween(pageOf(a), pageOf(b), ties))),
  );
  const onOneSubject = pairs.filter(({ a, b, ties }) => !areSiblings(a, b, ties));
  return withoutEchoes(onOneSubject.sort(by("weight")), isShown);
}
