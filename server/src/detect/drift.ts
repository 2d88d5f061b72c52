import { countWords, identityOf } from "../prose";
import type { VerdictOn } from "./change";
import { groupBy, sumOf, type Steps } from "../collections";
import { compareText, contentHash } from "../content";
import { disagree, isAddition, leadsElsewhere } from "./disagreement";
import { factsClash, isLightEdit } from "./facts";
import type { Gap } from "./gaps";
import type { Matches } from "./matches";
import { wordsInLinks, type NearCopy } from "./nearCopies";
import { numbersOf } from "./numbers";
import { keyOf, occurrenceAt, sentencesIn, spotAt, textIn, type Stretch } from "./places";
import { areAlternatives, type QuietRules } from "./quiet";
import type { Reported } from "./rank";
import { describeDifferentEntries } from "./siblings";
import { namesOwnSubject } from "./subject";
import type { Occurrence } from "../rules/finding";

/** One copy's side of a drift. */
interface Side {
  readonly spot: Stretch;
  readonly around: Stretch;
}

interface Drift {
  readonly id: string;
  readonly sides: readonly [Side, Side];
  /** How many words the copies share. */
  readonly support: number;
  readonly score: number;
}

/** For each spot that disagrees there are at least this many sentences that match. */
const LINKS_PER_SPOT = 2;
/** Sibling entries are expected to differ, unless this many sentences match and nothing else does not. */
const LINKS_OF_SIBLINGS = 6;
/** The copies share at least this many words for each that a spot holds. */
const SUPPORT_PER_WORD = 1;

/** Entries that each speak of their own subject are meant to differ. */
export function areMeantToDiffer({ links, gaps }: NearCopy): boolean {
  const { a, b } = links[0]!;
  return gaps.some((gap) => {
    if (gap.a.length === 0 || gap.b.length === 0) return false;
    const [textA, textB] = [textIn(gap.a), textIn(gap.b)];
    return namesOwnSubject(textA, a, textB, b) || namesOwnSubject(textB, b, textA, a);
  });
}

/** The lowest confidence among the matching sentences. */
export function scoreOf({ links }: NearCopy): number {
  return links.reduce((lowest, { a, b, group: { scores } }) => {
    const [one, other] = [a.page.statements[a.index]!, b.page.statements[b.index]!];
    return one === other ? lowest : Math.min(lowest, scores.get(one) ?? 1, scores.get(other) ?? 1);
  }, 1);
}

function driftsIn(copy: NearCopy, matches: Matches, verdictOn: VerdictOn, rules: QuietRules): Drift[] {
  const { a: startA, b: startB } = copy.links[0]!;
  const links = copy.links.filter(({ group }) => group.stock < rules.stock);
  if (links.length < LINKS_PER_SPOT) return [];
  const starts = [startA, startB];
  if (areAlternatives(starts)) return [];
  const { siblings } = rules;
  const areSiblings =
    describeDifferentEntries(startA, startB) || siblings.areInOnePage(starts) || siblings.areInOneTemplate(starts);
  if (areSiblings && (links.length < LINKS_OF_SIBLINGS || copy.gaps.length > 1)) return [];

  const isSpot = ({ a, b, isInside }: Gap): boolean => {
    // Whoever writes a sibling entry, or says a thing twice in one page, adds and leaves out what they mean to.
    if (areSiblings || a.page === b.page) {
      const [textA, textB] = [textIn(a), textIn(b)];
      if (!isLightEdit(textA, textB) || !factsClash(textA, textB)) return false;
    }
    if (a.length > 0 && b.length > 0) return disagree(a, b, matches, verdictOn);
    const [added, lacking] = a.length > 0 ? [a, b] : [b, a];
    const [own, other] = a.length > 0 ? [startA, startB] : [startB, startA];
    if (!isInside && leadsElsewhere(added, lacking)) return false;
    return isAddition(added, lacking, matches) && !namesOwnSubject(textIn(added), own, "", other);
  };
  const spots = copy.gaps.filter(isSpot);
  if (spots.length === 0 || links.length < LINKS_PER_SPOT * spots.length || areMeantToDiffer(copy)) return [];

  const support = wordsInLinks(links);
  return spots
    .filter(({ a, b }) => support >= SUPPORT_PER_WORD * Math.abs(countWords(textIn(a)) - countWords(textIn(b))))
    .map(({ a, b, around }): Drift => {
      const wordings = [a, b].map((spot) => identityOf(textIn(spot))).sort();
      const sides: [Side, Side] = [
        { spot: a, around: around.a },
        { spot: b, around: around.b },
      ];
      const id = contentHash(["drift", copy.zone ?? "", ...wordings].join("\n\n"));
      return { id, sides, support, score: scoreOf(copy) };
    });
}

