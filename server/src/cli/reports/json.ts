import type { Occurrence } from "../../rules/finding";
import type { Analysis } from "../../engine/types";
import { shownPath } from "../output";
import type { BaselineOutcome, Report, ReportedFinding, ReportedSections } from "./types";

function occurrenceJson({ file, role, text, range, cell, previousText, verbatim, spot }: Occurrence): object {
  return {
    file: shownPath(file),
    role,
    text,
    range,
    cell,
    previousText,
    verbatim,
    spot: spot && {
      range: spot.range,
      wording: spot.wording,
      differences: spot.differences.map(({ start, end }) => ({ start, end })),
    },
  };
}

function findingJson(finding: ReportedFinding): object {
  const { id, kind, score, worth, partial, nearVerbatim, quiet, quietReason, baselined, generated, excuse } = finding;
  const occurrences = finding.occurrences.map(occurrenceJson);
  return {
    id,
    kind,
    score,
    worth,
    partial,
    nearVerbatim,
    quiet,
    quietReason,
    baselined,
    generated,
    excuse,
    occurrences,
  };
}

function sectionsJson({ sides, findings }: ReportedSections): object {
  return {
    sides: sides.map(({ file, scope, title, range, statements, same, partly, disagreeing }) => {
      return { file: shownPath(file), scope, title, range, statements, same, partly, disagreeing };
    }),
    findings: findings.map(({ id }) => id),
  };
}

function baselineJson({ file, updated, accepted, unused }: BaselineOutcome): object {
  return { file: shownPath(file), updated, accepted, unused: unused.map(({ text }) => text) };
}

export function skippedJson(skipped: Analysis["skipped"]): object[] {
  return skipped.map(({ file, reason }) => ({ file: shownPath(file), reason }));
}

export function jsonReport({ stats, skipped, coverage, baselines, sections, findings }: Report): object {
  return {
    stats,
    skipped: skippedJson(skipped),
    ...Object.fromEntries(Object.entries(coverage).filter(([, list]: [string, unknown[]]) => list.length > 0)),
    baselines: baselines.length > 0 ? baselines.map(baselineJson) : undefined,
    sections: sections().map(sectionsJson),
    findings: findings.map(findingJson),
  };
}
