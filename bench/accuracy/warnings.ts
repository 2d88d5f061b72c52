// All the `conflict` and `drift` findings that are shown, to be read in context. The labels are kept by the findings' ids.
import { readTableAt } from "../../models/recipe/data";
import { nameFrom } from "../../server/src/engine/paths";
import type { Finding, Kind } from "../../server/src/rules/finding";
import { markdownTable } from "../statistics";

const KINDS: readonly Kind[] = ["conflict", "drift"];
const LABELS_FILE = "bench/accuracy/warning-labels.tsv";

export interface Warning extends Pick<Finding, "id" | "kind"> {
  readonly lines: readonly string[];
}

export function warningsIn(findings: readonly Finding[], folder: string): Warning[] {
  return findings
    .filter(({ kind, quiet }) => KINDS.includes(kind) && !quiet)
    .map(({ id, kind, occurrences }) => ({
      id,
      kind,
      lines: occurrences.map(
        ({ file, spot }) => `${nameFrom(folder, file)}:${spot!.range.start.line + 1} ${spot!.wording}`,
      ),
    }));
}

export function reportOnWarnings(all: readonly Warning[]): string {
  const labels = new Map(
    readTableAt<Record<"finding" | "real", string>>(LABELS_FILE).map((row) => [row.finding, row.real]),
  );
  const unlabelled = all.filter(({ id }) => !labels.has(id));
  if (unlabelled.length > 0) {
    const listed = unlabelled.map(({ id, kind, lines }) => [`${id} ${kind}`, ...lines].join("\n  "));
    return [`Add a label for each of these warnings to ${LABELS_FILE}:`, ...listed].join("\n");
  }
  return markdownTable(
    ["Warning", "Shown", "Real"],
    KINDS.map((kind) => {
      const own = all.filter((one) => one.kind === kind);
      return [`\`${kind}\``, String(own.length), String(own.filter(({ id }) => labels.get(id) === "1").length)];
    }),
  );
}
