import { readdirSync, type Dirent } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type { Format } from "../../prose";
import { prefixesOf } from "../configuration/globs";
import type { Configuration } from "../configuration/types";
import { breathe } from "../pace";
import { GitIgnore } from "./git-ignore";
import { otherFormatOf } from "./other-formats";
import { unreadableReason } from "./read";
import { pathInside } from "./root";
import { selectionOf, type LeftOut, type Selection } from "./selection";
import { stampOf, statsOf } from "./stamp";
import { unmatchedGlobs, type UnmatchedGlob } from "./unmatched-globs";

export interface Listing {
  readonly files: string[];
  /** The `stampOf` each file. */
  readonly stamps: ReadonlyMap<string, string>;
  readonly skipped: { readonly file: string; readonly reason: string }[];
  /** How many files of each `otherFormatOf` there are. */
  readonly otherFormats: ReadonlyMap<string, number>;
}

/** The real path of something that may not exist yet. */
async function realPathOf(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch {
    return dirname(path) === path ? path : join(await realPathOf(dirname(path)), basename(path));
  }
}

/** Finds the documentation files of one root. It caches ignore files, so make a new one when one changes. */
export class DocsFinder {
  private readonly root: string;
  private readonly selection: Selection;
  private readonly gitIgnore: GitIgnore;
  private realRoot: Promise<string> | undefined;
  private everything: Promise<Listing> | undefined;

  /** `nestedRoots` are folders inside the root that have a finder of their own. */
  constructor(
    root: string,
    private readonly configuration: Configuration,
    private readonly nestedRoots: readonly string[] = [],
  ) {
    this.root = resolve(root);
    this.selection = selectionOf(configuration);
    this.gitIgnore = new GitIgnore(this.root);
  }

  /** The docs in and under `paths`, as sorted absolute paths. A file that has several names is listed once. */
  async list(paths: readonly string[]): Promise<Listing> {
    await this.prepare();
    const skipped: Listing["skipped"] = [];
    const byIdentity = new Map<string, string>();
    const stamps = new Map<string, string>();
    const otherFormats = new Map<string, number>();
    const seenFolders = new Set<string>();
    // Links wait for the next round, so that a file's own name wins over a link to it.
    let round = paths.map((path) => resolve(path)).sort();
    let links: string[] = [];

    const visit = async (path: string, isNamed: boolean): Promise<void> => {
      const stats = statsOf(path);
      if (!stats || (isNamed && (await this.whyNot(path, stats.isDirectory())))) return;
      // Hard links share an inode. Some network drives give every file the inode 0.
      const identity = stats.ino === 0n ? await realPathOf(path) : `${stats.dev}:${stats.ino}`;
      if (!stats.isDirectory()) {
        if (!byIdentity.has(identity)) byIdentity.set(identity, path);
        stamps.set(path, stampOf(stats));
      } else if (!seenFolders.has(identity)) {
        seenFolders.add(identity);
        await walk(path);
      }
    };
    const walk = async (folder: string): Promise<void> => {
      let entries: Dirent[] = [];
      try {
        entries = readdirSync(folder, { withFileTypes: true });
      } catch (error) {
        skipped.push({ file: folder, reason: unreadableReason(error) });
      }
      for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
        const path = join(folder, entry.name);
        if (!entry.isSymbolicLink()) {
          const kind = entry.isFile() ? otherFormatOf(entry.name) : undefined;
          // Most files of a repository are code, and need no closer look.
          if (!entry.isDirectory() && !kind && !this.formatOf(path)) continue;
          const leftOut = await this.whyNotEntry(path, entry.isDirectory());
          if (!leftOut) await visit(path, false);
          else if (kind && leftOut === "format") otherFormats.set(kind, (otherFormats.get(kind) ?? 0) + 1);
        } else if (await this.followsLink(path)) links.push(path);
        await breathe();
      }
    };

    while (round.length > 0) {
      for (const path of round) await visit(path, true);
      [round, links] = [links, []];
    }
    return { files: [...byIdentity.values()].sort(), stamps, skipped, otherFormats };
  }

  /** Whether listing the root gives this file, or would once the file is saved. */
  async accepts(path: string): Promise<boolean> {
    const file = resolve(path);
    const realRoot = await this.prepare();
    if (await this.whyNot(file, false)) return false;
    const stats = await stat(file).catch(() => undefined);
    if (stats?.isDirectory()) return false;
    const isOnlyName = pathInside(realRoot, await realPathOf(file)) === pathInside(this.root, file);
    if (isOnlyName && (stats?.nlink ?? 1) === 1) return true;
    // Which name of a linked file wins is known only from the whole walk.
    this.everything ??= this.list([this.root]);
    return (await this.everything).files.includes(file);
  }

  /** The format that the name or the configuration gives a file, whether or not it is read. */
  formatOf(file: string): Format | undefined {
    return this.selection.formatOf(pathInside(this.root, file) ?? basename(file));
  }

  /** Undefined for a file that is read, or a folder that is entered. */
  async whyNot(path: string, isFolder: boolean): Promise<LeftOut | undefined> {
    await this.prepare();
    const inside = pathInside(this.root, path);
    if (!inside) return inside === "" && isFolder ? undefined : "notIncluded";
    for (const prefix of prefixesOf(inside)) {
      const leftOut = await this.whyNotEntry(join(this.root, prefix), isFolder || prefix !== inside);
      if (leftOut) return leftOut;
    }
    return undefined;
  }

  async unmatchedGlobs(): Promise<UnmatchedGlob[]> {
    await this.prepare();
    return unmatchedGlobs(this.root, this.configuration, async (folder) => !(await this.whyNotEntry(folder, true)));
  }

  private prepare(): Promise<string> {
    this.realRoot ??= this.gitIgnore.startAt(this.root).then(() => realPathOf(this.root));
    return this.realRoot;
  }

  /** A link that leaves the root could lead anywhere, so it is read only when it is named. */
  private async followsLink(link: string): Promise<boolean> {
    return pathInside(await this.prepare(), await realPathOf(link)) !== undefined;
  }

  /** Judges an entry of a folder that is itself selected. */
  private async whyNotEntry(path: string, isFolder: boolean): Promise<LeftOut | undefined> {
    const inside = pathInside(this.root, path)!;
    if (isFolder && this.nestedRoots.some((nested) => pathInside(nested, path) === "")) return "nested";
    const leftOut = isFolder ? this.selection.whyNotFolder(inside) : this.selection.whyNotFile(inside);
    if (leftOut && leftOut !== "format") return leftOut;
    return (await this.gitIgnore.ignores(path, isFolder)) ? "ignored" : leftOut;
  }
}
