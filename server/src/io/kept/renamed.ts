// Finds a page again after a rename, by its content alone, so that a fresh clone agrees with the editor.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { compareText } from "../../content";
import type { Configuration } from "../configuration/types";
import { DocsFinder, readDocument } from "../files";
import { pathInside } from "../files/root";
import { linesOf } from "../renames";

const LINES_PER_FINGERPRINT = 8;
const HASH_LENGTH = 8;
/** A page that was deleted is looked for at each start, which must stay quick in a large workspace. */
const MAX_PAGES_READ = 500;

function hashOf(line: string): string {
  return createHash("sha256").update(line).digest("hex").slice(0, HASH_LENGTH);
}

async function linesIn(file: string): Promise<Set<string>> {
  const document = await readDocument(file);
  return linesOf("source" in document ? document.source : "");
}

/** Hashes of the page's longest lines, if possible of those that its partner lacks. "" for an empty or missing page. */
export async function fingerprintOf(root: string, name: string, partner: string): Promise<string> {
  const [lines, shared] = [[...(await linesIn(join(root, name)))], await linesIn(join(root, partner))];
  const own = lines.filter((line) => !shared.has(line));
  const longest = (own.length > 0 ? own : lines).sort((a, b) => b.length - a.length || compareText(a, b));
  return longest.slice(0, LINES_PER_FINGERPRINT).map(hashOf).sort().join(" ");
}

/** For each name that is gone, the one page that has the most of its fingerprint, and at least half. */
export async function findRenamed(
  root: string,
  configuration: Configuration,
  pairs: readonly (readonly string[])[],
  fingerprints: ReadonlyMap<string, string>,
): Promise<Map<string, string>> {
  const renamed = new Map<string, string>();
  const gone = [...new Set(pairs.flat())].filter((name) => fingerprints.get(name) && !existsSync(join(root, name)));
  if (gone.length === 0) return renamed;

  const { files } = await new DocsFinder(root, configuration).list([root]);
  const [baseNames, folders] = [new Set(gone.map((name) => basename(name))), new Set(gone.map(dirname))];
  const remoteness = (name: string): number => (baseNames.has(basename(name)) ? 0 : folders.has(dirname(name)) ? 1 : 2);
  const names = files.flatMap((file) => pathInside(root, file) ?? []);
  const pages = new Map<string, Set<string>>();
  for (const name of names
    .sort((a, b) => remoteness(a) - remoteness(b) || compareText(a, b))
    .slice(0, MAX_PAGES_READ)) {
    pages.set(name, new Set([...(await linesIn(join(root, name)))].map(hashOf)));
  }

  for (const old of gone) {
    const wanted = fingerprints.get(old)!.split(" ");
    const partners = new Set(pairs.filter((pair) => pair.includes(old)).flat());
    const [best, next] = [...pages]
      .filter(([name]) => !partners.has(name))
      .map(([name, hashes]) => ({ name, shared: wanted.filter((hash) => hashes.has(hash)).length }))
      .filter(({ shared }) => shared >= wanted.length / 2)
      // Between two copies, the one that kept the file's name wins.
      .map(({ name, shared }) => ({ name, score: 2 * shared + Number(basename(name) === basename(old)) }))
      .sort((a, b) => b.score - a.score);
    if (best && best.score !== next?.score) renamed.set(old, best.name);
  }
  return renamed;
}
