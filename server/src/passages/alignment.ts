import { statementAt, type Place } from "../index/places";
import type { Group } from "./groups";
import type { Scope } from "./scope";

/** Two sentences that are in one group. */
export interface Tie {
  readonly a: Place;
  readonly b: Place;
  readonly group: Group;
  readonly score: number;
}

/** Two passages whose sentences match in order, with a few between them that do not. At least two ties, in order. */
export type Alignment = readonly Tie[];

export const MAX_GAP = 3;
/** Up to this many copies are each aligned with all the others. More are aligned with the first few. */
const MAX_ALL_PAIRS = 24;
const HUBS = 4;
/** Further copies of a sentence in one run start no alignment, which keeps a page of one repeated sentence linear. */
const MAX_COPIES_IN_RUN = 4;

/** How far the next tie may lie on each side, the nearest first. */
const STRIDES = Array.from({ length: (MAX_GAP + 1) ** 2 }, (_, at) => ({
  a: 1 + (at % (MAX_GAP + 1)),
  b: 1 + Math.floor(at / (MAX_GAP + 1)),
})).sort((one, other) => one.a + one.b - other.a - other.b);

function tieOf(a: Place, b: Place, scope: Scope): Tie | undefined {
  const group = scope.groupOfBoth(a, b);
  if (!group) return undefined;
  const [one, other] = [statementAt(a), statementAt(b)];
  const score = one === other ? 1 : Math.min(group.scores.get(one) ?? 1, group.scores.get(other) ?? 1);
  return { a, b, group, score };
}

/** The ties that chain on from two places in one group, where `a` comes first. `isRival` drops the whole chain. */
export function alignmentThrough(
  a: Place,
  b: Place,
  scope: Scope,
  isRival?: (tie: Tie, way: 1 | -1) => boolean,
): Alignment | undefined {
  const before: Tie[] = [];
  const after: Tie[] = [];
  for (const way of [-1, 1] as const) {
    for (let at = 0, last = { a, b }; at < STRIDES.length; at++) {
      const nextA = last.a.index + way * STRIDES[at]!.a;
      const nextB = last.b.index + way * STRIDES[at]!.b;
      if (!a.page.inOneRun(a.index, nextA) || !b.page.inOneRun(b.index, nextB)) {
        // If the nearest stride leaves a run, so do all.
        if (at === 0) break;
        continue;
      }
      const firstB = before.at(-1)?.b ?? b;
      if (a.page === b.page && (way === 1 ? nextA >= firstB.index : nextB <= a.index)) continue;
      const tie = tieOf({ page: a.page, index: nextA }, { page: b.page, index: nextB }, scope);
      if (!tie) continue;
      if (isRival?.(tie, way)) return undefined;
      (way === 1 ? after : before).push(tie);
      [last, at] = [tie, -1];
    }
  }
  if (before.length + after.length === 0) return undefined;
  return [...before.reverse(), tieOf(a, b, scope)!, ...after];
}

/** An alignment belongs to the rarest of its groups, and to the first of those. */
export function alignmentsOf(group: Group, scope: Scope): Alignment[] {
  const places = scope.placesOfGroup(group).filter(({ page, index }, at, all) => {
    const earlier = all[at - MAX_COPIES_IN_RUN];
    const hasCompany = page.inOneRun(index, index - 1) || page.inOneRun(index, index + 1);
    return hasCompany && !(earlier?.page === page && page.inOneRun(earlier.index, index));
  });
  const isRarer = ({ group: other }: Tie, way: 1 | -1): boolean =>
    way === 1 ? other.copies < group.copies : other.copies <= group.copies;

  const alignments: Alignment[] = [];
  for (const [rank, b] of places.entries()) {
    for (const a of places.slice(0, places.length <= MAX_ALL_PAIRS ? rank : Math.min(rank, HUBS))) {
      const alignment = (scope.owns(a) || scope.owns(b)) && alignmentThrough(a, b, scope, isRarer);
      if (alignment) alignments.push(alignment);
    }
  }
  return alignments;
}
