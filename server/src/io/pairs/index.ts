import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { InputError, messageOf } from "../../errors";
import { decodeText } from "../files";
import { parsePairs } from "./parse";
import { asProse } from "./prose";
import type { Pair, PairOptions, PairProblem } from "./types";

export { slipsIn } from "./format";
export { contradictions, pairKey, parsePairs } from "./parse";
export type { Pair, PairLabel, PairOptions, PairProblem } from "./types";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

async function readText(path: string): Promise<string> {
  try {
    const bytes = await readFile(path);
    if (bytes.subarray(0, 4).toString("latin1") === "PK\x03\x04") throw new Error("save the spreadsheet as CSV first");
    const text = decodeText(bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes);
    if (text.includes("\0")) throw new Error("it is not a text file");
    return text;
  } catch (error) {
    throw new InputError(
      `Cannot read ${path}: ${CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error)}.`,
    );
  }
}

export function describeProblem(path: string, { line, message }: PairProblem): string {
  return `${path}:${line}: ${message}`;
}

/** Throws at the first bad row, so that no result quietly rests on fewer rows than the file has. */
export async function readPairsFile(
  path: string,
  options: PairOptions = {},
): Promise<{ pairs: readonly Pair[]; warnings: readonly string[] }> {
  const { pairs, problems } = asProse(parsePairs(await readText(path), path.replace(/\.gz$/i, ""), options));
  const [first, ...others] = problems.filter(({ severity }) => severity === "error");
  if (first) {
    const lines =
      others
        .slice(0, 5)
        .map(({ line }) => line)
        .join(", ") + (others.length > 5 ? ", ..." : "");
    throw new InputError(
      describeProblem(path, first) + (others.length > 0 ? ` (${others.length} more: lines ${lines})` : ""),
    );
  }
  if (pairs.length === 0) throw new InputError(`${path} holds no pairs.`);
  return { pairs, warnings: problems.map((problem) => describeProblem(path, problem)) };
}
