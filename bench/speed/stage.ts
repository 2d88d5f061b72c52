import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { documentOf } from "../../server/src/index/document";
import type { Document } from "../../server/src/engine/types";
import { countWords, formatOf } from "../../server/src/prose";
import { DEFAULT_CONFIGURATION } from "../../server/src/io/configuration";
import { DocsFinder, readDocument } from "../../server/src/io/files";
import { unpackWorkspace } from "../workspaces";

/** A checkout of Sayonce with its `dist/`. */
export interface Build {
  readonly name: string;
  readonly folder: string;
}

export interface Stage {
  /** Holds the site's copy and the caches, which the parts share. */
  readonly scratch: string;
  readonly builds: readonly Build[];
  /** The program that runs the builds. */
  readonly node: string;
  readonly nodeVersion: string;
  readonly site: string;
  /** How often a run from the cache is repeated. */
  readonly runs: number;
  /** For `growth`. */
  readonly sentences: number;
}

/** The site as a git repository with nothing changed, as a writer has it. */
export function copyOfSite({ scratch, site }: Stage): string {
  const folder = join(scratch, site);
  const git = (...args: string[]): unknown =>
    execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", ...args], {
      cwd: folder,
      stdio: "ignore",
    });
  if (!existsSync(join(folder, ".git"))) {
    unpackWorkspace(site, scratch);
    // Neither git nor the cache trusts the times of a file that has only just been written.
    execFileSync("sleep", ["3"]);
    for (const args of [["init"], ["add", "--all"], ["commit", "--message", "Before"]]) git(...args);
  }
  git("checkout", ".");
  return folder;
}

export function cacheOf({ scratch, site, nodeVersion }: Stage, build: Build): string {
  return join(scratch, `${site}-cache-${build.name}-${nodeVersion}`);
}

export async function documentsIn(folder: string): Promise<Document[]> {
  const documents: Document[] = [];
  for (const file of (await new DocsFinder(folder, DEFAULT_CONFIGURATION).list([folder])).files) {
    const content = await readDocument(file);
    if ("source" in content) documents.push(documentOf(file, content.source, formatOf(file)!));
  }
  return documents;
}

/** The sentences that are long enough to compare, one for each key. */
export async function distinctSentencesIn(folder: string, keyOf: (text: string) => string): Promise<string[]> {
  const all = (await documentsIn(folder)).flatMap(({ sentences }) => sentences.map(({ text }) => text));
  const long = all.filter((text) => countWords(text) >= DEFAULT_CONFIGURATION.minimumWords);
  return [...new Map(long.map((text) => [keyOf(text), text])).values()];
}
