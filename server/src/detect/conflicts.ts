// One sentence that two places give with different numbers. In real docs most such pairs are meant to differ, so only
// a limit, default or requirement that names its own subject counts.
import type { TextPair } from "../model/types";
import type { VerdictOn } from "./change";
import { append, type Steps } from "../collections";
import { compareText, contentHash } from "../content";
import type { Statement } from "./corpus";
import type { Labels } from "../rules/decisions";
import { occurrenceAt, spotAt, textIn, type Stretch } from "./places";
import { areAlternatives, type QuietRules } from "./quiet";
import { isDated, type Reported } from "./rank";
import type { Scope } from "./scopes";
import { describeDifferentEntries } from "./siblings";
import { namesOwnSubject, sectionsAround, subjectAt } from "./subject";
import type { Finding, Occurrence } from "../rules/finding";
import { termsOf, wordsOf } from "./words";

/** The statements that differ from this one in their digits alone, itself included. */
export type VersionsOf = (statement: Statement) => readonly Statement[];

export interface Dispute {
  readonly zone: string | undefined;
  readonly versions: readonly [Statement, Statement];
  /** Where each version stands. */
  readonly places: readonly [Stretch[], Stretch[]];
}

const RULE =
  /\b(?:defaults?|limit(?:s|ed)?|maximum|minimum|at (?:most|least)|up to|must|requires?|expires?|times? out|timeout|(?:kept|valid) for|or (?:later|higher|newer)|(?:more|fewer|less|older|longer) than)\b/i;
/** Its subject is the section that it stands in. */
const LEANS_ON_CONTEXT =
  /\b(?:this|these|it|its|they|here|following|example)\b|^(?:the )?(?:default|maximum|minimum|must|value|limit)\b/i;
const NUMBER = /^[vV]?\d/;

function differInOneNumber(a: Statement, b: Statement): boolean {
  const [wordsA, wordsB] = [wordsOf(a.identity), wordsOf(b.identity)];
  const differing = wordsA.filter((word, at) => word !== wordsB[at]);
  return a.numbers !== b.numbers && differing.length === 1 && NUMBER.test(differing[0]!);
}

/** The other version of a rule that has just two. More than two are a pattern that each place fills in. */
export function rivalOf(statement: Statement, versionsOf: VersionsOf): Statement | undefined {
  if (!RULE.test(statement.text) || LEANS_ON_CONTEXT.test(statement.text)) return undefined;
  const versions = versionsOf(statement);
  const rival = versions.length === 2 ? versions.find((version) => version !== statement) : undefined;
  return rival && differInOneNumber(statement, rival) ? rival : undefined;
}

/** Under a heading about something else, such as a plan or a platform, the sentence may hold for that alone. */
function standsUnderItsSubject(place: Stretch): boolean {
  const subject = subjectAt(place);
  return sectionsAround(place).length === 0 || [...termsOf(textIn(place))].some((term) => subject.has(term));
}

function areMeantToDiffer(a: Stretch, b: Stretch, { siblings }: QuietRules): boolean {
  if (a.page === b.page || [a, b].some((place) => isDated(place.page) || !standsUnderItsSubject(place))) return true;
  if (areAlternatives([a, b]) || describeDifferentEntries(a, b) || siblings.areInOneTemplate([a, b])) return true;
  return namesOwnSubject(textIn(a), a, textIn(b), b) || namesOwnSubject(textIn(b), b, textIn(a), a);
}

export function* disputesIn(scopes: readonly Scope[], versionsOf: VersionsOf, labels: Labels): Steps<Dispute[]> {
  const disputes: Dispute[] = [];
  for (const { zone, stretches, own } of scopes) {
    const rivals = new Map<Statement, Statement>();
    for (const { page, index, length } of stretches) {
      for (const statement of page.statements.slice(index, index + length)) {
        const rival = statement?.numbers && rivalOf(statement, versionsOf);
        if (rival && !labels.of(rival.identity)?.get(statement.identity))
          rivals.set(statement, rival).set(rival, statement);
      }
      yield;
    }
    const places = new Map<Statement, Stretch[]>();
    for (const { page, index, length } of rivals.size > 0 ? stretches : []) {
      for (let at = index; at < index + length; at++) {
        if (rivals.has(page.statements[at]!)) append(places, page.statements[at]!, { page, index: at, length: 1 });
      }
      yield;
    }
    for (const [a, b] of rivals) {
      const [placesA, placesB] = [places.get(a), places.get(b)];
      if (!placesA || !placesB || compareText(a.identity, b.identity) > 0) continue;
      if ([...placesA, ...placesB].some(({ page }) => own.has(page)))
        disputes.push({ zone, versions: [a, b], places: [placesA, placesB] });
    }
  }
  return disputes;
}

export function questionOn({ versions: [a, b] }: Dispute): TextPair {
  return [a.text, b.text];
}

/** `isTold` says which spots another finding already speaks of. */
export function conflictsOf(
  disputes: readonly Dispute[],
  verdictOn: VerdictOn,
  rules: QuietRules,
  isTold: (spot: Stretch) => boolean,
): Reported[] {
  return disputes.flatMap((dispute): Reported[] => {
    const { zone, versions, places } = dispute;
    const [verdict, all] = [verdictOn(...questionOn(dispute)), places.flat()];
    if (verdict?.label !== "conflict" || all.some(isTold)) return [];
    if (places[0].some((a) => areMeantToDiffer(a, places[1][0]!, rules))) return [];
    if (places[1].some((b) => areMeantToDiffer(places[0][0]!, b, rules))) return [];

    const occurrences = all.map((place, at): Occurrence => ({
      ...occurrenceAt(place, 1),
      role: at === 0 ? "original" : "copy",
      spot: spotAt(place, versions[at < places[0].length ? 1 : 0].text),
    }));
    const identities = versions.map(({ identity }) => identity);
    const id = contentHash(["conflict", zone ?? "", ...identities].join("\n\n"));
    const quiet = rules.kept.hasSentences(identities);
    const score = verdict.probabilities.conflict;
    const finding: Finding = { id, kind: "conflict", score, quiet, ...(quiet && { quietReason: "kept" }), occurrences };
    return [{ finding, pages: all.map(({ page }) => page), sentences: 1, words: versions[0].words }];
  });
}
