// Random shown repetitions, to be labelled in context and without their scores. The labels are kept by a hash of the texts.
import { readTableAt } from "../../models/recipe/data";
import { hashOf } from "../../models/recipe/ownData";
import { nameFrom } from "../../server/src/engine/paths";
import { LABELS } from "../../server/src/model/types";
import { identityOf } from "../../server/src/prose";
import type { Finding, Kind, Occurrence } from "../../server/src/rules/finding";
import { markdownTable } from "../statistics";

const SIZE = 100;
const KINDS: readonly Kind[] = ["exact", "paraphrase", "overlap"];
const LABELS_FILE = "bench/accuracy/finding-labels.tsv";

export interface Shown {
  readonly kind: Kind;
  readonly hash: string;
  readonly lines: readonly string[];
}

/** Of each, the original and the first copy in other words. */
export function shownIn(findings: readonly Finding[], folder: string): Shown[] {
  const textOf = ({ sentences }: Occurrence): string => sentences.map(({ text }) => text).join(" ");
  return findings
    .filter(({ kind, quiet, generated }) => KINDS.includes(kind) && !quiet && !generated)
    .map(({ kind, occurrences: [original, ...copies] }) => {
      const copy = copies.find((one) => identityOf(textOf(one)) !== identityOf(textOf(original!))) ?? copies[0]!;
      const lines = [original!, copy].map(
        (one) => `${nameFrom(folder, one.file)}:${one.range.start.line + 1} ${textOf(one)}`,
      );
      return { kind, hash: hashOf([original!, copy].map(textOf).sort().join("\n")), lines };
    });
}

export function reportOnSample(all: readonly Shown[]): string {
  // The lowest hashes are a random draw that changes little with the model, so most labels serve again.
  const sample = all.toSorted((a, b) => (a.hash < b.hash ? -1 : 1)).slice(0, SIZE);
  const table = readTableAt<Record<"finding" | "label" | "worth", string>>(LABELS_FILE);
  const labels = new Map(table.map((row) => [row.finding, row]));
  const unlabelled = sample.filter(({ hash }) => !labels.has(hash));
  if (unlabelled.length > 0) {
    const listed = unlabelled.map(({ hash, lines }) => [hash, ...lines].join("\n  "));
    return [`Add a label for each of these findings to ${LABELS_FILE}:`, ...listed].join("\n");
  }
  return markdownTable(
    ["Kind", "Shown", "Drawn", "Worthwhile", ...LABELS.map((label) => `\`${label}\``)],
    KINDS.map((kind) => {
      const own = sample.filter((one) => one.kind === kind).map(({ hash }) => labels.get(hash)!);
      const counts = [
        all.filter((one) => one.kind === kind),
        own,
        own.filter(({ worth }) => worth === "1"),
        ...LABELS.map((label) => own.filter((one) => one.label === label)),
      ];
      return [`\`${kind}\``, ...counts.map(({ length }) => String(length))];
    }),
  );
}
