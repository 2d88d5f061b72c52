// Two passages that match except at one spot.
import { groupBy, sumOf } from "../../collections";
import { compareText, contentHash } from "../../content";
import { textIn } from "../../index/places";
import { scoreOf } from "../../passages/gaps";
import type { Reader } from "../../passages/reader";
import { identityOf } from "../../prose";
import { differenceOf } from "../../text";
import { andOthers, counted } from "../phrases";
import { identitiesIn, occurrenceWithSpot, type Draft, type DraftOccurrence, type Rule } from "../rule";
import { apartFromEdits, distinctSpots, joined, spotKey } from "../spots";
import { isWorthWarning, worthOf } from "./rank";
import { spotsIn, type Spot } from "./spots";

/** The fuller side comes first. */
function draftOf(spot: Spot, reader: Reader): Draft {
  const { copy, gap, zone, words } = spot;
  const isKept = reader.criteria.kept.hasSentences([gap.a, gap.b].flatMap(identitiesIn));
  const texts = { a: textIn(gap.a), b: textIn(gap.b) };
  const [fuller, other] = texts.a.length >= texts.b.length ? (["a", "b"] as const) : (["b", "a"] as const);
  return {
    id: contentHash(["drift", zone ?? "", ...[texts.a, texts.b].map(identityOf).sort()].join("\n\n")),
    kind: "drift",
    score: scoreOf(copy),
    worth: worthOf(spot),
    quietReason: isKept ? "kept" : isWorthWarning(spot, reader) ? undefined : "minor",
    occurrences: [
      occurrenceWithSpot(gap.around[fuller], "original", gap[fuller], texts[other]),
      occurrenceWithSpot(gap.around[other], "copy", gap[other], texts[fuller]),
    ],
    sentences: sumOf([gap.around.a, gap.around.b], ({ length }) => length) / 2,
    words,
  };
}

/** The spots that disagree with several versions in their words alone: a blank that each copy fills in its own way. */
function blanksIn(drafts: readonly Draft[]): Set<number> {
  const blanks = new Set<number>();
  const sides = drafts.flatMap(({ id, occurrences }) => occurrences.map((side) => ({ id, side })));
  const differsInWords = ({ spot }: DraftOccurrence): boolean =>
    spot!.wording !== "" &&
    spot!.against !== "" &&
    !differenceOf(spot!.wording, spot!.against).changes.some(({ kind }) => kind === "quantity");
  for (const [spot, all] of groupBy(sides, ({ side }) => spotKey(side))) {
    const versions = [...groupBy(all, ({ id }) => id).values()];
    if (versions.length > 1 && versions.filter(([first]) => differsInWords(first!.side)).length > 1) blanks.add(spot);
  }
  return blanks;
}

/** The same two wordings may disagree between many copies, which makes one finding. The best supported pair leads. */
function merge(all: readonly Draft[], moreUrgent: readonly Draft[]): Draft[] {
  const drafts = apartFromEdits(all, moreUrgent).toSorted(
    (a, b) =>
      Number(a.quietReason === "minor") - Number(b.quietReason === "minor") ||
      b.words - a.words ||
      compareText(a.id, b.id),
  );
  const blanks = blanksIn(drafts);
  // Three versions of one spot disagree in three ways, and two findings show them all.
  const shown = new Set<number>();
  return [...groupBy(drafts, ({ id }) => id).values()].flatMap((alike) => {
    const sides = distinctSpots(alike.flatMap(({ occurrences }) => occurrences));
    const spots = sides.map(spotKey);
    if (spots.every((spot) => shown.has(spot)) || spots.some((spot) => blanks.has(spot))) return [];
    for (const spot of spots) shown.add(spot);
    const occurrences = sides.map((side, at): DraftOccurrence => (at === 0 ? side : { ...side, role: "copy" }));
    return { ...joined(alike), occurrences };
  });
}

export const drift: Rule = {
  kind: "drift",
  title: "Drifted copy",
  meaning: "Passages that match except at one spot",
  advice: "Bring the copies back in line, or keep one and link to it.",
  severity: "warning",
  canBeBaselined: true,
  check: (cluster, reader) => spotsIn(cluster, reader).map((spot) => draftOf(spot, reader)),
  merge,
  headline: ({ occurrences }) => `a passage in ${counted(occurrences.length, "place")} differs at one spot`,
  message({ here, other, name, others }) {
    const copies = `the copy at ${andOthers(name, others, "other")}`;
    if (!here.spot!.wording) return `Lacks something that is in ${copies}.`;
    return other.spot!.wording ? `Has drifted apart from ${copies}.` : `Is missing from ${copies}.`;
  },
};
