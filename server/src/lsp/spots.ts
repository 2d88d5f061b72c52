// How `conflict`, `drift` and `stale` findings show, which are about one spot of their occurrences.
import type { Finding, Occurrence } from "../rules/finding";
import { identityOf } from "../prose";
import type { Span } from "../prose/types";

/** What to mark in the text: the spot, or the sentence next to it where it is empty, or else the whole occurrence. */
export function markedPartOf(occurrence: Occurrence): Span {
  const { spot, sentences } = occurrence;
  if (!spot) return occurrence;
  return spot.end > spot.start ? spot : sentences.find(({ start, end }) => start <= spot.start && spot.start <= end)!;
}

/** A sentence may stand in thousands of places, and all that say the same have the same opponents. */
const opponents = new WeakMap<Finding, Map<string, Occurrence[]>>();

/** The other places that say something else at the spot. */
export function opposed({ finding, here }: { finding: Finding; here: Occurrence }): Occurrence[] {
  // To read a spot unpacks its page.
  const sideOf = (one: Occurrence): string =>
    finding.kind === "stale" && one.role !== "edited" ? "\n" : identityOf(one.spot!.wording);
  const [own, bySide] = [sideOf(here), opponents.get(finding) ?? new Map<string, Occurrence[]>()];
  const others = bySide.get(own) ?? finding.occurrences.filter((occurrence) => sideOf(occurrence) !== own);
  opponents.set(finding, bySide.set(own, others));
  return others;
}

/** Narrows an occurrence to its spot, if it has one. */
export function atSpot(occurrence: Occurrence): Occurrence {
  const { spot } = occurrence;
  if (!spot) return occurrence;
  const { start, end } = markedPartOf(occurrence);
  const sentences = occurrence.sentences.filter((sentence) => start <= sentence.start && sentence.end <= end);
  return { ...occurrence, start, end, range: spot.range, sentences };
}

/** Where a spot lies inside a repeated passage, it is the spot that the writer has come for. */
export function spotsFirst(a: { here: Occurrence }, b: { here: Occurrence }): number {
  return Number(!a.here.spot) - Number(!b.here.spot);
}
