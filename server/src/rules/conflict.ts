// One sentence that two places give with different numbers. In real docs most such pairs are meant to differ, so only
// a limit, default or requirement that names its own subject counts.
import { compareText, contentHash } from "../content";
import { textIn, type Stretch } from "../index/places";
import type { Statement } from "../index/statements";
import type { Reader } from "../passages/reader";
import type { Cluster, Scope } from "../passages/scope";
import { differenceOf, english, termsOf } from "../text";
import { andOthers, counted } from "./phrases";
import { occurrenceWithSpot, type Draft, type Rule } from "./rule";
import { describeDifferentEntries, areInOneTemplate } from "./siblings";
import { apartFromEdits } from "./spots";
import { eitherNamesOwnSubject, isDated, subjectAt } from "./subject";

function stateOneRuleTwoWays(a: string, b: string): boolean {
  if (!english.rule.test(a) || english.leansOnContext.test(a)) return false;
  const { changes } = differenceOf(a, b);
  return changes.length === 1 && changes[0]!.kind === "quantity";
}

/** Under a heading about something else, such as a plan or a platform, the sentence may hold for that alone. */
function standsUnderItsSubject(place: Stretch): boolean {
  const subject = subjectAt(place);
  return (
    place.page.headingsAt(place.index).length === 0 || [...termsOf(textIn(place))].some((term) => subject.has(term))
  );
}

function areMeantToDiffer(a: Stretch, b: Stretch, reader: Reader): boolean {
  if (a.page === b.page || [a, b].some((place) => isDated(place.page) || !standsUnderItsSubject(place))) return true;
  return describeDifferentEntries([a, b]) || areInOneTemplate([a, b], reader) || eitherNamesOwnSubject(a, b);
}

function draftFor(versions: readonly [Statement, Statement], scope: Scope, reader: Reader): Draft[] {
  const [placesA, placesB] = versions.map((one) => scope.placesOf(one).map((place) => ({ ...place, length: 1 }))) as [
    Stretch[],
    Stretch[],
  ];
  const [[firstA], [firstB], all] = [placesA, placesB, [...placesA, ...placesB]];
  if (!firstA || !firstB || !all.some((place) => scope.owns(place))) return [];
  if (placesA.some((a) => areMeantToDiffer(a, firstB, reader))) return [];
  if (placesB.some((b) => areMeantToDiffer(firstA, b, reader))) return [];
  const [textA, textB] = [reader.statements.textFor(versions[0]), reader.statements.textFor(versions[1])];
  const verdict = reader.verdictOn({ text: textA }, { text: textB });
  if (verdict?.label !== "conflict") return [];

  const identities = versions.map((one) => reader.identityOf(one));
  const draft: Draft = {
    id: contentHash(["conflict", scope.zone ?? "", ...identities].join("\n\n")),
    kind: "conflict",
    score: verdict.probabilities.conflict,
    quietReason: reader.criteria.kept.hasSentences(identities) ? "kept" : undefined,
    occurrences: all.map((place, at) =>
      occurrenceWithSpot(place, at === 0 ? "original" : "copy", place, at < placesA.length ? textB : textA),
    ),
    sentences: 1,
    words: reader.statements.wordsIn(versions[0]),
  };
  return [draft];
}

function check(cluster: Cluster, reader: Reader): Draft[] {
  return cluster.statements.flatMap((a) => {
    const b = reader.rivalOf(a);
    if (!b || compareText(reader.identityOf(a), reader.identityOf(b)) > 0 || reader.labelOn(a, b)) return [];
    if (!stateOneRuleTwoWays(reader.statements.textFor(a), reader.statements.textFor(b))) return [];
    return [...cluster.groups.keys()].flatMap((zone) => draftFor([a, b], reader.scopeOf(zone), reader));
  });
}

function merge(drafts: readonly Draft[], moreUrgent: readonly Draft[]): Draft[] {
  const drifts = drafts.length > 0 ? moreUrgent.filter(({ kind }) => kind === "drift") : [];
  const drifted = new Set(drifts.flatMap(({ occurrences }) => occurrences.map(({ spot }) => spot!.wording)));
  return apartFromEdits(drafts, moreUrgent).filter(
    ({ occurrences }) => !occurrences.some(({ spot }) => drifted.has(spot!.wording)),
  );
}

export const conflict: Rule = {
  kind: "conflict",
  title: "Conflict",
  meaning: "The same statement, with a fact that disagrees",
  advice: "Find out which copy is right, and correct the others.",
  severity: "warning",
  canBeBaselined: true,
  check,
  merge,
  headline: ({ occurrences }) => `${counted(occurrences.length, "place")} disagree on a fact`,
  message: ({ name, others }) => `Disagrees with ${andOthers(name, others, "other")}.`,
};
