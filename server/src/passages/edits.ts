import { diffArrays } from "diff";
import { groupBy } from "../collections";
import type { Page } from "../index/page";
import { textIn, type Place, type Stretch } from "../index/places";
import { identityOf } from "../prose";
import { likenessOf, likenessOfTexts, vocabularyOf } from "../text";
import { sampleRevisionOf, type SampleRevision } from "./sampleEdits";

/** Sentences of the reference, and what they became. Their words are the same if only a link has changed. */
export interface Edit {
  readonly before: Stretch;
  readonly after: Stretch;
}

/** A sentence of the reference that became nothing in its page. */
export interface Deletion {
  readonly before: Stretch;
  readonly identity: string;
  /** The sentence before which it would stand. */
  readonly point: Place;
}

/** How a page differs from its reference. A sentence that only moved within the page is in none of these. */
export interface Revision {
  readonly page: Page;
  readonly edits: readonly Edit[];
  /** Sentences in a row that took the place of none. */
  readonly additions: readonly Stretch[];
  readonly deletions: readonly Deletion[];
  readonly samples: SampleRevision;
  /** By index, the identities of the sentences that the reference lacks, edited ones included. */
  readonly added: ReadonlyMap<number, string>;
  /** The identities of the sentences that the page has lost, edited ones included. */
  readonly removed: readonly string[];
}

/** A sentence that is on one side only. Sentences with the same `hunk` lie between the same two unchanged ones. */
interface Loose {
  readonly index: number;
  readonly identity: string;
  readonly hunk: number;
}

/** Past this many moved sentences, the order of the rest is not worth the time. */
const MAX_MOVES = 1000;
/** How alike two sentences must be for one to be an edit of the other: in the same place, and anywhere in the page. */
const LIKENESS_IN_PLACE = 0.35;
const LIKENESS_ELSEWHERE = 0.7;
/** Each removed sentence is compared with this many added ones around its place. */
const MAX_COMPARED = 200;

function identitiesIn(page: Page): string[] {
  return Array.from({ length: page.length }, (_, index) => identityOf(page.textAt(index)));
}

function withHeadings(page: Page, identities: readonly string[]): string[] {
  return identities.map((identity, index) =>
    [identity, ...page.headingsAt(index).map(({ title }) => title)].join("\n"),
  );
}

/** `kept` has the two indexes of each sentence that has stayed in its place, in order. */
function looseSentences(
  reference: Page,
  page: Page,
): { removed: Loose[]; added: Loose[]; kept: (readonly [number, number])[] } {
  const [old, current] = [identitiesIn(reference), identitiesIn(page)];
  // Of several copies in a page, those under the same headings are taken for the same.
  const [placedA, placedB] = [withHeadings(reference, old), withHeadings(page, current)];
  const keysOf = (own: readonly string[], placed: readonly string[], other: ReadonlySet<string>): string[] =>
    placed.map((key, index) => (other.has(key) ? key : own[index]!));
  const [before, after] = [keysOf(old, placedA, new Set(placedB)), keysOf(current, placedB, new Set(placedA))];
  const sharedIn = (own: readonly string[], other: ReadonlySet<string>): number[] =>
    [...own.keys()].filter((index) => other.has(own[index]!));
  const [a, b] = [sharedIn(before, new Set(after)), sharedIn(after, new Set(before))];
  const identities = [a.map((index) => before[index]!), b.map((index) => after[index]!)] as const;
  const [keptA, keptB] = [new Set<number>(), new Set<number>()];
  let [atA, atB] = [0, 0];
  for (const { added, removed, count } of diffArrays(...identities, { maxEditLength: MAX_MOVES }) ?? []) {
    for (let step = 0; step < count && !added && !removed; step++) {
      keptA.add(a[atA + step]!);
      keptB.add(b[atB + step]!);
    }
    if (!added) atA += count;
    if (!removed) atB += count;
  }
  const looseIn = (own: readonly string[], kept: ReadonlySet<number>): Loose[] => {
    const loose: Loose[] = [];
    own.forEach((identity, index) => kept.has(index) || loose.push({ index, identity, hunk: index - loose.length }));
    return loose;
  };
  const [removed, added] = [looseIn(old, keptA), looseIn(current, keptB)];
  const keptAfter = [...keptB];
  const kept = [...keptA].map((index, at) => [index, keptAfter[at]!] as const);
  return { removed: withoutMoves(removed, added), added: withoutMoves(added, removed), kept };
}

