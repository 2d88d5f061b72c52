import { join } from "node:path";
import { compareText } from "../content";
import type { KeptEntries } from "../rules/decisions";
import { InputError } from "../errors";
import { readStored, STORE_FOLDER, writeStored } from "./stored";

/** The file holds sentences, not hashes: reviewers can read it, and it outlives a change in how text is normalised. */
const VERSION = 1;

type Lists = KeptEntries["files"];

export function keptPath(root: string): string {
  return join(root, STORE_FOLDER, "kept.json");
}

function isLists(value: unknown): value is Lists {
  const isList = (list: unknown): boolean => Array.isArray(list) && list.every((text) => typeof text === "string");
  return Array.isArray(value) && value.every(isList);
}

export async function loadKept(root: string): Promise<KeptEntries> {
  const path = keptPath(root);
  const text = await readStored(path);
  if (!text?.trim()) return { repetitions: [], files: [] };

  let stored: Record<string, unknown> | null;
  try {
    stored = JSON.parse(text) as typeof stored;
  } catch {
    throw new InputError(`${path} is not valid JSON.`);
  }
  const { version, repetitions = [], files = [] } = stored ?? {};
  if (version !== VERSION) throw new InputError(`${path} is not of version ${VERSION}, the one that Sayonce reads.`);
  if (!isLists(repetitions)) throw new InputError(`In ${path}, "repetitions" must hold lists of sentences.`);
  if (!isLists(files) || files.some(({ length }) => length !== 2)) {
    throw new InputError(`In ${path}, "files" must hold pairs of file names.`);
  }
  return { repetitions, files };
}

function sortedAndDistinct(lists: Lists): Lists {
  const byText = new Map(lists.map((list) => [list.join("\n"), list]));
  return [...byText].sort(([a], [b]) => compareText(a, b)).map(([, list]) => list);
}

/** Rejects, and writes nothing, if the file is there but damaged. */
export async function addKept(root: string, { repetitions = [], files = [] }: Partial<KeptEntries>): Promise<void> {
  const old = await loadKept(root);
  const stored = {
    version: VERSION,
    repetitions: sortedAndDistinct([...old.repetitions, ...repetitions.map((list) => [...new Set(list)].sort())]),
    files: sortedAndDistinct([...old.files, ...files.map((pair) => pair.toSorted())]),
  };
  await writeStored(keptPath(root), `${JSON.stringify(stored, undefined, 2)}\n`);
}
