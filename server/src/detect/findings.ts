import { groupBy, type Steps } from "./collections";
import { compareText, contentHash } from "./content";
import type { Page, Statement } from "./corpus";
import { groupsOf, type Matches } from "./groups";
import { passagesOf, statementsAt, type Passage, type Place } from "./passages";
import { isQuiet, type QuietRules } from "./quiet";
import { rank, type Reported } from "./rank";
import type { Finding, Kind, Occurrence } from "./types";

export interface Rules extends QuietRules {
  readonly minimumWords: number;
  isReported(kind: Kind): boolean;
  /** Pages of different zones are never compared. A page with no zone is compared with all. */
  zoneOf(pageName: string): string | undefined;
}

const ORIGINAL = { role: "original" } as const;
const COPY = { role: "copy" } as const;

export function occurrenceAt({ page, index }: Place, length: number): Omit<Occurrence, "role"> {
  const { text } = page;
  const sentences = text.sentences.slice(index, index + length);
  const [start, end] = [sentences[0]!.start, sentences.at(-1).end];
  const range = { start: text.positionAt(start), end: text.positionAt(end) };
  return { file: text.file, start, end, range, text: text.source.slice(start, end), sentences };
}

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
  return { id, kind, score, quiet: isQuiet(passage, rules), occurrences };
}

function* passagesIn(pages: readonly Page[], matches: Matches, rules: Rules): Steps<Passage[]> {
  const counts = new Map<Statement, number>();
  for (const page of pages) {
    for (const statement of page.statements) {
      if (!statement || !(statement.repeated || matches.byStatement.has(statement))) continue;
      counts.set(statement, (counts.get(statement) ?? 0) + 1);
    }
    yield;
  }
  const inOrder = pages.toSorted((a, b) => compareText(a.name, b.name));
  return yield* passagesOf(inOrder, yield* groupsOf(counts, matches), rules.minimumWords);
}

/** The findings in rank order. They follow from the pages, the matches and the rules alone. */
export function* findingsOf(pages: Iterable<Page>, matches: Matches, rules: Rules): Steps<Finding[]> {
  const pagesByZone = groupBy(pages, ({ name }) => rules.zoneOf(name));
  const common = pagesByZone.get(undefined) ?? [];
  pagesByZone.delete(undefined);

  const reported: Reported[] = [];
  const report = (passage: Passage, zone?: string): void => {
    const finding = findingOf(passage, zone, rules);
    if (rules.isReported(finding.kind)) reported.push({ finding, passage });
  };
  const keyOf = ({ page, index }: Place, { groups }: Passage): string => `${page.name}\n${index}\n${groups.length}`;

  const reportedWithZone = new Set<string>();
  for (const [zone, own] of pagesByZone) {
    const isOwn = new Set(own);
    for (const passage of yield* passagesIn([...own, ...common], matches, rules)) {
      if (!passage.places.some(({ page }) => isOwn.has(page))) continue;
      report(passage, zone);
      for (const place of passage.places) reportedWithZone.add(keyOf(place, passage));
      yield;
    }
  }
  for (const passage of yield* passagesIn(common, matches, rules)) {
    if (!passage.places.every((place) => reportedWithZone.has(keyOf(place, passage)))) report(passage);
    yield;
  }
  return yield* rank(reported);
}
