// The project's own model-labelled and model-written pairs. The files name each real sentence by a hash, since its
// text is not ours to publish.
import { sha256 } from "../../server/src/model/manifest";
import { type Label, LABELS } from "../../server/src/model/types";
import { type LabelledRow, readTable, readTableAt, readTrainingSentences, type TextExample } from "./data";

const FOLDER = "models/recipe/labels";
const HASH_LENGTH = 12;
/** Probabilities are kept in thousandths. */
const CERTAINTY = 1000;
/** As in pytorch/examples.py. */
const HELD_OUT_EVERY = 10;

export interface Variant {
  readonly text: string;
  /** Against the sentence that it was made from. */
  readonly label: Label;
}

/** A real sentence, with the same statement in other words, and each of the two with a few words replaced. */
export interface Family {
  readonly original: string;
  readonly paraphrase: string;
  readonly changedOriginal?: Variant;
  readonly changedParaphrase?: Variant;
  readonly rewordedOriginal?: Variant;
}

/** A written sentence, one that contradicts it, and some that only look as if they did. */
export interface Contrast {
  readonly original: string;
  readonly conflict: string;
  readonly harmless: readonly string[];
}

export type LabelledEdit = Pick<LabelledRow, "a" | "b" | "label">;

type WrittenColumn = "original" | "paraphrase" | "changeToParaphrase" | "changeToOriginal" | "rewordingOfOriginal";

let sentencesByHash: Map<string, { text: string; source: string }> | undefined;

export function hashOf(text: string): string {
  return sha256(text).slice(0, HASH_LENGTH);
}

function sentenceWith(hash: string): { text: string; source: string } {
  sentencesByHash ??= new Map(
    [...readTrainingSentences()].flatMap(([source, texts]) => texts.map((text) => [hashOf(text), { text, source }])),
  );
  const sentence = sentencesByHash.get(hash);
  if (!sentence) throw new Error(`${FOLDER} names a sentence that the training data lacks: ${hash}`);
  return sentence;
}

export function readOwnLabels(...rounds: number[]): LabelledRow[] {
  return rounds
    .flatMap((round) => readTableAt<Omit<LabelledRow, "source">>(`${FOLDER}/${round}.tsv`))
    .map((row) => ({
      ...row,
      a: sentenceWith(row.a).text,
      b: sentenceWith(row.b).text,
      source: sentenceWith(row.a).source,
    }));
}

function readEditedByHash(): Map<string, string> {
  const edited = readTable<Record<"a" | "b", string>>("docs/rewrites").flatMap(({ a, b }) => [a, b]);
  return new Map(edited.map((text) => [hashOf(text), text]));
}

/** Light edits from the development sites, to measure with. `edits-dev` has only heavier ones. */
export function readLightEdits(): LabelledEdit[] {
  const editedByHash = readEditedByHash();
  return readTableAt<LabelledEdit>(`${FOLDER}/light-edits-dev.tsv`).map(({ a, b, label }) => ({
    a: editedByHash.get(a)!,
    b: editedByHash.get(b)!,
    label,
  }));
}

/** The pair teacher's verdicts, on near neighbours and real edits. */
export function readTaught(): TextExample[] {
  const editedByHash = readEditedByHash();
  const textWith = (hash: string): string => editedByHash.get(hash) ?? sentenceWith(hash).text;
  return readTableAt<Record<"a" | "b" | Label | "stock", string>>(`${FOLDER}/taught.tsv`).map((row) => ({
    a: textWith(row.a),
    b: textWith(row.b),
    label: { probabilities: LABELS.map((label) => Number(row[label]) / CERTAINTY) },
    stock: Number(row.stock) / CERTAINTY,
    weight: 1,
  }));
}

/** A change is `label:start:end:replacement`, or empty. */
function changed(text: string, change: string): Variant | undefined {
  const [, label, start, end, replacement] = /^(\w+):(\d+):(\d+):(.*)$/.exec(change) ?? [];
  if (!label) return undefined;
  const edited = text.slice(0, Number(start)) + replacement! + text.slice(Number(end));
  return { text: edited.replace(/ {2,}/g, " ").trim(), label: label as Label };
}

/** For two sentences that say the same: the second changed so that it disagrees, and so that it only seems to. */
export function readDrifts(): (a: string, b: string) => Variant[] {
  const rows = readTableAt<Record<"a" | "b" | "conflict" | "compatible", string>>(`${FOLDER}/drifts.tsv`);
  const byPair = new Map(rows.map((row) => [row.a + row.b, [row.conflict, row.compatible]]));
  return (a, b) => (byPair.get(hashOf(a) + hashOf(b)) ?? []).flatMap((change) => changed(b, change) ?? []);
}

export function readContrasts(): Record<"learnt" | "heldOut", Contrast[]> {
  const tables = ["look-alikes", "turned"].map((name) =>
    readTableAt<Omit<Contrast, "harmless"> & Record<string, string>>(`${FOLDER}/${name}.tsv`).map(
      ({ original, conflict, compatible, paraphrase, parallel }): Contrast => ({
        original,
        conflict,
        harmless: [compatible, paraphrase, parallel].filter((text) => text !== undefined),
      }),
    ),
  );
  const those = (isHeldOut: boolean): Contrast[] =>
    tables.flatMap((rows) => rows.filter((_, at) => (at % HELD_OUT_EVERY === 0) === isHeldOut));
  return { learnt: those(false), heldOut: those(true) };
}

export function readFamilies(): Family[] {
  return readTableAt<Record<WrittenColumn, string>>(`${FOLDER}/written.tsv`).map((row) => {
    const original = sentenceWith(row.original).text;
    return {
      original,
      paraphrase: row.paraphrase,
      changedOriginal: changed(original, row.changeToOriginal),
      changedParaphrase: changed(row.paraphrase, row.changeToParaphrase),
      rewordedOriginal: changed(original, row.rewordingOfOriginal),
    };
  });
}
