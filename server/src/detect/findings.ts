import type { Steps } from "../collections";
import { contentHash } from "../content";
import type { Matches } from "./matches";
import { passagesOf, statementsAt, wordsIn, type Passage } from "./passages";
import { keyOf, occurrenceAt, type Place } from "./places";
import { quietReasonOf, type QuietRules } from "./quiet";
import type { Reported } from "./rank";
import { groupsIn, type Scope } from "./scopes";
import { describeDifferentEntries } from "./siblings";
import type { Finding, Kind, Occurrence } from "../rules/finding";

export interface Rules extends QuietRules {
  readonly minimumWords: number;
}

const ORIGINAL = { role: "original" } as const;
const COPY = { role: "copy" } as const;

function findingOf(passage: Passage, zone: string | undefined, rules: Rules): Finding {
  const { groups, places } = passage;
  const versions = places.map((place) => statementsAt(place, passage));

  let [kind, score]: [Kind, number] = ["exact", 1];
  for (const [column, group] of groups.entries()) {
    if (versions.every((version) => version[column] === versions[0]![column])) continue;
    kind = "paraphrase";
    for (const version of versions) score = Math.min(score, group.scores.get(version[column]!) ?? 1);
  }

  const representatives = versions.map((version) =>
    version.filter((statement, column) => statement === groups[column]!.representative),
  );
  const original = representatives.reduce(
    (best, { length }, index) => (length > representatives[best]!.length ? index : best),
    0,
  );
  const occurrences = [places[original]!, ...places.toSpliced(original, 1)].map((place, index): Occurrence =>
    Object.assign(occurrenceAt(place, groups.length), index === 0 ? ORIGINAL : COPY),
  );

  const distinct = kind === "exact" ? versions.slice(0, 1) : versions;
  const wordings = new Set(distinct.map((version) => version.map(({ identity }) => identity).join("\n")));
  const id = contentHash([zone ?? "", ...[...wordings].sort()].join("\n\n"));
  const quietReason = quietReasonOf(passage, rules);
  return { id, kind, score, quiet: !!quietReason, ...(quietReason && { quietReason }), occurrences };
}

/** The `exact` and `paraphrase` findings. */
export function* repetitionsIn(scopes: readonly Scope[], matches: Matches, rules: Rules): Steps<Reported[]> {
  const reported: Reported[] = [];
  const reportedWithZone = new Set<string>();
  for (const scope of scopes) {
    const { zone, stretches, own } = scope;
    for (const passage of yield* passagesOf(stretches, yield* groupsIn(scope, matches), rules.minimumWords)) {
      const { places, groups, core } = passage;
      const keyAt = (place: Place): string => `${groups.length} ${keyOf(place)}`;
      if (!places.some(({ page }) => own.has(page))) continue;
      if (zone !== undefined) for (const place of places) reportedWithZone.add(keyAt(place));
      else if (places.every((place) => reportedWithZone.has(keyAt(place)))) continue;
      const finding = findingOf(passage, zone, rules);
      const isPatterned =
        rules.siblings.areInOneTemplate(places) ||
        places.slice(1).every((place) => describeDifferentEntries(places[0]!, place));
      reported.push({
        finding,
        pages: places.map(({ page }) => page),
        sentences: core.length,
        words: wordsIn(groups),
        isPatterned,
      });
      yield;
    }
  }
  return reported;
}
