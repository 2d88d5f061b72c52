import type { Sentence } from "../prose/types";
import { LONGEST_GAP, type Link } from "./alignment";
import { rememberedForPairs } from "../collections";
import { placesIn, sentenceAt, type Place, type Stretch } from "./places";
import { likenessOfTexts } from "./words";

/** Where the two sides of an alignment do not match. One side may be empty. */
export interface Gap {
  readonly a: Stretch;
  readonly b: Stretch;
  /** There are links on both sides of it. */
  readonly isInside: boolean;
  /** The gap with the sentences that match on either side of it, up to the next gaps. */
  readonly around: { readonly a: Stretch; readonly b: Stretch };
}

type Way = 1 | -1;
type Sides = Pick<Gap, "a" | "b">;

/** Past the last link, only sentences this alike are taken for two versions of one. */
const EDGE_LIKENESS = 0.6;
/** Fewer matching items do not make two lists copies of each other. */
const LEAST_SHARED_ITEMS = 3;

const areAlike = rememberedForPairs((a: Sentence, b: Sentence) => likenessOfTexts(a.text, b.text) >= EDGE_LIKENESS);

/** The sentences that follow the place in its run, nearest first, for as long as they pass. One more than a gap holds. */
function beyond(place: Place, way: Way, passes: (sentence: Sentence) => boolean): Sentence[] {
  const found: Sentence[] = [];
  while (found.length <= LONGEST_GAP) {
    const next = place.page.text.sentences[place.index + way * (found.length + 1)];
    if (next?.run !== sentenceAt(place).run || !passes(next)) break;
    found.push(next);
  }
  return found;
}

function restOfBlock(place: Place, way: Way): Sentence[] {
  return beyond(place, way, ({ block }) => block.start === sentenceAt(place).block.start);
}

function restOfList(place: Place, way: Way): Sentence[] {
  return beyond(place, way, ({ container }) => container === "item");
}

function isItem(place: Place): boolean {
  return sentenceAt(place).container === "item";
}

/**
 * Copies usually end where their pages go separate ways, which is no gap. It is one if the next sentences are much
 * alike, or if a shared paragraph or list ends on one side and goes on a little on the other.
 */
function gapPast(links: readonly Link[], way: Way): Sides | undefined {
  const [last, inner] = way === 1 ? [links.at(-1)!, links.at(-2)!] : [links[0]!, links[1]!];
  const sides = (a: number, b: number): Sides => {
    const next = ({ page, index }: Place, length: number): Stretch => ({
      page,
      index: way === 1 ? index + 1 : index - length,
      length,
    });
    return { a: next(last.a, a), b: next(last.b, b) };
  };
  const [[nextA], [nextB]] = [beyond(last.a, way, () => true), beyond(last.b, way, () => true)];
  if (nextA && nextB && areAlike(nextA, nextB)) return sides(1, 1);

  const isList = links.filter(({ a, b }) => isItem(a) && isItem(b)).length >= LEAST_SHARED_ITEMS;
  const sharesBlock = (side: "a" | "b"): boolean =>
    sentenceAt(last[side]).block.start === sentenceAt(inner[side]).block.start;
  const rests = [];
  if (isList || (sharesBlock("a") && sharesBlock("b"))) rests.push(restOfBlock);
  if (isList && isItem(last.a) && isItem(last.b)) rests.push(restOfList);
  for (const restOf of rests) {
    const [a, b] = [restOf(last.a, way).length, restOf(last.b, way).length];
    if (a + b > 0) return a * b === 0 && a + b <= LONGEST_GAP ? sides(a, b) : undefined;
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
export function gapsOf(links: readonly Link[]): Gap[] {
  const inside = links
    .slice(1)
    .flatMap(({ a, b }, at) => split({ a: between(links[at]!.a, a), b: between(links[at]!.b, b) }));
  const [first, last] = [gapPast(links, -1), gapPast(links, 1)];
  const all = [first, ...inside, last].filter((sides) => sides !== undefined);

  const gaps = all.map((sides, at): Gap => {
    const around = (side: "a" | "b"): Stretch => {
      const [own, before, after] = [sides[side], all[at - 1]?.[side], all[at + 1]?.[side]];
      const index = before ? before.index + before.length : Math.min(own.index, links[0]![side].index);
      const end = after?.index ?? Math.max(own.index + own.length, links.at(-1)![side].index + 1);
      return { page: own.page, index, length: end - index };
    };
    return { ...sides, isInside: sides !== first && sides !== last, around: { a: around("a"), b: around("b") } };
  });
  return gaps.filter(({ a, b }) => [...placesIn(a), ...placesIn(b)].every(({ page, index }) => page.statements[index]));
}
