// What becomes of a pair that the judge has read: judge → gate → verifier → ranker.
import type { Pair, PairLink } from "../index/pairs";
import { inputsOf, worthBy } from "../model/ranker";
import { chanceOfRepeat } from "../model/verdict";
import type { Reader } from "../passages/reader";
import { differenceOf } from "../text";
import { featuresOf } from "./features";
import { matchIn } from "./match";
import { sideAt } from "./sides";

/** The gate is not asked below this, where it passes next to nothing. */
const MIN_CHANCE = 0.15;
const LABELLED: PairLink = { kind: "same", score: 1, stock: 0, worth: 1 };

/** Each statement is read where it first stands, and a repeated one against its last copy. */
export function linkFor(pair: Pair, reader: Reader): PairLink | undefined {
  const [{ pairs, pages, statements, model }, { thresholds }] = [reader.corpus, reader.criteria];
  const [[one, other], texts, first] = [pairs.statementsOf(pair), pairs.textsOf(pair), pairs.verdictOf(pair)];
  const isCopy = one === other;
  if (!isCopy) {
    const label = reader.labelOn(one, other);
    if (label !== undefined) return label && thresholds.match <= 1 ? LABELLED : undefined;
    if (chanceOfRepeat(first) < MIN_CHANCE || Math.min(thresholds.match, thresholds.overlap) > 1) return undefined;
  }

  const a = { ...pages.placeOf(one, 0), copies: statements.copiesOf(one) };
  const b = { ...pages.placeOf(other, isCopy ? a.copies - 1 : 0), copies: statements.copiesOf(other) };
  const inputs = [...featuresOf(a, b), ...inputsOf(first)];
  const promise = worthBy(model.ranker.gate, inputs);
  if (isCopy) return { kind: "copy", score: 1, stock: first.stock, worth: promise };
  if (promise < thresholds.gate || differenceOf(...texts).clashes) return undefined;

  const verdict = reader.verdictOn(sideAt(a), sideAt(b));
  const match = verdict && matchIn(verdict, thresholds.match, thresholds.overlap);
  return match && { ...match, worth: worthBy(model.ranker.final, [...inputs, ...inputsOf(verdict)]) };
}
