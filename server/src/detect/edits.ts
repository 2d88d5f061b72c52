import { diffArrays } from "diff";
import { identityOf } from "../prose";
import { groupBy, visitAll, type Steps } from "../collections";
import type { Page, Text } from "./corpus";
import { textIn, type Stretch } from "./places";
import { likenessOf, likenessOfTexts, vocabularyOf } from "./words";

/** Sentences of the reference, and what they became. */
export interface Edit {
  readonly before: Stretch;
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
const MOST_MOVES = 1000;
/** How alike two sentences must be for one to be an edit of the other: in the same place, and anywhere in the page. */
const LIKENESS_IN_PLACE = 0.35;
const LIKENESS_ELSEWHERE = 0.7;
/** Each removed sentence is compared with this many added ones around its place. */
const MOST_COMPARED = 200;

function looseSentences(before: readonly string[], after: readonly string[]): [Loose[], Loose[]] {
  const sharedIn = (own: readonly string[], other: ReadonlySet<string>): number[] =>
    [...own.keys()].filter((index) => other.has(own[index]!));
  const [a, b] = [sharedIn(before, new Set(after)), sharedIn(after, new Set(before))];
  const identities = [a.map((index) => before[index]!), b.map((index) => after[index]!)] as const;
  const [keptA, keptB] = [new Set<number>(), new Set<number>()];
  let [atA, atB] = [0, 0];
  for (const { added, removed, count } of diffArrays(...identities, { maxEditLength: MOST_MOVES }) ?? []) {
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
function* pairsOf(removed: readonly Loose[], added: readonly Loose[]): Steps<[Loose, Loose][]> {
  const vocabularies = added.map(({ identity }) => vocabularyOf(identity));
  const offers: { before: Loose; after: Loose; likeness: number }[] = [];
  for (const [rank, before] of removed.entries()) {
    const words = vocabularyOf(before.identity);
    const first = Math.max(0, Math.round((rank * added.length) / removed.length) - MOST_COMPARED / 2);
    for (const [offset, after] of added.slice(first, first + MOST_COMPARED).entries()) {
      const likeness = likenessOf(words, vocabularies[first + offset]!);
      const isInPlace = before.hunk === after.hunk;
      if (likeness < (isInPlace ? LIKENESS_IN_PLACE : LIKENESS_ELSEWHERE)) continue;
      offers.push({ before, after, likeness: likeness + Number(isInPlace) * (1 - LIKENESS_ELSEWHERE) });
    }
    yield;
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
    const { sentences } = own.page.text;
    if (!spare.has(neighbour) || sentences[neighbour]!.run !== sentences[own.index]!.run) continue;
    const wider = { page: own.page, index: Math.min(own.index, neighbour), length: 2 };
    if (likenessOfTexts(textIn(wider), textIn(other)) <= likenessOfTexts(textIn(own), textIn(other))) continue;
    spare.delete(neighbour);
    return wider;
  }
  return own;
}

/** A reference is compared with every new version of its page. */
const knownIdentities = new WeakMap<Text, readonly string[]>();

function* identitiesIn({ text, statements }: Page): Steps<readonly string[]> {
  if (knownIdentities.has(text)) return knownIdentities.get(text)!;
  const identities: string[] = [];
  yield* visitAll(text.sentences.entries(), ([index, sentence]) =>
    identities.push(statements[index]?.identity ?? identityOf(sentence.text)),
  );
  knownIdentities.set(text, identities);
  return identities;
}

export function* revisionOf(reference: Page, page: Page): Steps<Revision> {
  const [removed, added] = looseSentences(yield* identitiesIn(reference), yield* identitiesIn(page));
  const pairs = yield* pairsOf(removed, added);

  const paired = new Set(pairs.flat());
  const spareIn = (loose: Loose[]): Set<number> => new Set(loose.flatMap((one) => (paired.has(one) ? [] : one.index)));
  const [spareBefore, spareAfter] = [spareIn(removed), spareIn(added)];
  const edits = pairs
    .filter(([, after]) => page.statements[after.index])
    .map(([old, current]): Edit => {
      const before = { page: reference, index: old.index, length: 1 };
      const after = widened({ page, index: current.index, length: 1 }, before, spareAfter);
      return { before: widened(before, after, spareBefore), after };
    });
  return {
    page,
    edits,
    added: new Set(added.map(({ index }) => index)),
    removed: removed.map(({ identity }) => identity),
  };
}
