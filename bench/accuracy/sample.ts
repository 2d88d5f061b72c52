// Random `paraphrase` findings, to be labelled without their scores. The labels are kept by the hash of the two texts.
import { readFileSync } from "node:fs";
import { readLabelled } from "../../models/recipe/data";
import { hashOf } from "../../models/recipe/ownData";
import type { Finding } from "../../server/src/rules/finding";
import { LABELS } from "../../server/src/model/types";
import { identityOf } from "../../server/src/prose";
import { withWorkspace } from "../workspaces";
import type { Split } from "./sets";
import { markdownTable, share } from "../statistics";

const SIZE = 100;
const LABELS_FILE = "bench/accuracy/finding-labels.tsv";

interface Shown {
  readonly hash: string;
  readonly texts: readonly string[];
}

/** The original, and the first copy in other words. */
function shownBy({ occurrences }: Finding): Shown {
  const [original, ...copies] = occurrences.map(({ sentences }) => sentences.map(({ text }) => text).join(" "));
  const texts = [original!, copies.find((copy) => identityOf(copy) !== identityOf(original!)) ?? copies[0]!];
  return { hash: hashOf(texts.toSorted().join("\n")), texts };
}

export async function reportOnSample(modelDirectory: string | undefined, split: Split): Promise<string> {
  const all: Shown[] = [];
  for (const source of new Set(readLabelled(`found-${split}`).map((row) => row.source))) {
    const { findings } = await withWorkspace(source, { modelDirectory }, (workspace) => workspace.analyse());
    all.push(...findings.filter(({ kind, quiet }) => kind === "paraphrase" && !quiet).map(shownBy));
  }
  // The lowest hashes are a random draw that changes little with the model, so most labels serve again.
  const sample = all.sort((a, b) => (a.hash < b.hash ? -1 : 1)).slice(0, SIZE);
  const lines = readFileSync(LABELS_FILE, "utf8").split("\n");
  const labels = new Map(lines.map((line) => line.split("\t") as [string, string]));
  const unlabelled = sample.filter(({ hash }) => !labels.has(hash));
  if (unlabelled.length > 0) {
    const listed = unlabelled.map(({ hash, texts }) => [hash, ...texts].join("\n  "));
    return [`Add a label for each of these findings to ${LABELS_FILE}:`, ...listed].join("\n");
  }
  const countOf = (label: string): number => sample.filter(({ hash }) => labels.get(hash) === label).length;
  return markdownTable(
    ["Label", `Drawn from ${all.length} findings`],
    LABELS.map((label) => [`\`${label}\``, share(countOf(label), sample.length)]),
  );
}
