// The file holds sentences, not hashes: reviewers can read it, and it outlives a change in how text is normalised.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { findNodeAtLocation, getNodeValue } from "jsonc-parser";
import * as v from "valibot";
import type { KeptEntries } from "../passages/decisions";
import { InputError } from "../errors";
import type { Configuration } from "./configuration/types";
import { parseJson, putJson } from "./json";
import { parseKept, Texts, VERSION } from "./kept/parse";
import { findRenamed, fingerprintOf } from "./kept/renamed";
import { problemOf, readStored, STORE_FOLDER, type StoredProblem, updateStored } from "./stored";

const EMPTY = `${JSON.stringify({ version: VERSION, repetitions: [], files: [] }, undefined, 2)}\n`;

export interface LoadedKept {
  /** With each page under its present name. */
  readonly entries: KeptEntries;
  /** The pages whose renaming would change the entries. */
  readonly pages: readonly string[];
  readonly problem?: StoredProblem;
}

export function keptPath(root: string): string {
  return join(root, STORE_FOLDER, "kept.json");
}

export async function loadKept(root: string, configuration: Configuration): Promise<LoadedKept> {
  const path = keptPath(root);
  const { repetitions, files, fingerprints, faults } = parseKept(path, (await readStored(path)) ?? "");
  for (const { names, line } of files) {
    const lost = names.find((name) => !fingerprints.has(name) && !existsSync(join(root, name)));
    if (lost)
      faults.push({ line, message: `There is no ${JSON.stringify(lost)}. Correct its name, or delete the pair.` });
  }
  const pairs = files.map(({ names }) => names);
  const renamed = await findRenamed(root, configuration, pairs, fingerprints);
  return {
    entries: { repetitions, files: pairs.map((pair) => pair.map((name) => renamed.get(name) ?? name)) },
    pages: [...new Set([...pairs.flat(), ...renamed.values()])].map((name) => join(root, name)),
    problem: problemOf(path, faults),
  };
}

/** In sorted order, so that two branches seldom add at the same place. */
function withEntry(text: string, key: keyof KeptEntries, entry: readonly string[]): string {
  const nodes = findNodeAtLocation(parseJson(text).tree!, [key])?.children ?? [];
  const others = nodes
    .map((node): unknown => getNodeValue(node))
    .map((list) => (v.is(Texts, list) ? list.join("\n") : ""));
  const own = entry.join("\n");
  return others.includes(own) ? text : putJson(text, [key, others.findIndex((other) => other > own)], entry);
}

/** Changes nothing else in the file. Rejects, and writes nothing, if the file is too damaged to add to. */
export function addKept(root: string, { repetitions = [], files = [] }: Partial<KeptEntries>): Promise<void> {
  const path = keptPath(root);
  return updateStored(root, path, async (stored) => {
    const old = parseKept(path, stored);
    if (old.damage) throw new InputError(problemOf(path, [old.damage])!.message);
    let text = parseJson(stored).tree ? stored : `${stored.trim()}\n${EMPTY}`.trimStart();
    for (const texts of repetitions) text = withEntry(text, "repetitions", [...new Set(texts)].sort());
    for (const pair of files) text = withEntry(text, "files", pair.toSorted());

    // Pairs that were typed in get their fingerprints too.
    const known = new Set([...old.fingerprints.keys()].filter((name) => !files.flat().includes(name)));
    for (const pair of [...files, ...old.files.map(({ names }) => names)]) {
      for (const [name, partner] of [pair, pair.toReversed()] as [string, string][]) {
        const fingerprint = !known.has(name) && (await fingerprintOf(root, name, partner));
        if (fingerprint) text = putJson(text, ["fingerprints", name], fingerprint);
        known.add(name);
      }
    }
    return text;
  });
}
