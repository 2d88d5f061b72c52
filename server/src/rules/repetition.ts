// `exact` and `paraphrase`: a sentence or a passage that stands in several places. One search finds both.
import { sumOf } from "../collections";
import { contentHash } from "../content";
import { placeKey, type Place } from "../index/places";
import type { Group } from "../passages/groups";
import type { Reader } from "../passages/reader";
import { Repeats, wordsIn, type Passage } from "../passages/repeats";
import type { Cluster } from "../passages/scope";
import type { Finding, Kind } from "./finding";
import { uncovered } from "./covered";
import { bridgeIn } from "./match";
import { andOthers, counted, percent } from "./phrases";
import { quietReasonOf } from "./quiet";
import { occurrenceAt, type Draft, type Rule } from "./rule";

function draftOf(passage: Passage, zone: string | undefined, reader: Reader): Draft {
  const { groups, places, core } = passage;
  const versions = places.map(({ page, index }) => groups.map((_, column) => page.statementAt(index + column)));

  let [kind, score]: [Kind, number] = ["exact", 1];
  for (const [column, group] of groups.entries()) {
    if (versions.every((version) => version[column] === versions[0]![column])) continue;
    kind = "paraphrase";
    for (const version of versions) score = Math.min(score, group.scores.get(version[column]!) ?? 1);
  }

  const typicality = versions.map((version) =>
    sumOf([...groups.entries()], ([column, { representative }]) => Number(version[column] === representative)),
  );
  const original = typicality.reduce((best, count, at) => (count > typicality[best]! ? at : best), 0);
  const distinct = new Map(versions.map((version) => [version.join(), version])).values();
  const wordings = [...distinct].map((version) => version.map((one) => reader.identityOf(one)).join("\n"));
  const standing = {
    worth: core.reduce((best, { worth }) => Math.max(best, worth), 0),
    isStock: core.every(({ isStock }) => isStock),
    labelled: core.some(({ labelled }) => labelled),
  };
  const { worth, copyWorth } = reader.criteria.thresholds;
  const stretches = places.map(({ page, index }) => ({ page, index, length: groups.length }));
  const isNearVerbatim = ({ scores, labelled, representative }: Group): boolean =>
    scores.size > 0 && !labelled && reader.corpus.model.isForeign(reader.statements.textFor(representative));
  const isCopied = kind === "exact" || core.length > 1 || core[0]!.isCopied;
  return {
    id: contentHash([zone ?? "", ...wordings.sort()].join("\n\n")),
    kind,
    score,
    worth: standing.worth,
    nearVerbatim: (kind === "paraphrase" && groups.some(isNearVerbatim)) || undefined,
    partial: groups.some(({ isPartial }) => isPartial) || undefined,
    quietReason: quietReasonOf(stretches, standing, isCopied ? copyWorth : worth, reader),
    occurrences: [stretches[original]!, ...stretches.toSpliced(original, 1)].map((stretch, at) =>
      occurrenceAt(stretch, at === 0 ? "original" : "copy"),
    ),
    sentences: core.length,
    words: wordsIn(groups),
  };
}

function check(cluster: Cluster, reader: Reader): Draft[] {
  const drafts: Draft[] = [];
  const reportedWithZone = new Set<string>();
  for (const zone of cluster.groups.keys()) {
    const scope = reader.scopeOf(zone);
    const { minimumWords, thresholds } = reader.criteria;
    const repeats = new Repeats(scope, minimumWords, bridgeIn(scope, reader), thresholds.copyWorth);
    for (const passage of scope.groupsIn(cluster).flatMap((group) => repeats.startingWith(group))) {
      const { places, groups } = passage;
      const keyAt = ({ page, index }: Place): string => `${groups.length} ${placeKey(page.id, index)}`;
      if (!places.some((place) => scope.owns(place))) continue;
      if (zone !== undefined) for (const place of places) reportedWithZone.add(keyAt(place));
      else if (places.every((place) => reportedWithZone.has(keyAt(place)))) continue;
      drafts.push(draftOf(passage, zone, reader));
    }
  }
  return drafts;
}

/** Each half of a split sentence may have found it, and a passage may have bridged a pair that is in no group. */
function withPairsOnce(drafts: readonly Draft[]): Draft[] {
  const isPair = ({ occurrences }: Draft): boolean => occurrences.length === 2 && occurrences[0]!.length === 1;
  const others = drafts.filter((draft) => !isPair(draft));
  return [...others, ...uncovered(drafts.filter(isPair), others)];
}

const repetition = {
  advice: "Keep one copy and link to it, or accept the repetition with --update-baseline.",
  severity: "information",
  canBeBaselined: true,
  check,
  headline: ({ occurrences }: Finding) => {
    const { start, end } = occurrences[0]!.indexes;
    return `${counted(end - start, "sentence")} in ${counted(occurrences.length, "place")}`;
  },
} satisfies Partial<Rule>;

export const exact: Rule = {
  ...repetition,
  kind: "exact",
  title: "Exact copy",
  meaning: "Verbatim copies",
  message: ({ name, others }) => `Word for word the same as ${andOthers(name, others, "other place")}.`,
};

export const paraphrase: Rule = {
  ...repetition,
  kind: "paraphrase",
  merge: withPairsOnce,
  title: "Paraphrase",
  meaning: "The same statement in other words",
  message: ({ name, others, finding }) =>
    `${finding.nearVerbatim ? "Nearly word for word" : "Says"} the same as ${andOthers(name, others, "other place")} (${percent(finding.score)}).`,
};
