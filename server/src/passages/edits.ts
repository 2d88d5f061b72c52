import { diffArrays } from "diff";
import { groupBy } from "../collections";
import type { Page } from "../index/page";
import { statementAt, textIn, type Place, type Stretch } from "../index/places";
import { identityOf } from "../prose";
import { likenessOf, likenessOfTexts, vocabularyOf } from "../text";

/** Sentences of the reference, and what they became. Sentences in a row that were only added have no `before`. */
export interface Edit {
  readonly before?: Stretch;
  readonly after: Stretch;
}

/** How a page differs from its reference. A sentence that only moved within the page is in none of these. */
export interface Revision {
  readonly page: Page;
  readonly edits: readonly Edit[];
  /** The indexes of the sentences that the reference lacks, edited ones included. */
  readonly added: ReadonlySet<number>;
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

function looseSentences(before: readonly string[], after: readonly string[]): [Loose[], Loose[]] {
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
  const [removed, added] = [looseIn(before, keptA), looseIn(after, keptB)];
  return [withoutMoves(removed, added), withoutMoves(added, removed)];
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

function identitiesIn(page: Page): string[] {
  return Array.from({ length: page.length }, (_, index) => identityOf(page.textAt(index)));
}

/** `indexes` ascend. */
function additionsAt(page: Page, indexes: ReadonlySet<number>): Edit[] {
  const follows = (index: number): boolean =>
    indexes.has(index - 1) && indexes.has(index) && page.inOneRun(index - 1, index);
  return [...indexes].flatMap((index) => {
    if (follows(index)) return [];
    let length = 1;
    while (follows(index + length)) length++;
    return { after: { page, index, length } };
  });
}

/** `pause` lets other work in. */
export async function revisionOf(reference: Page, page: Page, pause: () => Promise<void>): Promise<Revision> {
  const [removed, added] = looseSentences(identitiesIn(reference), identitiesIn(page));
  const pairs = await pairsOf(removed, added, pause);

  const paired = new Set(pairs.flat());
  const spareIn = (loose: Loose[]): Set<number> => new Set(loose.flatMap((one) => (paired.has(one) ? [] : one.index)));
  const [spareBefore, spareAfter] = [spareIn(removed), spareIn(added)];
  const edits = pairs.map(([old, current]): Edit => {
    const before = { page: reference, index: old.index, length: 1 };
    const after = widened({ page, index: current.index, length: 1 }, before, spareAfter);
    return { before: widened(before, after, spareBefore), after };
  });
  return {
    page,
    edits: [...edits, ...additionsAt(page, spareAfter)],
    added: new Set(added.map(({ index }) => index)),
    removed: removed.map(({ identity }) => identity),
  };
}

/** What has changed in all the pages since their references. */
export class History {
  readonly edits: readonly Edit[];
  private readonly added = new Map<Page, ReadonlySet<number>>();
  private readonly losses = new Map<string, number>();

  constructor(revisions: readonly Revision[]) {
    this.edits = revisions.flatMap(({ edits }) => edits).filter(({ after }) => statementAt(after));
    for (const { page, added, removed } of revisions) {
      this.added.set(page, added);
      for (const identity of removed) this.losses.set(identity, this.copiesLostOf(identity) + 1);
    }
  }

  /** The reference of its page lacks the sentence. */
  isAdded({ page, index }: Place): boolean {
    return this.added.get(page)?.has(index) ?? false;
  }

  copiesLostOf(identity: string): number {
    return this.losses.get(identity) ?? 0;
  }
}
