import { groupBy } from "../../collections";
import { nameFrom } from "../../engine/paths";
import { counted, printable } from "../output";
import { annotationOf, sourceRoot } from "./annotation";
import { labelOf, totalOf } from "./phrases";
import { omissionLines } from "./summary";
import type { Report, ReportedFinding } from "./types";
import { rangeOf } from "./versions";

/** Of each level, in one step. */
const MOST_SHOWN = 10;

function escapeMessage(line: string): string {
  return printable(line).replaceAll("%", "%25");
}

function escapeProperty(value: string | number): string {
  return escapeMessage(String(value)).replaceAll(":", "%3A").replaceAll(",", "%2C");
}

function levelOf({ severity }: ReportedFinding): string {
  return severity === "error" || severity === "warning" ? severity : "notice";
}

/** They come first, so that they are among those shown. */
function overflowCommands(findings: readonly ReportedFinding[]): string[] {
  return [...groupBy(findings, levelOf)].flatMap(([level, { length }]) => {
    const message = `GitHub shows only ${MOST_SHOWN - 1} of these ${counted(length, level)}. The log of this step has them all.`;
    return length > MOST_SHOWN ? `::${level} title=Sayonce::${message}` : [];
  });
}

function commandFor(finding: ReportedFinding, base: string): string {
  const { focus } = finding;
  const { start, end } = rangeOf(focus);
  const properties = {
    file: nameFrom(base, focus.file),
    line: start.line + 1,
    endLine: end.line + 1,
    // GitHub takes columns only within one line.
    ...(start.line === end.line && { col: start.character + 1, endColumn: end.character + 1 }),
    title: `Sayonce (${labelOf(finding)})`,
  };
  const list = Object.entries(properties).map(([name, value]) => `${name}=${escapeProperty(value)}`);
  return `::${levelOf(finding)} ${list.join(",")}::${annotationOf(finding, base).map(escapeMessage).join("%0A")}`;
}

/** Workflow commands, which GitHub Actions shows as annotations. */
export function githubReport(report: Report): string[] {
  const base = sourceRoot();
  const commands = report.findings.map((finding) => commandFor(finding, base));
  return [...overflowCommands(report.findings), ...commands, printable(totalOf(report)), ...omissionLines(report)];
}