function withoutMoves(own: readonly Loose[], other: readonly Loose[]): Loose[] {
  const counterparts = groupBy(other, ({ identity }) => identity);
  return own.filter(({ identity }) => !counterparts.get(identity)?.pop());
}

/** Pairs each removed sentence with the added one most like it. */
async function pairsOf(
  removed: readonly Loose[],
  added: readonly Loose[],
  pause: () => Promise<void>,
): Promise<[Loose, Loose][]> {
  const vocabularies = added.map(({ identity }) => vocabularyOf(identity));
  const offers: { before: Loose; after: Loose; likeness: number }[] = [];
  for (const [rank, before] of removed.entries()) {
    const words = vocabularyOf(before.identity);
    const first = Math.max(0, Math.round((rank * added.length) / removed.length) - MAX_COMPARED / 2);
    for (const [offset, after] of added.slice(first, first + MAX_COMPARED).entries()) {
      const likeness = likenessOf(words, vocabularies[first + offset]!);
      const isInPlace = before.hunk === after.hunk;
      if (likeness < (isInPlace ? LIKENESS_IN_PLACE : LIKENESS_ELSEWHERE)) continue;
      offers.push({ before, after, likeness: likeness + Number(isInPlace) * (1 - LIKENESS_ELSEWHERE) });
    }
    await pause();
  }
  const taken = new Set<Loose>();
  const pairs: [Loose, Loose][] = [];
  for (const { before, after } of offers.sort((a, b) => b.likeness - a.likeness)) {
    if (taken.has(before) || taken.has(after)) continue;
    taken.add(before).add(after);
    pairs.push([before, after]);
  }
  return pairs.sort(([a], [b]) => a.index - b.index);
}

/** Takes in a spare neighbour that brings the stretch nearer to the other side, as when a sentence was split in two. */
function widened(own: Stretch, other: Stretch, spare: Set<number>): Stretch {
  for (const neighbour of [own.index + 1, own.index - 1]) {
    if (!spare.has(neighbour) || !own.page.inOneRun(neighbour, own.index)) continue;
    const wider = { page: own.page, index: Math.min(own.index, neighbour), length: 2 };
    if (likenessOfTexts(textIn(wider), textIn(other)) <= likenessOfTexts(textIn(own), textIn(other))) continue;
    spare.delete(neighbour);
    return wider;
  }
  return own;
}

/** `indexes` ascend. */
function additionsAt(page: Page, indexes: ReadonlySet<number>): Stretch[] {
  const follows = (index: number): boolean =>
    indexes.has(index - 1) && indexes.has(index) && page.inOneRun(index - 1, index);
  return [...indexes].flatMap((index) => {
    if (follows(index)) return [];
    let length = 1;
    while (follows(index + length)) length++;
    return { page, index, length };
  });
}

/** `pause` lets other work in. */
export async function revisionOf(reference: Page, page: Page, pause: () => Promise<void>): Promise<Revision> {
  const { removed, added, kept } = looseSentences(reference, page);
  const pairs = await pairsOf(removed, added, pause);

  const paired = new Set(pairs.flat());
  const spareIn = (loose: Loose[]): Set<number> => new Set(loose.flatMap((one) => (paired.has(one) ? [] : one.index)));
  const [spareBefore, spareAfter] = [spareIn(removed), spareIn(added)];
  const edits = pairs.map(([old, current]): Edit => {
    const before = { page: reference, index: old.index, length: 1 };
    const after = widened({ page, index: current.index, length: 1 }, before, spareAfter);
    return { before: widened(before, after, spareBefore), after };
  });
  const relinked = kept
    .filter(([old, index]) => reference.linksKeyAt(old) !== page.linksKeyAt(index))
    .map(([old, index]) => ({ before: { page: reference, index: old, length: 1 }, after: { page, index, length: 1 } }));
  const deletions = removed
    .filter(({ index }) => spareBefore.has(index))
    .map(({ index, identity, hunk }): Deletion => {
      const point = { page, index: (kept[hunk - 1]?.[1] ?? -1) + 1 };
      return { before: { page: reference, index, length: 1 }, identity, point };
    });
  return {
    page,
    edits: [...edits, ...relinked],
    additions: additionsAt(page, spareAfter),
    deletions,
    samples: sampleRevisionOf(reference, page),
    added: new Map(added.map(({ index, identity }) => [index, identity])),
    removed: removed.map(({ identity }) => identity),
  };
}
