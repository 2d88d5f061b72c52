// The spots at which two copies of a passage may have drifted apart.
import { placesIn, textAt, textIn, type Place } from "../../index/places";
import { alignmentsOf } from "../../passages/alignment";
import { nearCopyOf, wordsInTies, type Gap, type NearCopy } from "../../passages/gaps";
import type { Reader } from "../../passages/reader";
import type { Cluster } from "../../passages/scope";
import { countWords } from "../../prose";
import { differenceOf, piecesOf } from "../../text";
import { disagree, isAddition, leadsElsewhere, speaksOfOwnSubjects } from "../disagreement";
import { areAlternatives, areEntriesOfOnePage, areInOneTemplate, describeDifferentEntries } from "../siblings";
import { isRecord, namesOwnSubject } from "../subject";

export interface Spot {
  readonly copy: NearCopy;
  readonly gap: Gap;
  readonly zone: string | undefined;
  /** How many words the matching sentences have. */
  readonly words: number;
}

/** For each spot that disagrees there are at least this many sentences that match. */
const TIES_PER_SPOT = 2;
/** Sibling entries are expected to differ, unless this many sentences match and nothing else does not. */
const TIES_OF_SIBLINGS = 6;

/** A name, a field or a link's label, of which two lists may share many without being copies. */
function isLabel(place: Place, { criteria }: Reader): boolean {
  const text = textAt(place);
  if (/[.!?]\W?$/.test(text)) return false;
  return countWords(text) < criteria.minimumWords || place.page.linksKeyAt(place.index) !== 0;
}

function differInMarksAlone({ a, b }: Gap): boolean {
  const [one, other] = [a, b].map((side) => piecesOf(textIn(side).toLowerCase()).join(" "));
  return one === other && !differenceOf(textIn(a), textIn(b)).clashes;
}

function spotsOf(copy: NearCopy, zone: string | undefined, reader: Reader): Spot[] {
  const { a: startA, b: startB } = copy.ties[0]!;
  const starts = [startA, startB];
  if (copy.gaps.length === 0 || starts.some(({ page }) => isRecord(page)) || areAlternatives(starts)) return [];
  const ties = copy.ties.filter(({ group, a }) => !group.isStock && !isLabel(a, reader));
  if (ties.length < TIES_PER_SPOT) return [];
  const areSiblings =
    describeDifferentEntries(starts) || areEntriesOfOnePage(starts, reader) || areInOneTemplate(starts, reader);
  if (areSiblings && (ties.length < TIES_OF_SIBLINGS || copy.gaps.length > 1)) return [];
  if (speaksOfOwnSubjects(copy)) return [];

  const words = wordsInTies(ties);
  const isSpot = (gap: Gap): boolean => {
    const { a, b, isInside } = gap;
    if (words < Math.abs(countWords(textIn(a)) - countWords(textIn(b))) || differInMarksAlone(gap)) return false;
    if ([...placesIn(a), ...placesIn(b)].every((place) => isLabel(place, reader))) return false;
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
  const gaps = copy.gaps.filter(isSpot);
  return ties.length < TIES_PER_SPOT * gaps.length ? [] : gaps.map((gap) => ({ copy, gap, zone, words }));
}

export function spotsIn(cluster: Cluster, reader: Reader): Spot[] {
  return [...cluster.groups.keys()].flatMap((zone) => {
    const scope = reader.scopeOf(zone);
    return scope
      .groupsIn(cluster)
      .flatMap((group) => alignmentsOf(group, scope))
      .flatMap((ties) => nearCopyOf(ties, reader.criteria.minimumWords) ?? [])
      .flatMap((copy) => spotsOf(copy, zone, reader));
  });
}
