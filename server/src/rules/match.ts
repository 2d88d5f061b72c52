// Whether two sentences say the same thing, or part of it.
import { groupBy } from "../collections";
import { statementAt } from "../index/places";
import type { Statement } from "../index/statements";
import type { Verdict } from "../model/types";
import type { Reader } from "../passages/reader";
import type { Bridge } from "../passages/repeats";
import type { Scope } from "../passages/scope";
import { identityOf } from "../prose";
import { clashFor, tunedVerdict } from "./notion";

export type Relation = "same" | "overlap";

export interface Match {
  readonly kind: Relation;
  readonly score: number;
  readonly stock: number;
  /** One probably says more, even if they pass a low threshold of `same`. */
  readonly isPartial?: boolean;
}

/** More wordings than this between the same two sentences are a blank that each copy fills in. */
const MAX_BRIDGED_WORDINGS = 6;

export function matchIn({ probabilities, stock }: Verdict, minSame: number, minOverlap: number): Match | undefined {
  const { same, overlap } = probabilities;
  if (same >= minSame) return { kind: "same", score: same, stock, isPartial: overlap > same };
  // With paraphrases off, they must not come back as overlaps.
  if (same + overlap < minOverlap || (minSame > 1 && same > overlap)) return undefined;
  return { kind: "overlap", score: same + overlap, stock, isPartial: true };
}

/** A writer's label overrides the model, and so does a clash of the words. `minChance` is as for `Model.verify`. */
export function matchBetween(
  a: string,
  b: string,
  minSame: number,
  reader: Reader,
  minChance?: number,
): Match | undefined {
  const { labels, thresholds } = reader.criteria;
  const label = labels.isEmpty ? undefined : labels.of(identityOf(a))?.get(identityOf(b));
  if (label === false || minSame > 1) return undefined;
  if (label) return { kind: "same", score: 1, stock: 0 };
  const { model } = reader.corpus;
  if (clashFor(model.notion, [a, b])) return undefined;
  const sides = [{ text: a }, { text: b }] as const;
  const opinion = model.isForeign(a) ? model.verify([sides])[0] : reader.verdictOn(...sides, minChance);
  return opinion && matchIn(tunedVerdict(model.notion, { texts: [a, b], opinion }), minSame, thresholds.overlap);
}

/** Finds the rewordings and overlaps in the middle of a passage, so that they do not split it. */
export function bridgeIn(scope: Scope, reader: Reader): Bridge {
  const { statements, criteria } = reader;
  const { inPassage } = criteria.thresholds;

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
      const matches = new Map<Statement, Match>();
      for (const other of representative ? left : []) {
        const match =
          other && matchBetween(statements.textFor(representative), statements.textFor(other), inPassage, reader);
        if (!match) continue;
        left.delete(other);
        matches.set(other, match);
      }
      const own = places.filter((place) => statementAt(place) === representative || matches.has(statementAt(place)));
      if (matches.size === 0 || isOneGroup(own)) continue;
      const group = {
        representative,
        scores: new Map([...matches].map(([other, { score }]) => [other, score])),
        words: statements.wordsIn(representative),
        copies: own.length,
        isStock: false,
        isPartial: [...matches.values()].some(({ isPartial }) => isPartial),
        worth: 0,
        labelled: false,
      };
      bridges.push({ places: own, group });
    }
    return bridges;
  };
}
