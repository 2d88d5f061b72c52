// Edits pages on the disk: all of them, or none.
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import iconv from "iconv-lite";
import { InputError } from "../errors";
import { writeFileAtomically } from "./atomic";
import { checkStaysInside, naming } from "./writable";

export interface Rewrite {
  readonly file: string;
  /** Its text as it was read, or nothing for a file that is to be made. */
  readonly before?: string;
  readonly after: string;
}

const ENCODINGS = ["utf-8", "utf-16le", "utf-16be", "windows-1252"].flatMap((name) =>
  [false, true].map((addBOM) => (text: string) => iconv.encode(text, name, { addBOM })),
);

/** The file's bytes now, and those of its new text in the same encoding. */
async function bytesOf({ file, before = "", after }: Rewrite): Promise<{ old: Uint8Array; bytes: Uint8Array }> {
  const old = await naming(file, readFile(file));
  const encode = ENCODINGS.find((each) => old.equals(each(before)));
  if (!encode) throw new InputError(`${file} has changed since it was read, or is in an unknown encoding.`);
  return { old, bytes: encode(after) };
}

export async function rewrite(root: string, rewrites: readonly Rewrite[]): Promise<void> {
  const prepared = [];
  for (const one of rewrites) {
    await checkStaysInside(root, one.file);
    prepared.push({ ...one, ...(one.before === undefined ? undefined : await bytesOf(one)) });
  }
  const undos: (() => Promise<void>)[] = [];
  try {
    for (const { file, after, old, bytes } of prepared) {
      if (!bytes) await naming(file, mkdir(dirname(file), { recursive: true }));
      await naming(file, bytes ? writeFileAtomically(file, bytes) : writeFile(file, after, { flag: "wx" }));
      undos.unshift(() => (old ? writeFileAtomically(file, old) : rm(file)));
    }
  } catch (error) {
    // A new file goes last, and stays if a page that needs it cannot be put back.
    for (const undo of undos) await undo();
    throw error;
  }
}
