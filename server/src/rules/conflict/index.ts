// Two places that disagree on a fact: as sentences, as values for one key, or as copies of a code sample.
import { andOthers, counted } from "../phrases";
import type { Draft, DraftOccurrence, Rule } from "../rule";
import { apartFromEdits, spotKey } from "../spots";
import { checkKeyedFacts } from "./keyed";
import { checkSamples } from "./samples";
import { checkSentences } from "./sentences";

/** One disagreement is told once: as drift if it is in a copied passage, and otherwise with the most places. */
function merge(all: readonly Draft[], moreUrgent: readonly Draft[]): Draft[] {
  const drifts = moreUrgent.filter(({ kind, quietReason }) => kind === "drift" && quietReason !== "minor");
  const drifted = new Set(drifts.flatMap(({ occurrences }) => occurrences.map(({ spot }) => spot!.wording)));
  const holders = new Map<number, Set<number>[]>();
  const isTold = (occurrences: readonly DraftOccurrence[]): boolean =>
    holders.get(spotKey(occurrences[0]!))?.some((spots) => occurrences.every((one) => spots.has(spotKey(one)))) ??
    false;
  return apartFromEdits(all, moreUrgent)
    .toSorted((a, b) => b.occurrences.length - a.occurrences.length || b.score - a.score)
    .filter(({ occurrences }) => {
      if (isTold(occurrences) || occurrences.every(({ spot }) => drifted.has(spot!.wording))) return false;
      const spots = new Set(occurrences.map(spotKey));
      for (const spot of spots) holders.set(spot, [...(holders.get(spot) ?? []), spots]);
      return true;
    });
}

export const conflict: Rule = {
  kind: "conflict",
  title: "Conflict",
  meaning: "The same statement, with a fact that disagrees",
  advice: "Find out which copy is right, and correct the others.",
  severity: "warning",
  canBeBaselined: true,
  check: checkSentences,
  checkPages: (reader, wanted) => [...checkKeyedFacts(reader, wanted), ...checkSamples(reader, wanted)],
  merge,
  headline: ({ occurrences }) => `${counted(occurrences.length, "place")} disagree on a fact`,
  message: ({ name, others }) => `Disagrees with ${andOthers(name, others, "other")}.`,
};
