// Whether two sentences say the same thing.
import { groupBy } from "../collections";
import type { LinkKind } from "../index/pairs";
import { statementAt } from "../index/places";
import type { Statement } from "../index/statements";
import type { TextPair, Verdict } from "../model/types";
import type { Criteria } from "../passages/criteria";
import type { Reader } from "../passages/reader";
import type { Bridge } from "../passages/repeats";
import type { Scope } from "../passages/scope";
import { identityOf } from "../prose";
import { differenceOf, namesMissingFrom } from "../text";

/** More wordings than this between the same two sentences are a blank that each copy fills in. */
const MAX_BRIDGED_WORDINGS = 24;

/** Whether two texts match at a threshold. A writer's label overrides the model, and so does a clash of their words. */
export function linkOf(
  [a, b]: TextPair,
  verdict: Verdict | undefined,
  threshold: number,
  criteria: Criteria,
): LinkKind {
  const { labels, thresholds } = criteria;
  const label = labels.isEmpty ? undefined : labels.of(identityOf(a))?.get(identityOf(b));
  if (label !== undefined) return label && threshold <= 1 ? "same" : undefined;
  const passes = verdict !== undefined && verdict.probabilities.same >= threshold;
  if (!passes && !(thresholds.linksDoubtful && verdict?.label === "same")) return undefined;

  const { clashes, isLight } = differenceOf(a, b);
  if (clashes) return undefined;
  if (passes) return "same";
  return isLight && namesMissingFrom(a, b).length + namesMissingFrom(b, a).length === 0 ? "doubtful" : undefined;
}

/** Finds the rewordings that the search or the threshold missed in the middle of a passage, so they do not split it. */
export function bridgeIn(scope: Scope, reader: Reader): Bridge {
  const { statements, criteria } = reader;
  const { inPassage, stock } = criteria.thresholds;
  const matchOf = (a: Statement, b: Statement): Verdict | undefined => {
    const texts = [statements.textFor(a), statements.textFor(b)] as const;
    const verdict = inPassage > 1 || differenceOf(...texts).clashes ? undefined : reader.verdictOn(...texts);
    return linkOf(texts, verdict, inPassage, criteria) === "same" ? verdict : undefined;
  };

  return (places) => {
    const isOneGroup = (own: typeof places): boolean => {
      const groups = new Set(own.map(({ page, index }) => scope.groupAt(page, index)));
      return groups.size === 1 && !groups.has(undefined);
    };
    const left = new Set(groupBy(places, statementAt).keys());
    if (left.size > MAX_BRIDGED_WORDINGS || isOneGroup(places)) return [];
    const bridges: ReturnType<Bridge> = [];
    for (const representative of left) {
      left.delete(representative);
      const [members, scores] = [[representative], new Map<Statement, number>()];
      let isStock = false;
      for (const member of members) {
        for (const other of left) {
          const verdict = member && other && matchOf(member, other);
          if (!verdict) continue;
          left.delete(other);
          members.push(other);
          scores.set(other, verdict.probabilities.same);
          isStock ||= verdict.stock >= stock;
        }
      }
      const own = places.filter((place) => members.includes(statementAt(place)));
      if (scores.size === 0 || isOneGroup(own)) continue;
      const words = statements.wordsIn(representative);
      bridges.push({
        places: own,
        group: { representative, scores, words, copies: own.length, isStock, labelled: false },
      });
    }
    return bridges;
  };
}
