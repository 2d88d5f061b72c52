import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { documentOf } from "../../server/src/index/document";
import type { Document } from "../../server/src/engine/types";
import { countWords, formatOf } from "../../server/src/prose";
import { DEFAULT_CONFIGURATION } from "../../server/src/io/configuration";
import { DocsFinder, readDocument } from "../../server/src/io/files";
import { unpackWorkspace } from "../workspaces";

export const SMALL = "cargo";
export const LARGE = "cpp-docs";

/** A checkout of Sayonce with its `dist/`. */
export interface Build {
  readonly name: string;
  readonly folder: string;
}

/** The workspaces and their caches, in a folder that the parts of one run share. */
export class Stage {
  constructor(
    readonly scratch: string,
    readonly builds: readonly Build[],
  ) {}

  copyOf(name: string): string {
    const folder = join(this.scratch, name);
    if (existsSync(folder)) return folder;
    unpackWorkspace(name, this.scratch);
    // The cache does not trust the times of a file that has only just been written.
    execFileSync("sleep", ["3"]);
    return folder;
  }

  cacheOf(name: string, build: Build): string {
    return join(this.scratch, `${name}-cache-${build.name}`);
  }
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
