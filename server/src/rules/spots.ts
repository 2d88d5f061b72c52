import { groupBy } from "../collections";
import { placeKey } from "../index/places";
import type { Draft, DraftOccurrence } from "./rule";

/** Negative for a spot that is no sentence. */
export function spotKey({ page, index, spot, source }: DraftOccurrence): number {
  return source ? -1 - placeKey(page, source.start) : placeKey(page, index + (spot?.offset ?? 0));
}

/** One for each sentence of the spot. */
function keysInSpot(occurrence: DraftOccurrence): number[] {
  return Array.from(
    { length: occurrence.source ? 1 : occurrence.spot!.length },
    (_, offset) => spotKey(occurrence) + offset,
  );
}

/** The first occurrence for each spot. */
export function distinctSpots(occurrences: readonly DraftOccurrence[]): DraftOccurrence[] {
  return [...groupBy(occurrences, spotKey).values()].map(([first]) => first!);
}

/** Leaves out the drafts with a spot where one of `others` shows an edit. */
export function apartFromEdits(drafts: readonly Draft[], others: readonly Draft[]): readonly Draft[] {
  const edits = others.flatMap(({ occurrences }) => occurrences.filter(({ role }) => role === "edited"));
  const edited = new Set(edits.flatMap(keysInSpot));
  if (edited.size === 0) return drafts;
  return drafts.filter(({ occurrences }) => !occurrences.flatMap(keysInSpot).some((key) => edited.has(key)));
}

/** What several drafts come to as one finding, less its occurrences. */
export function joined(drafts: readonly Draft[]): Draft {
  const score = drafts.reduce((lowest, draft) => Math.min(lowest, draft.score), 1);
  const loud = drafts.find(({ quietReason }) => quietReason !== "kept") ?? drafts[0]!;
  return { ...drafts[0]!, score, quietReason: loud.quietReason };
}
