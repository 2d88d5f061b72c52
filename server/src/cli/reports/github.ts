import { nameFrom } from "../../engine/paths";
import { printable } from "../output";
import { annotationOf, sourceRoot } from "./annotation";
import { labelOf, totalOf } from "./phrases";
import { omissionLines } from "./summary";
import type { Report, ReportedFinding } from "./types";
import { rangeOf } from "./versions";

function escapeMessage(line: string): string {
  return printable(line).replaceAll("%", "%25");
}

function escapeProperty(value: string | number): string {
  return escapeMessage(String(value)).replaceAll(":", "%3A").replaceAll(",", "%2C");
}

function commandFor(finding: ReportedFinding, base: string): string {
  const { severity, focus } = finding;
  const { start, end } = rangeOf(focus);
  const properties = {
    file: nameFrom(base, focus.file),
    line: start.line + 1,
    endLine: end.line + 1,
    // GitHub takes columns only within one line.
    ...(start.line === end.line && { col: start.character + 1, endColumn: end.character + 1 }),
    title: `Sayonce (${labelOf(finding)})`,
  };
  const level = severity === "error" || severity === "warning" ? severity : "notice";
  const list = Object.entries(properties).map(([name, value]) => `${name}=${escapeProperty(value)}`);
  return `::${level} ${list.join(",")}::${annotationOf(finding, base).map(escapeMessage).join("%0A")}`;
}

/** Workflow commands, which GitHub Actions shows as annotations. */
export function githubReport(report: Report): string[] {
  const base = sourceRoot();
  const commands = report.findings.map((finding) => commandFor(finding, base));
  return [...commands, printable(totalOf(report)), ...omissionLines(report)];
}
