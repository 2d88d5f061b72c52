import { join } from "node:path";
import { Labels } from "../passages/decisions";
import { InputError } from "../errors";
import { LABELS, type Label } from "../model/types";
import { identityOf } from "../prose";
import { mergeConflictIn } from "./mergeConflict";
import { parsePairs } from "./pairs";
import { HEADER, headerIn, isRow, rowOf } from "./pairs/format";
import { asProse } from "./pairs/prose";
import { problemOf, readStored, STORE_FOLDER, type StoredProblem, updateStored } from "./stored";

export interface LabelledPair {
  readonly a: string;
  readonly b: string;
  readonly label: Label | "not-same";
}

export function labelsPath(root: string): string {
  return join(root, STORE_FOLDER, "labels.pairs");
}

function cellOf(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** A bad row costs only itself. */
export async function loadLabels(root: string): Promise<{ labels: Labels; problem?: StoredProblem }> {
  const path = labelsPath(root);
  const text = await readStored(path);
  if (!text?.split(/[\r\n]/).some(isRow)) return { labels: new Labels() };
  const { pairs, problems } = parsePairs(text, path);
  const conflict = mergeConflictIn(text);
  const faults = conflict
    ? [{ line: conflict.line, message: "Resolve this merge conflict. Until then, both sides count." }]
    : problems.filter(({ severity }) => severity === "error");
  // Sayonce writes prose, in which a star is a star, and a writer may paste Markdown. So a row counts both ways.
  const marked = asProse({ pairs, problems }).pairs.filter(({ cells }) => cells);
  const rows = [...pairs, ...marked]
    .sort((x, y) => x.line - y.line)
    .flatMap(({ a, b, label }) => (label ? [{ a, b, label, same: label === "same" }] : []));
  return { labels: new Labels(rows), problem: problemOf(path, faults) };
}

function keyOf(...texts: string[]): string {
  const identities = texts.map((text) => identityOf(cellOf(text)));
  return identities.sort().join("\n");
}

export function removeLabel(root: string, a: string, b: string): Promise<void> {
  const path = labelsPath(root);
  return updateStored(root, path, (text) => {
    const row = parsePairs(text, path).pairs.findLast((pair) => keyOf(pair.a, pair.b) === keyOf(a, b));
    const lines = text.split(/(?<=\n|\r(?!\n))/);
    return row ? lines.toSpliced(row.line - 1, 1).join("") : text;
  });
}

/** Keeps the file's rows, its order of columns and its line ends. */
function withRows(path: string, old: string, pairs: readonly LabelledPair[]): string {
  const lines = old.split(/\r\n?|\n/).filter(isRow);
  const columns = (lines.length > 0 ? lines : [HEADER]).map(headerIn).find(Boolean);
  if (!columns) {
    throw new InputError(`${path} must have the header "a", "b" and "label", separated by tabs.`);
  }

  const rows = pairs.map(({ a, b, label }) => {
    if (label !== "not-same" && !LABELS.includes(label)) throw new InputError(`${JSON.stringify(label)} is no label.`);
    if (a.trim() === "" || b.trim() === "") throw new InputError("A labelled pair needs two texts.");
    const cells = new Map(Object.entries({ a, b, label }));
    return rowOf(columns.map((name) => cellOf(cells.get(name) ?? "")));
  });
  const lineEnd = /\r\n?|\n/.exec(old)?.[0] ?? "\n";
  const before = /(?:^|[\r\n])$/.test(old) ? old : old + lineEnd;
  return before + [...(lines.length > 0 ? [] : [HEADER]), ...rows, ""].join(lineEnd);
}

export async function appendLabels(root: string, pairs: readonly LabelledPair[]): Promise<void> {
  const path = labelsPath(root);
  if (pairs.length > 0) await updateStored(root, path, (old) => withRows(path, old, pairs));
}
