// The project's own model-labelled and model-written pairs. A hash names each source sentence, whose text is not ours.
import { readFileSync } from "node:fs";
import { sha256 } from "../../server/src/model/manifest";
import type { Label } from "../../server/src/model/types";
import { type LabelledRow, readTrainingSentences } from "./data";

const HASH_LENGTH = 12;
/** `{right|wrong}`: the one spot at which a rewording and its near miss differ. */
const SPOT = /\{(.*)\|(.*)\}/;

export interface Rewording {
  readonly original: string;
  readonly paraphrase: string;
  readonly nearMiss: string;
  /** What the near miss is to the other two. */
  readonly label: Label;
}

export interface OwnData {
  readonly mined: readonly LabelledRow[];
  readonly rewordings: readonly Rewording[];
}

export function hashOf(sentence: string): string {
  return sha256(sentence).slice(0, HASH_LENGTH);
}

function rowsOf<Row>(name: string): Row[] {
  const [, ...rows] = readFileSync(`models/recipe/${name}.tsv`, "utf8").trimEnd().split("\n");
  return rows.map((row) => row.split("\t") as Row);
}

function filled(template: string, side: "$1" | "$2"): string {
  return template
    .replace(SPOT, side)
    .replace(/ +(?= |[.,](?: |$))/g, "")
    .trim();
}

export function readOwnData(): OwnData {
  const sentences = new Map<string, { text: string; source: string }>();
  for (const [source, texts] of readTrainingSentences()) {
    for (const text of texts) sentences.set(hashOf(text), { text, source });
  }
  const named = (hash: string): { text: string; source: string } => {
    const sentence = sentences.get(hash);
    if (!sentence) throw new Error(`The training data has no sentence with the hash ${hash}.`);
    return sentence;
  };
  return {
    mined: rowsOf<[string, string, Label, "0" | "1"]>("mined-labels").map(([a, b, label, stock]) => ({
      a: named(a).text,
      b: named(b).text,
      source: named(a).source,
      label,
      stock,
    })),
    rewordings: rowsOf<[string, Label, string]>("rewordings").map(([hash, label, template]) => ({
      original: named(hash).text,
      paraphrase: filled(template, "$1"),
      nearMiss: filled(template, "$2"),
      label,
    })),
  };
}
