// The project's own model-labelled pairs. The file names each sentence by a hash, since the text is not ours to publish.
import { readFileSync } from "node:fs";
import { sha256 } from "../../server/src/model/manifest";
import type { Label } from "../../server/src/model/types";
import { type LabelledRow, readTrainingSentences } from "./data";

const FILE = "models/recipe/mined-labels.tsv";
const HASH_LENGTH = 12;

export function hashOf(text: string): string {
  return sha256(text).slice(0, HASH_LENGTH);
}

export function readMined(): LabelledRow[] {
  const sentences = new Map<string, { text: string; source: string }>();
  for (const [source, texts] of readTrainingSentences()) {
    for (const text of texts) sentences.set(hashOf(text), { text, source });
  }
  const [, ...rows] = readFileSync(FILE, "utf8").trimEnd().split("\n");
  return rows.map((row) => {
    const [hashA, hashB, label, stock] = row.split("\t") as [string, string, Label, "0" | "1"];
    const [a, b] = [sentences.get(hashA), sentences.get(hashB)];
    if (!a || !b) throw new Error(`${FILE} names a sentence that the training data lacks: ${row}`);
    return { a: a.text, b: b.text, source: a.source, label, stock };
  });
}
