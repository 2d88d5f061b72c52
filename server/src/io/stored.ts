import { readFile, stat } from "node:fs/promises";
import { InputError } from "../errors";
import { writeFileAtomically } from "./atomic";
import { decodeText } from "./files";
import { unreadableReason } from "./files/read";
import { withLock } from "./lock";
import { checkStaysInside, naming } from "./writable";

/** The folder, below the root, of the files that Sayonce writes for its users. */
export const STORE_FOLDER = ".sayonce";

const MAX_MEGABYTES = 128;
const MAX_LISTED_LINES = 5;

/** A part of a stored file that cannot be used. The rest of the file holds. */
export interface Fault {
  /** One-based. */
  readonly line: number;
  readonly message: string;
}

/** All that is wrong with one stored file. */
export interface StoredProblem {
  readonly file: string;
  /** Of the first fault, one-based. */
  readonly line?: number;
  /** One line, which names the file. */
  readonly message: string;
}

/** Spells out the first fault, and says where the others are. */
export function problemOf(file: string, faults: readonly Fault[]): StoredProblem | undefined {
  const [first] = faults;
  if (!first) return undefined;
  const lines = [...new Set(faults.map(({ line }) => line))].filter((line) => line !== first.line);
  const listed = lines.slice(0, MAX_LISTED_LINES).join(", ") + (lines.length > MAX_LISTED_LINES ? " and more" : "");
  const others = lines.length > 0 ? ` See also line${lines.length > 1 ? "s" : ""} ${listed}.` : "";
  return { file, line: first.line, message: `${file}:${first.line}: ${first.message}${others}` };
}

/** The text of a file that need not exist. */
export async function readStored(path: string): Promise<string | undefined> {
  let cause: string;
  try {
    // Reading a pipe or a device could wait for ever.
    const stats = await stat(path);
    if (!stats.isFile()) cause = "not a regular file";
    else if (stats.size > MAX_MEGABYTES * 2 ** 20) cause = `larger than ${MAX_MEGABYTES} MB`;
    else return decodeText(await readFile(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    cause = unreadableReason(error);
  }
  throw new InputError(`Cannot read ${path}: it is ${cause}.`);
}

/**
 * The one way to change a stored file: under a lock, atomically, and never through a link that leaves the root.
 * `change` gets "" for a file that is not there.
 */
export async function updateStored(
  root: string,
  path: string,
  change: (text: string) => string | Promise<string>,
): Promise<void> {
  await checkStaysInside(root, path);
  const update = async (): Promise<void> => {
    const old = (await readStored(path)) ?? "";
    const text = await change(old);
    if (text !== old) await writeFileAtomically(path, text);
  };
  await naming(path, withLock(path, update));
}
