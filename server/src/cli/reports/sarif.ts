import { pathToFileURL } from "node:url";
import { version } from "../../../../package.json";
import type { Occurrence } from "../../rules/finding";
import { nameFrom } from "../../engine/paths";
import { KINDS, RULES } from "../../rules";
import type { Severity } from "../../io/configuration/types";
import { annotationOf, sourceRoot } from "./annotation";
import type { Report, ReportedFinding } from "./types";
import { rangeOf } from "./versions";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const SOURCE_ROOT = "%SRCROOT%";
/** GitHub shows no more. */
const MOST_RELATED = 100;

function levelOf(severity: Severity): string {
  return severity === "error" || severity === "warning" ? severity : "note";
}

/** In a message, brackets make links and braces make placeholders. */
function messageOf(text: string): object {
  return { text: text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") };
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

function resultOf(finding: ReportedFinding, base: string): object {
  const { id, kind, score, severity, quiet, quietReason, generated, focus, occurrences } = finding;
  const others = occurrences.filter((occurrence) => occurrence !== focus).slice(0, MOST_RELATED);
  return {
    ruleId: kind,
    ruleIndex: KINDS.indexOf(kind),
    level: levelOf(severity),
    message: messageOf(annotationOf(finding, base).join("\n")),
    locations: [locationOf(focus, base)],
    relatedLocations: others.map((one, id) => ({ id, ...locationOf(one, base), message: messageOf(one.role) })),
    partialFingerprints: { "sayonce/v1": id },
    suppressions: quiet ? [{ kind: "external", justification: quietReason }] : [],
    properties: { score, generated },
  };
}

/** SARIF 2.1.0. */
export function sarifReport({ findings, skipped, modelId }: Report): object {
  const base = sourceRoot();
  const rules = KINDS.map((kind) => ({
    id: kind,
    shortDescription: { text: RULES[kind].meaning },
    fullDescription: { text: `${RULES[kind].meaning}.` },
    help: { text: RULES[kind].advice },
    defaultConfiguration: { level: levelOf(RULES[kind].severity) },
  }));
  const toolExecutionNotifications = skipped.map(({ file, reason }) => ({
    level: "warning",
    message: messageOf(`Skipped: ${reason}`),
    locations: [{ physicalLocation: { artifactLocation: artifactOf(file, base) } }],
  }));
  const run = {
    tool: { driver: { name: "Sayonce", semanticVersion: version, rules, properties: { model: modelId } } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    originalUriBaseIds: { [SOURCE_ROOT]: { uri: pathToFileURL(base).href.replace(/\/?$/, "/") } },
    columnKind: "utf16CodeUnits",
    results: findings.map((finding) => resultOf(finding, base)),
  };
  return { $schema: SCHEMA, version: "2.1.0", runs: [run] };
}