/** The same two wordings may disagree between many copies, which makes one finding. The best supported pair leads. */
function reportedOf(drifts: readonly Drift[], { kept }: QuietRules): Reported {
  const { id, support, sides: leading } = drifts[0]!;
  const [fuller, other] = leading.toSorted((a, b) => textIn(b.spot).length - textIn(a.spot).length) as [Side, Side];
  const all = [fuller, other, ...drifts.flatMap(({ sides }) => sides)];
  const sides = [...groupBy(all, ({ spot }) => keyOf(spot)).values()].map(([side]) => side!);
  const occurrences = sides.map(({ spot, around }, at): Occurrence => {
    const opposite = identityOf(textIn(spot)) === identityOf(textIn(fuller.spot)) ? other : fuller;
    return {
      ...occurrenceAt(around, around.length),
      role: at === 0 ? "original" : "copy",
      spot: spotAt(spot, textIn(opposite.spot), around),
    };
  });
  const isKept = kept.hasSentences(sides.flatMap(({ spot }) => sentencesIn(spot).map(({ text }) => identityOf(text))));
  const score = drifts.reduce((lowest, drift) => Math.min(lowest, drift.score), 1);
  return {
    finding: { id, kind: "drift", score, quiet: isKept, ...(isKept && { quietReason: "kept" }), occurrences },
    pages: sides.map(({ spot }) => spot.page),
    sentences: sumOf(sides, ({ around }) => around.length) / sides.length,
    words: support,
  };
}

/** The spots that disagree with several versions in their words alone: a blank that each copy fills in its own way. */
function blanksIn(drifts: readonly Drift[]): Set<string> {
  const versions = new Map<string, Set<string>>();
  for (const { id, sides } of drifts) {
    const [a, b] = sides.map(({ spot }) => textIn(spot));
    if (!a || !b || numbersOf(a) !== numbersOf(b)) continue;
    for (const { spot } of sides) versions.set(keyOf(spot), (versions.get(keyOf(spot)) ?? new Set<string>()).add(id));
  }
  return new Set([...versions].flatMap(([spot, ids]) => (ids.size > 1 ? spot : [])));
}

/** `isTold` says which spots another finding already speaks of. */
export function* driftsOf(
  copies: readonly NearCopy[],
  matches: Matches,
  verdictOn: VerdictOn,
  rules: QuietRules,
  isTold: (spot: Stretch) => boolean,
): Steps<Reported[]> {
  const drifts: Drift[] = [];
  for (const copy of copies) {
    drifts.push(
      ...driftsIn(copy, matches, verdictOn, rules).filter(({ sides }) => !sides.some(({ spot }) => isTold(spot))),
    );
    yield;
  }
  const blanks = blanksIn(drifts);
  drifts.sort((a, b) => b.support - a.support || compareText(a.id, b.id));

  // Three versions of one spot disagree in three ways, and two findings show them all.
  const shown = new Set<string>();
  const reported: Reported[] = [];
  for (const alike of groupBy(drifts, ({ id }) => id).values()) {
    const spots = alike.flatMap(({ sides }) => sides.map(({ spot }) => keyOf(spot)));
    if (spots.every((spot) => shown.has(spot)) || spots.some((spot) => blanks.has(spot))) continue;
    for (const spot of spots) shown.add(spot);
    reported.push(reportedOf(alike, rules));
    yield;
  }
  return reported;
}
