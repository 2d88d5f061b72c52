import { sumOf } from "../collections";
import { isItem, placesIn, statementAt, textAt, type Place, type Stretch } from "../index/places";
import { likenessOfTexts } from "../text";
import { MAX_GAP, type Alignment, type Tie } from "./alignment";

/** Where the two sides of an alignment do not match. One side may be empty. */
export interface Gap {
  readonly a: Stretch;
  readonly b: Stretch;
  /** There are ties on both sides of it. */
  readonly isInside: boolean;
  /** The gap with the sentences that match on either side of it, up to the next gaps. */
  readonly around: { readonly a: Stretch; readonly b: Stretch };
}

/** Two passages that are copies of each other but for their gaps. */
export interface NearCopy {
  readonly ties: Alignment;
  readonly gaps: readonly Gap[];
}

type Way = 1 | -1;
type Sides = Pick<Gap, "a" | "b">;

/** Past the last tie, only sentences this alike are taken for two versions of one. */
const EDGE_LIKENESS = 0.6;
/** Fewer matching items do not make two lists copies of each other. */
const MIN_SHARED_ITEMS = 3;
/** A list of this many matching items counts though they are short. */
const LONG_LIST = 4;

export function wordsInTies(ties: readonly Tie[]): number {
  return sumOf(ties, ({ group }) => group.words);
}

/** The lowest confidence among the matching sentences. */
export function scoreOf({ ties }: NearCopy): number {
  return ties.reduce((lowest, { score }) => Math.min(lowest, score), 1);
}

/** The sentences that follow the place in its run, nearest first, for as long as they pass. One more than a gap holds. */
function beyond({ page, index }: Place, way: Way, passes: (next: Place) => boolean): Place[] {
  const found: Place[] = [];
  while (found.length <= MAX_GAP) {
    const next = { page, index: index + way * (found.length + 1) };
    if (!page.inOneRun(index, next.index) || !passes(next)) break;
    found.push(next);
  }
  return found;
}

function restOfBlock(place: Place, way: Way): Place[] {
  return beyond(place, way, ({ page, index }) => page.inOneBlock(index, place.index));
}

function restOfList(place: Place, way: Way): Place[] {
  return beyond(place, way, isItem);
}

/**
 * Copies usually end where their pages go separate ways, which is no gap. It is one if the next sentences are much
 * alike, or if a shared paragraph or list ends on one side and goes on a little on the other.
 */
function gapPast(ties: Alignment, way: Way): Sides | undefined {
  const [last, inner] = way === 1 ? [ties.at(-1)!, ties.at(-2)!] : [ties[0]!, ties[1]!];
  const sides = (a: number, b: number): Sides => {
    const next = ({ page, index }: Place, length: number): Stretch => ({
      page,
      index: way === 1 ? index + 1 : index - length,
      length,
    });
    return { a: next(last.a, a), b: next(last.b, b) };
  };
  const [[nextA], [nextB]] = [beyond(last.a, way, () => true), beyond(last.b, way, () => true)];
  if (nextA && nextB && likenessOfTexts(textAt(nextA), textAt(nextB)) >= EDGE_LIKENESS) return sides(1, 1);

  const isList = ties.filter(({ a, b }) => isItem(a) && isItem(b)).length >= MIN_SHARED_ITEMS;
  const sharesBlock = (side: "a" | "b"): boolean => last[side].page.inOneBlock(last[side].index, inner[side].index);
  const rests = [];
  if (isList || (sharesBlock("a") && sharesBlock("b"))) rests.push(restOfBlock);
  if (isList && isItem(last.a) && isItem(last.b)) rests.push(restOfList);
  for (const restOf of rests) {
    const [a, b] = [restOf(last.a, way).length, restOf(last.b, way).length];
    if (a + b > 0) return a * b === 0 && a + b <= MAX_GAP ? sides(a, b) : undefined;
  }
  return undefined;
}

function between(before: Place, after: Place): Stretch {
  return { page: before.page, index: before.index + 1, length: after.index - before.index - 1 };
}

/** Sides of one length are compared sentence by sentence. */
function split({ a, b }: Sides): Sides[] {
  if (a.length !== b.length) return [{ a, b }];
  return placesIn(a).map((place, offset) => ({
    a: { ...place, length: 1 },
    b: { page: b.page, index: b.index + offset, length: 1 },
  }));
}

/** In order. A gap that holds an ignored sentence is left out. */
function gapsOf(ties: Alignment): Gap[] {
  const inside = ties
    .slice(1)
    .flatMap(({ a, b }, at) => split({ a: between(ties[at]!.a, a), b: between(ties[at]!.b, b) }));
  const [first, last] = [gapPast(ties, -1), gapPast(ties, 1)];
  const all = [first, ...inside, last].filter((sides) => sides !== undefined);

  const gaps = all.map((sides, at): Gap => {
    const around = (side: "a" | "b"): Stretch => {
      const [own, before, after] = [sides[side], all[at - 1]?.[side], all[at + 1]?.[side]];
      const index = before ? before.index + before.length : Math.min(own.index, ties[0]![side].index);
      const end = after?.index ?? Math.max(own.index + own.length, ties.at(-1)![side].index + 1);
      return { page: own.page, index, length: end - index };
    };
    return { ...sides, isInside: sides !== first && sides !== last, around: { a: around("a"), b: around("b") } };
  });
  return gaps.filter(({ a, b }) => [...placesIn(a), ...placesIn(b)].every(statementAt));
}

/** There is none where the two share too little to be copies. */
export function nearCopyOf(ties: Alignment, minimumWords: number): NearCopy | undefined {
  const isLongEnough = wordsInTies(ties) >= (ties.length >= LONG_LIST ? 1 : 2) * minimumWords;
  return isLongEnough ? { ties, gaps: gapsOf(ties) } : undefined;
}
