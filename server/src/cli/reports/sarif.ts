import { pathToFileURL } from "node:url";
import { version } from "../../../../package.json";
import type { Occurrence } from "../../rules/finding";
import { nameFrom } from "../../engine/paths";
import { KINDS, RULES } from "../../rules";
import type { Severity } from "../../io/configuration/types";
import { counted } from "../output";
import { annotationOf, sourceRoot } from "./annotation";
import { LineHashes } from "./lineHash";
import type { Report, ReportedFinding } from "./types";
import { rangeOf } from "./versions";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const SOURCE_ROOT = "%SRCROOT%";
/** GitHub shows no more. */
const MOST_RELATED = 100;
/** GitHub refuses a file with more. */
const MOST_RESULTS = 25_000;

function levelOf(severity: Severity): string {
  return severity === "error" || severity === "warning" ? severity : "note";
}

/** In a message, brackets make links and braces make placeholders. */
function escape(text: string): string {
  return text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}

function messageOf(text: string): object {
  return { text: escape(text) };
}

/** Findings that start on one line would pass for one alert, so all but the first add their ids. */
function fingerprintsOf(findings: readonly ReportedFinding[]): string[] {
  const [hashes, taken] = [new LineHashes(), new Set<string>()];
  return findings.map(({ id, kind, focus }) => {
    const hash = hashes.at(focus.file, rangeOf(focus).start.line) ?? id;
    const key = [kind, focus.file, hash].join("\n");
    const isTaken = taken.has(key);
    taken.add(key);
    return isTaken ? `${hash}:${id}` : hash;
  });
}

/** What an upload to GitHub would not show as it should. */
export function sarifCautions({ findings }: Report): string[] {
  const [over, quiet] = [findings.length - MOST_RESULTS, findings.filter(({ quiet }) => quiet).length];
  return [
    ...(over > 0 ? [`Left out the last ${counted(over, "finding")}: GitHub refuses a file with more results.`] : []),
    ...(quiet > 0
      ? [
          `GitHub ignores suppressions, and would open alerts for ${counted(quiet, "quiet finding")}. Leave out --all to upload there.`,
        ]
      : []),
  ];
}

function artifactOf(file: string, base: string): object {
  return { uri: nameFrom(base, file).split("/").map(encodeURIComponent).join("/"), uriBaseId: SOURCE_ROOT };
}

function locationOf(occurrence: Occurrence, base: string): object {
  const { start, end } = rangeOf(occurrence);
  const { spot, text } = occurrence;
  const region = {
    startLine: start.line + 1,
    startColumn: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
    snippet: { text: spot ? text.slice(spot.start - occurrence.start, spot.end - occurrence.start) : text },
  };
  return { physicalLocation: { artifactLocation: artifactOf(occurrence.file, base), region } };
}

function resultOf(finding: ReportedFinding, primaryLocationLineHash: string, base: string): object {
  const { id, kind, score, severity, quiet, quietReason, generated, focus, occurrences } = finding;
  const others = occurrences.filter((occurrence) => occurrence !== focus).slice(0, MOST_RELATED);
  // GitHub shows a related place only where the message links to it.
  const links = others.map((one, id) => `[${escape(nameFrom(base, one.file))}:${rangeOf(one).start.line + 1}](${id})`);
  return {
    ruleId: kind,
    ruleIndex: KINDS.indexOf(kind),
    level: levelOf(severity),
    message: { text: `${escape(annotationOf(finding, base).join("\n"))}\nSee ${links.join(", ")}.` },
    locations: [locationOf(focus, base)],
    relatedLocations: others.map((one, id) => ({ id, ...locationOf(one, base), message: messageOf(one.role) })),
    partialFingerprints: { "sayonce/v1": id, primaryLocationLineHash },
    suppressions: quiet ? [{ kind: "external", justification: quietReason }] : [],
    properties: { score, generated },
  };
}

/** SARIF 2.1.0. */
export function sarifReport(report: Report): object {
  const { skipped, modelId } = report;
  const findings = report.findings.slice(0, MOST_RESULTS);
  const fingerprints = fingerprintsOf(findings);
  const base = sourceRoot();
  const rules = KINDS.map((kind) => ({
    id: kind,
    shortDescription: { text: RULES[kind].meaning },
    fullDescription: { text: `${RULES[kind].meaning}.` },
    help: { text: RULES[kind].advice },
    defaultConfiguration: { level: levelOf(RULES[kind].severity) },
  }));
  const skippedFiles = skipped.map(({ file, reason }) => ({
    level: "warning",
    message: messageOf(`Skipped: ${reason}`),
    locations: [{ physicalLocation: { artifactLocation: artifactOf(file, base) } }],
  }));
  const cautions = sarifCautions(report).map((text) => ({ level: "warning", message: messageOf(text) }));
  const run = {
    tool: { driver: { name: "Sayonce", semanticVersion: version, rules, properties: { model: modelId } } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: [...skippedFiles, ...cautions] }],
    originalUriBaseIds: { [SOURCE_ROOT]: { uri: pathToFileURL(base).href.replace(/\/?$/, "/") } },
    columnKind: "utf16CodeUnits",
    results: findings.map((finding, at) => resultOf(finding, fingerprints[at]!, base)),
  };
  return { $schema: SCHEMA, version: "2.1.0", runs: [run] };
}
