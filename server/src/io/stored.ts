import { readFile } from "node:fs/promises";
import { InputError, messageOf } from "../errors";
import { writeFileAtomically } from "./atomic";
import { decodeText } from "./files";

/** The folder, below the root, of the files that Sayonce writes for its users. */
export const STORE_FOLDER = ".sayonce";

/** The text of a file that need not exist. */
export async function readStored(path: string): Promise<string | undefined> {
  let bytes: Uint8Array;
  try {
    bytes = await readFile(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}`);
  }
  return decodeText(bytes);
}

export async function writeStored(path: string, text: string): Promise<void> {
  try {
    await writeFileAtomically(path, text);
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${messageOf(error)}`);
  }
}
