import { join } from "node:path";
import { groupBy } from "../../collections";
import type { Finding, Generated, Kind } from "../../rules/finding";
import { CONFIGURATION_FILE } from "../../io/configuration";
import { KINDS, RULES } from "../../rules";
import { EXCUSES } from "../excuses";
import { counted, shownPath } from "../output";
import type { Report, ReportedFinding } from "./types";

const SHORT_ID_LENGTH = 8;
const MOST_GLOBS = 5;

export function shortId({ id }: { readonly id: string }): string {
  return id.slice(0, SHORT_ID_LENGTH);
}

/** A finding that stands for generated pages has the kind of its example, which would mislead as a title. */
export function labelOf({ kind, generated }: Finding): Kind | "generated" {
  return generated ? "generated" : kind;
}

export function countsByLabel(findings: readonly Finding[]): [label: Kind | "generated", count: number][] {
  const groups = groupBy(findings, labelOf);
  return [...KINDS, "generated" as const].flatMap((label) =>
    groups.has(label) ? [[label, groups.get(label)!.length]] : [],
  );
}

function generatedPages(root: string, { folder, paths, pages, findings, evidence }: Generated): string {
  const where =
    evidence === "repetition" && pages === 1
      ? `${shownPath(join(root, paths[0]!))}, which looks generated`
      : `${counted(pages, "page")} of ${shownPath(join(root, folder))}/ ${evidence === "marker" ? "marked as" : "that look"} generated`;
  return `${counted(findings, "finding")} in ${where}`;
}

/** What is wrong, in a phrase. */
export function headlineOf(finding: ReportedFinding): string {
  const { kind, generated, root } = finding;
  return generated ? generatedPages(root, generated) : RULES[kind].headline(finding);
}

/** What to add to the configuration to be rid of generated pages. */
export function adviceOn({ generated, root }: ReportedFinding): string | undefined {
  if (!generated) return undefined;
  const [shown, rest] = [generated.exclude.slice(0, MOST_GLOBS), generated.exclude.length - MOST_GLOBS];
  const globs = shown.map((glob) => JSON.stringify(glob)).join(", ");
  const more = rest > 0 ? ` and ${rest} more, which --format json lists,` : "";
  return `To leave them out, add ${globs}${more} to "exclude" in ${shownPath(join(root, CONFIGURATION_FILE))}`;
}

export function excuseNotes({ excuse }: ReportedFinding): string[] {
  return excuse ? [`advice only (${EXCUSES[excuse]})`] : [];
}

export function notesOn(finding: ReportedFinding): string[] {
  const { kind, score, quiet, quietReason, generated, nearVerbatim } = finding;
  const hasScore = !generated && ["paraphrase", "overlap", "conflict"].includes(kind);
  const silence = quietReason ? `quiet (${quietReason})` : "quiet";
  const scored = `${nearVerbatim ? "nearly word for word, " : ""}score ${score.toFixed(2)}`;
  return [...(hasScore ? [scored] : []), ...(quiet ? [silence] : []), ...excuseNotes(finding)];
}

/** The result in a sentence. */
export function totalOf({ findings, stats, since, baselines }: Report, withKinds = true): string {
  const kinds = countsByLabel(findings).map(([label, count]) => `${count.toLocaleString("en-US")} ${label}`);
  const isBeyondBaseline = baselines.length > 0 && !findings.some(({ baselined }) => baselined);
  const noun = isBeyondBaseline ? "new finding" : "finding";
  const found = findings.length > 0 ? counted(findings.length, noun) : `No ${noun}s`;
  const detail = withKinds && kinds.length > 0 ? ` (${kinds.join(", ")})` : "";
  const size = `${counted(stats.files, "file")}, ${counted(stats.sentences, "sentence")}`;
  return `${found}${detail}${since === undefined ? "" : ` since ${since},`} in ${size}.`;
}
