// Two passages that match except at one spot.
import { groupBy, sumOf } from "../collections";
import { compareText, contentHash } from "../content";
import { textIn } from "../index/places";
import { alignmentsOf } from "../passages/alignment";
import { nearCopyOf, scoreOf, wordsInTies, type Gap, type NearCopy } from "../passages/gaps";
import type { Reader } from "../passages/reader";
import type { Cluster } from "../passages/scope";
import { countWords, identityOf } from "../prose";
import { differenceOf } from "../text";
import { disagree, isAddition, leadsElsewhere, speaksOfOwnSubjects } from "./disagreement";
import { andOthers, counted } from "./phrases";
import { identitiesIn, occurrenceWithSpot, type Draft, type DraftOccurrence, type Rule } from "./rule";
import { areAlternatives, areEntriesOfOnePage, areInOneTemplate, describeDifferentEntries } from "./siblings";
import { apartFromEdits, distinctSpots, joined, spotKey } from "./spots";
import { namesOwnSubject } from "./subject";

/** For each spot that disagrees there are at least this many sentences that match. */
const TIES_PER_SPOT = 2;
/** Sibling entries are expected to differ, unless this many sentences match and nothing else does not. */
const TIES_OF_SIBLINGS = 6;

/** One for each spot. The fuller side comes first. */
function draftsFor(copy: NearCopy, zone: string | undefined, reader: Reader): Draft[] {
  const { a: startA, b: startB } = copy.ties[0]!;
  const starts = [startA, startB];
  const ties = copy.ties.filter(({ isStock }) => !isStock);
  if (copy.gaps.length === 0 || ties.length < TIES_PER_SPOT || areAlternatives(starts)) return [];
  const areSiblings =
    describeDifferentEntries(starts) || areEntriesOfOnePage(starts, reader) || areInOneTemplate(starts, reader);
  if (areSiblings && (ties.length < TIES_OF_SIBLINGS || copy.gaps.length > 1)) return [];
  if (speaksOfOwnSubjects(copy)) return [];

  const isSpot = ({ a, b, isInside }: Gap): boolean => {
    // Whoever writes a sibling entry, or says a thing twice in one page, adds and leaves out what they mean to.
    if (areSiblings || a.page === b.page) {
      const { isLight, clashes } = differenceOf(textIn(a), textIn(b));
      if (!isLight || !clashes) return false;
    }
    if (a.length > 0 && b.length > 0) return disagree(a, b, reader);
    const [added, lacking] = a.length > 0 ? [a, b] : [b, a];
    const [own, other] = a.length > 0 ? [startA, startB] : [startB, startA];
    if (!isInside && leadsElsewhere(added, lacking)) return false;
    return isAddition(added, lacking, reader) && !namesOwnSubject(textIn(added), own, "", other);
  };
  const spots = copy.gaps.filter(isSpot);
  if (ties.length < TIES_PER_SPOT * spots.length) return [];

  const words = wordsInTies(ties);
  return spots.flatMap((gap): Draft[] => {
    const texts = { a: textIn(gap.a), b: textIn(gap.b) };
    if (words < Math.abs(countWords(texts.a) - countWords(texts.b))) return [];
    const [fuller, other] = texts.a.length >= texts.b.length ? (["a", "b"] as const) : (["b", "a"] as const);
    const draft: Draft = {
      id: contentHash(["drift", zone ?? "", ...[texts.a, texts.b].map(identityOf).sort()].join("\n\n")),
      kind: "drift",
      score: scoreOf(copy),
      quietReason: reader.criteria.kept.hasSentences([gap.a, gap.b].flatMap(identitiesIn)) ? "kept" : undefined,
      occurrences: [
        occurrenceWithSpot(gap.around[fuller], "original", gap[fuller], texts[other]),
        occurrenceWithSpot(gap.around[other], "copy", gap[other], texts[fuller]),
      ],
      sentences: sumOf([gap.around.a, gap.around.b], ({ length }) => length) / 2,
      words,
    };
    return [draft];
  });
}

function check(cluster: Cluster, reader: Reader): Draft[] {
  return [...cluster.groups.keys()].flatMap((zone) => {
    const scope = reader.scopeOf(zone);
    return scope
      .groupsIn(cluster)
      .flatMap((group) => alignmentsOf(group, scope, reader))
      .flatMap((ties) => nearCopyOf(ties, reader.criteria.minimumWords) ?? [])
      .flatMap((copy) => draftsFor(copy, zone, reader));
  });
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
  const drafts = apartFromEdits(all, moreUrgent).toSorted((a, b) => b.words - a.words || compareText(a.id, b.id));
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
  check,
  merge,
  headline: ({ occurrences }) => `a passage in ${counted(occurrences.length, "place")} differs at one spot`,
  message({ here, other, name, others }) {
    const copies = `the copy at ${andOthers(name, others, "other")}`;
    if (!here.spot!.wording) return `Lacks something that is in ${copies}.`;
    return other.spot!.wording ? `Has drifted apart from ${copies}.` : `Is missing from ${copies}.`;
  },
};
