import fs from "node:fs";
import { promisify } from "node:util";
import { messageOf } from "../../errors";
import { decodeText } from "./decode";

// For many small files these cost much less than those of node:fs/promises.
const [readFile, stat] = [promisify(fs.readFile), promisify(fs.stat)];

const MAXIMUM_MEGABYTES = 16;
export const MAXIMUM_FILE_BYTES = MAXIMUM_MEGABYTES * 1024 * 1024;

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: "permission denied",
  EPERM: "permission denied",
  ENOENT: "no such file",
  ELOOP: "a loop of links",
  EBUSY: "locked by another program",
};

export function unreadableReason(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  return `unreadable (${code ? (CAUSES[code] ?? code) : messageOf(error)})`;
}

/** Text has no NUL, and few other control characters. */
function isBinary(text: string): boolean {
  const sample = text.slice(0, 8000);
  let controls = 0;
  for (let index = 0; index < sample.length; index++) {
    const unit = sample.charCodeAt(index);
    if (unit === 0) return true;
    if (unit < 9 || (unit > 13 && unit < 26)) controls++;
  }
  return controls > 4 + sample.length / 50;
}

export async function readDocument(file: string): Promise<{ source: string } | { skipReason: string }> {
  try {
    // Reading a pipe or a device could wait for ever.
    const stats = await stat(file);
    if (!stats.isFile()) return { skipReason: "not a regular file" };
    if (stats.size > MAXIMUM_FILE_BYTES) return { skipReason: `larger than ${MAXIMUM_MEGABYTES} MB` };
    const source = decodeText(await readFile(file));
    return isBinary(source) ? { skipReason: "binary" } : { source };
  } catch (error) {
    return { skipReason: unreadableReason(error) };
  }
}
