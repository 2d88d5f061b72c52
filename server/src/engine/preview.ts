// A whole report takes too long in a large workspace to follow each keystroke. A preview works out again only the
// findings around an edit, and moves the rest along. It always starts from a whole report, so errors cannot add up.
import { sumOf } from "../collections";
import { rivalOf } from "../detect/conflicts";
import { spellingsOf, type Corpus, type Page, type Statement } from "../detect/corpus";
import type { Revision } from "../detect/edits";
import type { Folding } from "../detect/generated";
import { mergedMatches } from "../detect/matches";
import { changeBetween, moverFor, reaches, type PageChange } from "../detect/pageChange";
import { statementsIn } from "../detect/places";
import type { Siblings } from "../detect/siblings";
import { runsWith, withAllMatches } from "../detect/surroundings";
import type { Finding, Occurrence } from "../rules/finding";
import { identityOf } from "../prose";
import { paced } from "../io/pace";
import type { Detector } from "./detector";
import { likenessIn, reportedIn, withBaseline, type Likeness } from "./pipeline";
import type { Settings } from "./settings";
import type { Analysis, RunOptions } from "./types";

export type Report = Pick<Analysis, "findings" | "findingsIn">;

/** A whole report, and what it learned of the whole corpus. */
export interface Basis extends Likeness {
  readonly report: Report;
  readonly pages: ReadonlyMap<string, Page>;
  readonly siblings: Siblings;
  readonly folding: Folding;
}

type Changes = ReadonlyMap<string, PageChange>;

const MOST_CHANGED_PAGES = 8;
/** With more sentences around the edit than this, a preview would only put off the whole report. */
const MOST_SENTENCES = 30_000;

/** By file. There are none to give if a page has come or gone, or if many have changed. */
export function changesSince({ pages }: Basis, corpus: Corpus): Changes | undefined {
  if (pages.size !== corpus.pages.size) return undefined;
  const changes = new Map<string, PageChange>();
  for (const [file, page] of corpus.pages) {
    const old = pages.get(file);
    if (old === page) continue;
    if (!old || changes.size === MOST_CHANGED_PAGES) return undefined;
    changes.set(file, changeBetween(old, page));
  }
  return changes;
}

function reachesChange({ occurrences }: Finding, changes: Changes, version: keyof PageChange): boolean {
  return occurrences.some((one) => changes.has(one.file) && reaches(one, changes.get(one.file)![version]));
}

/** The statements in the changes, and in the findings that the changes broke into. */
function statementsAtStake(changes: Changes, report: Report, corpus: Corpus): (Statement | undefined)[] {
  const broken = [...changes.keys()].flatMap(report.findingsIn).filter((one) => reachesChange(one, changes, "before"));
  const texts = new Set<string>();
  for (const { occurrences } of broken)
    for (const { sentences } of occurrences) for (const { text } of sentences) texts.add(text);
  return [
    ...[...changes.values()].flatMap(({ before, after }) => [...statementsIn(before), ...statementsIn(after)]),
    ...[...texts].map((text) => corpus.find(identityOf(text))),
  ];
}

function patched(report: Report, changes: Changes, atStake: ReadonlySet<Statement>, local: Finding[]): Report {
  const texts = new Set([...atStake].flatMap(spellingsOf));
  const isAtStake = (finding: Finding, version: keyof PageChange): boolean =>
    finding.occurrences.every(({ sentences }) => sentences.some(({ text }) => texts.has(text))) ||
    reachesChange(finding, changes, version);
  const movers = new Map([...changes].map(([file, change]) => [file, moverFor(change)]));
  const move = (occurrence: Occurrence): Occurrence => movers.get(occurrence.file)?.(occurrence) ?? occurrence;
  const carried = (findings: readonly Finding[]): Finding[] =>
    findings
      .filter((finding) => !isAtStake(finding, "before"))
      .map((finding) => ({ ...finding, occurrences: finding.occurrences.map(move) }));

  const fresh = local.filter((finding) => isAtStake(finding, "after"));
  const byFile = new Map<string, Finding[]>();
  let all: Finding[] | undefined;
  return {
    get findings() {
      return (all ??= [...fresh, ...carried(report.findings)]);
    },
    findingsIn(file) {
      if (!byFile.has(file)) {
        const own = fresh.filter(({ occurrences }) => occurrences.some((one) => one.file === file));
        byFile.set(file, [...own, ...carried(report.findingsIn(file))]);
      }
      return byFile.get(file)!;
    },
  };
}

export async function previewOf(
  basis: Basis,
  changes: Changes,
  allRevisions: readonly Revision[],
  detector: Detector,
  settings: Settings,
  run: RunOptions,
): Promise<Report | undefined> {
  const { corpus } = detector;
  const news = await paced(likenessIn(await detector.matchRecent(run), detector, settings), run.signal);
  const [firm, loose] = [mergedMatches(basis.firm, news.firm), mergedMatches(basis.loose, news.loose)];
  const touched = statementsAtStake(changes, basis.report, corpus);
  const rivals = touched.map((one) => one && rivalOf(one, detector.candidates.versionsOf));
  const atStake = withAllMatches([...touched, ...rivals], firm, loose);
  const stretches = runsWith(atStake, corpus);
  if (sumOf(stretches, ({ length }) => length) > MOST_SENTENCES) return undefined;

  const revisions = allRevisions.map((revision) => ({
    ...revision,
    edits: revision.edits.filter(({ after }) => statementsIn(after).some((one) => one && atStake.has(one))),
  }));
  const material = { firm, loose, stretches, revisions, siblings: basis.siblings };
  const { reported } = await reportedIn(material, detector, settings, run);
  const folded = reported.map((one) => basis.folding.apply(one));
  return patched(basis.report, changes, atStake, withBaseline(folded, settings));
}
