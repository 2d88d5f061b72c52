import { join } from "node:path";
import { Labels } from "../rules/decisions";
import { InputError } from "../errors";
import { LABELS, type Label } from "../model/types";
import { identityOf } from "../prose";
import { describeProblem, parsePairs } from "./pairs";
import { readStored, STORE_FOLDER, writeStored } from "./stored";

export interface LabelledPair {
  readonly a: string;
  readonly b: string;
  readonly label: Label | "not-same";
}

const HEADER = "a\tb\tlabel";

export function labelsPath(root: string): string {
  return join(root, STORE_FOLDER, "labels.pairs");
}

function cellOf(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

function isRow(line: string): boolean {
  return line.trim() !== "" && (!line.startsWith("#") || line.includes("\t"));
}

/** A bad row costs a warning, and the other rows hold. */
export async function loadLabels(root: string, warn: (message: string) => void): Promise<Labels> {
  const path = labelsPath(root);
  const text = await readStored(path);
  if (!text?.split(/[\r\n]/).some(isRow)) return new Labels();
  const { pairs, problems } = parsePairs(text, path);
  const error = problems.find(({ severity }) => severity === "error");
  if (error) warn(describeProblem(path, error));
  return new Labels(pairs.flatMap(({ a, b, label }) => (label ? [{ a, b, same: label === "same" }] : [])));
}

export async function removeLabel(root: string, a: string, b: string): Promise<void> {
  const path = labelsPath(root);
  const text = (await readStored(path)) ?? "";
  const keyOf = (...texts: string[]): string =>
    texts
      .map((one) => identityOf(cellOf(one)))
      .sort()
      .join("\n");
  const row = parsePairs(text, path).pairs.findLast((pair) => keyOf(pair.a, pair.b) === keyOf(a, b));
  if (row)
    await writeStored(
      path,
      text
        .split(/(?<=\n|\r(?!\n))/)
        .toSpliced(row.line - 1, 1)
        .join(""),
    );
}

/** Keeps the file's rows, its order of columns and its line ends. */
export async function appendLabels(root: string, pairs: readonly LabelledPair[]): Promise<void> {
  if (pairs.length === 0) return;
  const path = labelsPath(root);
  const old = (await readStored(path)) ?? "";
  const header = old.split(/\r\n?|\n/).find(isRow);
  const columns = (header ?? HEADER).split("\t").map((name) => name.trim().toLowerCase());
  if (!HEADER.split("\t").every((name) => columns.includes(name))) {
    throw new InputError(`${path} must start with the header "a", "b" and "label", separated by tabs.`);
  }

  const rows = pairs.map(({ a, b, label }) => {
    if (label !== "not-same" && !LABELS.includes(label)) throw new InputError(`${JSON.stringify(label)} is no label.`);
    if (a.trim() === "" || b.trim() === "") throw new InputError("A labelled pair needs two texts.");
    const cells = new Map(Object.entries({ a, b, label }));
    return columns.map((name) => cellOf(cells.get(name) ?? "")).join("\t");
  });
  const lineEnd = /\r\n?|\n/.exec(old)?.[0] ?? "\n";
  const before = /(?:^|[\r\n])$/.test(old) ? old : old + lineEnd;
  await writeStored(path, before + [...(header ? [] : [HEADER]), ...rows, ""].join(lineEnd));
}
