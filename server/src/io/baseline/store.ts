import { parse as parseJson, type ParseError } from "jsonc-parser";
import { join } from "node:path";
import { compareText } from "../../content";
import { InputError } from "../../errors";
import { IDENTITY_VERSION, identityOf, LineIndex } from "../../prose";
import { readStored, STORE_FOLDER, writeStored } from "../stored";
import { FINGERPRINT_LENGTH } from "./sentences";
import type { Baseline, BaselineEntry } from "./types";

const VERSION = 1;
const WRITE_AGAIN = "Write it again with `sayonce check --update-baseline`.";

export function baselinePath(root: string): string {
  return join(root, STORE_FOLDER, "baseline.json");
}

function isEntry(value: unknown): value is BaselineEntry {
  const { text, count, differs = false } = (value ?? {}) as Record<string, unknown>;
  return typeof text === "string" && Number.isInteger(count) && Number(count) > 0 && typeof differs === "boolean";
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}

function isFingerprints(value: unknown): value is string {
  return isText(value) && value.length % FINGERPRINT_LENGTH === 0;
}

function parse(file: string, text: string): Baseline {
  const refuse = (cause: string): never => {
    throw new InputError(`The baseline ${file} ${cause}. ${WRITE_AGAIN}`);
  };
  // Whoever deletes the last entry by hand leaves a comma.
  const errors: ParseError[] = [];
  const stored = (parseJson(text, errors, { allowTrailingComma: true }) ?? {}) as Record<string, unknown>;
  if (errors[0]) {
    const line = new LineIndex(text).positionAt(errors[0].offset).line + 1;
    refuse(`${/^<{7} /m.test(text) ? "has a merge conflict" : "is not valid JSON"} at line ${line}`);
  }
  const listOf = <Item>(name: string, isItem: (value: unknown) => value is Item): Item[] => {
    const list = stored[name];
    if (!Array.isArray(list)) return refuse(`has no list "${name}"`);
    const bad = list.findIndex((item) => !isItem(item));
    return bad < 0 ? (list as Item[]) : refuse(`has a bad entry, number ${bad + 1} of "${name}"`);
  };
  if (stored.version !== VERSION) refuse(`is not of version ${VERSION}, the one that this Sayonce reads`);
  if (stored.normalisation !== IDENTITY_VERSION) refuse("comes from a Sayonce that normalises text in another way");

  const repeated = new Map<string, BaselineEntry>();
  for (const entry of listOf("repeated", isEntry)) {
    const identity = identityOf(entry.text);
    // A merge may keep the lines of both sides.
    if (entry.count > (repeated.get(identity)?.count ?? 0)) repeated.set(identity, entry);
  }
  return {
    paths: listOf("paths", isText),
    generated: listOf("generated", isText),
    repeated,
    others: listOf("others", isFingerprints),
  };
}

/** Undefined if there is no such file. */
export async function loadBaseline(file: string): Promise<Baseline | undefined> {
  const text = await readStored(file);
  return text === undefined ? undefined : parse(file, text);
}

function field(name: string, items: readonly unknown[]): string {
  const lines = items.map((item) => `\n    ${JSON.stringify(item)}`);
  return `  "${name}": [${lines.join(",")}${lines.length > 0 ? "\n  " : ""}]`;
}

/** Sorted, with one entry a line, so that diffs are small and branches merge. */
export function saveBaseline(file: string, { paths, generated, repeated, others }: Baseline): Promise<void> {
  const entries = [...repeated].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry);
  const fields = [
    `  "version": ${VERSION}`,
    `  "normalisation": ${IDENTITY_VERSION}`,
    field("paths", paths),
    field("generated", generated),
    field("repeated", entries),
    field("others", others),
  ];
  return writeStored(file, `{\n${fields.join(",\n")}\n}\n`);
}
