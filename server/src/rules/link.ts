// What becomes of a pair that the judge has read: judge → gate → verifier → ranker.
import type { Pair, PairLink } from "../index/pairs";
import type { Statement } from "../index/statements";
import { inputsOf, worthBy } from "../model/ranker";
import { chanceOfRepeat } from "../model/verdict";
import { UNREAD } from "../passages/groups";
import type { Reader } from "../passages/reader";
import { differenceOf } from "../text";
import { featuresOf, type Copy } from "./features";
import { matchBetween, matchIn } from "./match";
import { sideAt } from "./sides";

/** The gate is not asked below this, where it passes next to nothing. */
export const MIN_CHANCE = 0.15;
const LABELLED: PairLink = { kind: "same", score: 1, stock: 0, worth: 1 };

/**
 * Each statement is read where it first stands, and a repeated one against its last copy. Copies in other versions or
 * translations do not count, and there is nothing to read if the two meet only in a snapshot, or nowhere.
 */
function copiesToRead(one: Statement, other: Statement, reader: Reader): [Copy, Copy] | undefined {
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

export function linkFor(pair: Pair, reader: Reader): PairLink | undefined {
  const [{ pairs, model }, { thresholds }] = [reader.corpus, reader.criteria];
  const [[one, other], texts, first] = [pairs.statementsOf(pair), pairs.textsOf(pair), pairs.verdictOf(pair)];
  const isCopy = one === other;
  if (!isCopy) {
    const label = reader.labelOn(one, other);
    if (label !== undefined) return label && thresholds.match <= 1 ? LABELLED : undefined;
    if (chanceOfRepeat(first) < MIN_CHANCE || Math.min(thresholds.match, thresholds.overlap) > 1) return undefined;
  }

  if (model.isForeign(texts[0])) {
    const match = isCopy ? { kind: "copy" as const, score: 1 } : matchBetween(...texts, thresholds.match, reader);
    return match && { ...match, stock: first.stock, worth: UNREAD.worth };
  }

  const [a, b] = copiesToRead(one, other, reader) ?? [];
  if (!a || !b) return undefined;
  const inputs = [...featuresOf(a, b), ...inputsOf(first)];
  const promise = worthBy(model.ranker.gate, inputs);
  if (isCopy) return { kind: "copy", score: 1, stock: first.stock, worth: promise };
  if (promise < thresholds.gate || differenceOf(...texts).clashes) return undefined;

  const verdict = reader.verdictOn(sideAt(a), sideAt(b));
  const match = verdict && matchIn(verdict, thresholds.match, thresholds.overlap);
  return match && { ...match, worth: worthBy(model.ranker.final, [...inputs, ...inputsOf(verdict)]) };
}
