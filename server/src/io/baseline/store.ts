import { getNodeValue, type Node } from "jsonc-parser";
import { join } from "node:path";
import * as v from "valibot";
import { compareText } from "../../content";
import { InputError } from "../../errors";
import { firstIdentityOf, IDENTITY_VERSION, identityOf, LineIndex } from "../../prose";
import { parseJson, propertiesOf } from "../json";
import { mergeConflictIn } from "../mergeConflict";
import { readStored, STORE_FOLDER, updateStored } from "../stored";
import { FINGERPRINT_LENGTH } from "./sentences";
import type { Baseline, BaselineEntry } from "./types";

const VERSION = 1;
const IDENTITIES = new Map<unknown, Baseline["identityOf"]>([
  [1, firstIdentityOf],
  [IDENTITY_VERSION, identityOf],
]);
const WRITE_AGAIN = "Write it again with `sayonce check --update-baseline`.";

const Entry = v.object({
  text: v.string(),
  count: v.pipe(v.number(), v.integer(), v.minValue(1)),
  differs: v.optional(v.boolean()),
});
const Fingerprints = v.pipe(
  v.string(),
  v.check(({ length }) => length % FINGERPRINT_LENGTH === 0),
);

export function baselinePath(root: string): string {
  return join(root, STORE_FOLDER, "baseline.json");
}

function parse(file: string, text: string, warn?: (message: string) => void): Baseline {
  const describe = (cause: string): string => `The baseline ${file} ${cause}. ${WRITE_AGAIN}`;
  const refuse = (cause: string): never => {
    throw new InputError(describe(cause));
  };
  const faults: string[] = [];
  const { tree, error } = parseJson(text);
  if (error) {
    const conflict = mergeConflictIn(text);
    if (conflict) refuse(`has a merge conflict at line ${conflict.line}`);
    refuse(`is not valid JSON at line ${new LineIndex(text).positionAt(error.offset).line + 1}`);
  }
  const stored = new Map<string, Node>(propertiesOf(tree).map(({ name, value }) => [name, value]));
  const listOf = <Item>(name: string, schema: v.GenericSchema<Item>): Item[] => {
    const list = stored.get(name);
    if (list?.type !== "array") faults.push(`has no list "${name}"`);
    const items = list?.type === "array" ? (getNodeValue(list) as unknown[]) : [];
    return items.flatMap((item, index) => {
      const { success, output } = v.safeParse(schema, item);
      if (!success) faults.push(`has a bad entry, number ${index + 1} of "${name}"`);
      return success ? [output] : [];
    });
  };
  if (stored.get("version")?.value !== VERSION) refuse(`is not of version ${VERSION}, the one that this Sayonce reads`);
  const ownIdentityOf =
    IDENTITIES.get(stored.get("normalisation")?.value) ??
    refuse("comes from a Sayonce that normalises text in another way");

  const repeated = new Map<string, BaselineEntry>();
  for (const entry of listOf("repeated", Entry)) {
    const identity = ownIdentityOf(entry.text);
    // A merge may keep the lines of both sides.
    if (entry.count > (repeated.get(identity)?.count ?? 0)) repeated.set(identity, entry);
  }
  const [paths, generated] = [listOf("paths", v.string()), listOf("generated", v.string())];
  const baseline = { identityOf: ownIdentityOf, paths, generated, repeated, others: listOf("others", Fingerprints) };
  if (faults[0] && !warn) refuse(faults[0]);
  if (faults[0]) warn?.(describe(faults[0]));
  return baseline;
}

/** Undefined if there is no such file. With `warn`, a bad entry is passed over; without, as in a gate, it is an error. */
export async function loadBaseline(file: string, warn?: (message: string) => void): Promise<Baseline | undefined> {
  const text = await readStored(file);
  return text === undefined ? undefined : parse(file, text, warn);
}

function listText(items: readonly unknown[]): string {
  const lines = items.map((item) => `\n    ${JSON.stringify(item)}`);
  return `[${lines.join(",")}${lines.length > 0 ? "\n  " : ""}]`;
}

/** Sorted, with one entry a line, so that diffs are small and branches merge. Keys of the user's own stay. */
export function saveBaseline(root: string, file: string, baseline: Baseline): Promise<void> {
  const entries = [...baseline.repeated].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry);
  const own = new Map([
    ["version", String(VERSION)],
    ["normalisation", String(IDENTITY_VERSION)],
    ["paths", listText(baseline.paths)],
    ["generated", listText(baseline.generated)],
    ["repeated", listText(entries)],
    ["others", listText(baseline.others)],
  ]);
  return updateStored(root, file, (old) => {
    const { tree, error } = parseJson(mergeConflictIn(old)?.sides[0] ?? old);
    // After a syntax error, parts of an entry could pass for keys.
    const sound = propertiesOf(tree).filter(({ value }) => !error || value.offset + value.length <= error.offset);
    const foreign = sound.filter(({ name }) => !own.has(name));
    const fields = [...foreign.map(({ name, value }) => [name, JSON.stringify(getNodeValue(value))]), ...own];
    const text = `{\n${fields.map(([name, value]) => `  ${JSON.stringify(name)}: ${value}`).join(",\n")}\n}\n`;
    return old.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
  });
}
