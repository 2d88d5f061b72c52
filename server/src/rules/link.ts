// What becomes of a pair that the judge has read: judge → gate → verifier → ranker.
import type { Pair, PairLink } from "../index/pairs";
import type { Statement } from "../index/statements";
import { inputsOf, worthBy } from "../model/ranker";
import type { Model, Opinion, TextPair, Verdict } from "../model/types";
import { chanceOfRepeat } from "../model/verdict";
import type { Thresholds } from "../passages/criteria";
import { UNREAD } from "../passages/groups";
import type { Reader } from "../passages/reader";
import { conflictBetween } from "./conflict/link";
import { featuresOf, type Copy } from "./features";
import { matchBetween, matchIn } from "./match";
import { clashFor, tunedVerdict, tunedWorth } from "./notion";
import { sideAt } from "./sides";

/** Two statements, or one twice, where they stand. What is dear is worked out only if it is needed. */
export interface PairInPlace {
  readonly texts: TextPair;
  readonly first: Verdict;
  features(): readonly number[] | undefined;
  opinion(): Opinion | undefined;
}

/** The gate is not asked below this, where it passes next to nothing. */
export const GATE_CHANCE = 0.15;
const LABELLED: PairLink = { kind: "same", score: 1, stock: 0, worth: 1 };

/**
 * Each statement is read where it first stands, and a repeated one against its last copy. Copies in other versions or
 * translations do not count, and there is nothing to read if the two meet only in a snapshot, or nowhere.
 */
export function copiesToRead(one: Statement, other: Statement, reader: Reader): [Copy, Copy] | undefined {
  const [{ pages, statements }, { editions, zoneOf }] = [reader.corpus, reader.criteria];
  if (!zoneOf) {
    const [copies, others] = [statements.copiesOf(one), statements.copiesOf(other)];
    return [
      { ...pages.placeOf(one, 0), copies },
      { ...pages.placeOf(other, one === other ? copies - 1 : 0), copies: others },
    ];
  }
  const live = reader.placesOf([one, other]).filter(({ page }) => !editions.isSnapshot(page.name));
  for (const zone of [...new Set(live.map(({ page }) => reader.zoneOf(page)))].sort()) {
    const [own, others] = [reader.scopeOf(zone).placesOf(one), reader.scopeOf(zone).placesOf(other)];
    const [a, b] = [own[0], others.at(one === other ? -1 : 0)];
    if (!a || !b || (one === other && own.length === 1)) continue;
    return [
      { ...a, copies: own.length },
      { ...b, copies: others.length },
    ];
  }
  return undefined;
}

/**
 * A team's notion can take a pair past the gate. Most pairs are unlikely, so it takes one of those to the verifier only if
 * it would mark it on the judge's verdict alone.
 */
export function linkOn(
  pair: PairInPlace,
  { ranker, notion }: Pick<Model, "ranker" | "notion">,
  thresholds: Thresholds,
): PairLink | undefined {
  const { texts, first } = pair;
  const [isCopy, guess] = [texts[0] === texts[1], { texts, opinion: { ...first, worth: 0 } }];
  const isLikely = chanceOfRepeat(first) >= GATE_CHANCE;
  if (
    !isCopy &&
    !isLikely &&
    tunedVerdict(notion, guess).probabilities.same < Math.max(GATE_CHANCE, thresholds.match)
  ) {
    return undefined;
  }

  const features = pair.features();
  if (!features) return undefined;
  const inputs = [...features, ...inputsOf(first)];
  const promise = worthBy(ranker.gate, inputs);
  const ownPromise = tunedWorth(notion, guess, features, promise);
  if (isCopy) return { kind: "copy", score: 1, stock: first.stock, worth: ownPromise };
  const passes = isLikely ? Math.max(promise, ownPromise) >= thresholds.gate : ownPromise >= thresholds.worth;
  if (!passes || clashFor(notion, texts)) return undefined;

  const opinion = pair.opinion();
  if (!opinion) return undefined;
  const judged = { texts, opinion };
  const worth = tunedWorth(notion, judged, features, worthBy(ranker.final, [...inputs, ...inputsOf(opinion)]));
  // A team's verdict knows only the words. It must not hide a true match that the team wants for its place.
  const match =
    matchIn(tunedVerdict(notion, judged), thresholds.match, thresholds.overlap) ??
    (worth >= thresholds.worth ? matchIn(opinion, thresholds.match, thresholds.overlap) : undefined);
  return match && { ...match, worth };
}

export function linkFor(pair: Pair, reader: Reader): PairLink | undefined {
  const [{ pairs, model }, { thresholds }] = [reader.corpus, reader.criteria];
  const [[one, other], texts, first] = [pairs.statementsOf(pair), pairs.textsOf(pair), pairs.verdictOf(pair)];
  const isCopy = one === other;
  if (!isCopy) {
    const label = reader.labelOn(one, other);
    if (label !== undefined) return label && thresholds.match <= 1 ? LABELLED : undefined;
  }

  const seeksRepeat = isCopy || Math.min(thresholds.match, thresholds.overlap) <= 1;
  if (model.isForeign(texts[0])) {
    const match = isCopy ? { kind: "copy" as const, score: 1 } : matchBetween(...texts, thresholds.match, reader);
    return match && { ...match, stock: first.stock, worth: UNREAD.worth };
  }

  let copies: [Copy, Copy] | undefined;
  const features = (): number[] | undefined => (copies = copiesToRead(one, other, reader)) && featuresOf(...copies);
  const opinion = (): Opinion | undefined => copies && reader.verdictOn(sideAt(copies[0]), sideAt(copies[1]));
  const link = seeksRepeat ? linkOn({ texts, first, features, opinion }, model, thresholds) : undefined;
  if (link || isCopy || thresholds.conflict > 1) return link;
  copies ??= copiesToRead(one, other, reader);
  return copies && conflictBetween(...copies, first, reader);
}
