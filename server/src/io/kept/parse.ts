import { closest, distance } from "fastest-levenshtein";
import { getNodeValue, type Node } from "jsonc-parser";
import * as v from "valibot";
import { InputError } from "../../errors";
import { LineIndex } from "../../prose";
import { parseJson, propertiesOf } from "../json";
import { mergeConflictIn } from "../mergeConflict";
import type { Fault } from "../stored";

export const VERSION = 1;

const KEYS = ["version", "repetitions", "files", "fingerprints"];
const MAX_TYPO_EDITS = 2;

export const Texts = v.array(v.string());
const FileName = v.pipe(
  v.string(),
  v.transform((name) => name.replaceAll("\\", "/").replace(/^\.?\//, "")),
);
const FilePair = v.strictTuple([FileName, FileName]);

/** What can be used of kept.json. */
export interface ParsedKept {
  readonly repetitions: string[][];
  readonly files: { readonly names: readonly string[]; readonly line: number }[];
  /** By file name. */
  readonly fingerprints: Map<string, string>;
  readonly faults: Fault[];
  /** Set where the text is not safe to add to. */
  damage?: Fault;
}

function readInto(kept: ParsedKept, path: string, text: string): void {
  const lines = new LineIndex(text);
  const lineOf = ({ offset }: Pick<Node, "offset">): number => lines.positionAt(offset).line + 1;
  const report = (node: Pick<Node, "offset">, message: string, isDamage = false): void => {
    const fault = { line: lineOf(node), message };
    kept.faults.push(fault);
    if (isDamage) kept.damage ??= fault;
  };
  const entriesOf = <Entry>(
    name: string,
    list: Node,
    schema: v.GenericSchema<unknown, Entry>,
    shape: string,
  ): [Entry, Node][] => {
    if (list.type !== "array") report(list, `"${name}" must be a list, in square brackets.`, true);
    return (list.type === "array" ? (list.children ?? []) : []).flatMap((node): [Entry, Node][] => {
      const { success, output } = v.safeParse(schema, getNodeValue(node));
      if (!success) report(node, `This entry is passed over: each of "${name}" must be ${shape}.`);
      return success ? [[output, node]] : [];
    });
  };

  const { tree, error } = parseJson(text);
  if (error) report(error, error.message, true);
  else if (tree && tree.type !== "object") report(tree, "The file must hold an object, in braces.", true);
  for (const { name, key, value } of propertiesOf(tree)) {
    if (name === "version") {
      if (Number(value.value) === VERSION) continue;
      throw new InputError(`${path} is not of version ${VERSION}, the one that this Sayonce reads.`);
    } else if (name === "repetitions") {
      for (const [texts] of entriesOf(name, value, Texts, "a list of sentences")) kept.repetitions.push(texts);
    } else if (name === "files") {
      for (const [names, node] of entriesOf(name, value, FilePair, "a pair of file names")) {
        kept.files.push({ names, line: lineOf(node) });
      }
    } else if (name === "fingerprints") {
      if (value.type !== "object") report(value, `"${name}" must be an object, in braces.`, true);
      for (const file of propertiesOf(value)) kept.fingerprints.set(file.name, String(file.value.value));
    } else {
      // Other keys are the user's own, unless they look like a slip.
      const meant = closest(name.toLowerCase(), KEYS);
      if (distance(name.toLowerCase(), meant) <= MAX_TYPO_EDITS || value.children?.[0]?.type === "array") {
        report(key, `Unknown key ${JSON.stringify(name)}. Did you mean "${meant}"?`);
      }
    }
  }
}

/** A fault costs only its own entry. Throws only for a file of another version. */
export function parseKept(path: string, text: string): ParsedKept {
  const kept: ParsedKept = { repetitions: [], files: [], fingerprints: new Map(), faults: [] };
  const conflict = mergeConflictIn(text);
  if (conflict) {
    kept.damage = { line: conflict.line, message: "Resolve this merge conflict. Until then, both sides count." };
    kept.faults.push(kept.damage);
  }
  for (const side of conflict?.sides ?? [text]) readInto(kept, path, side);
  return kept;
}
