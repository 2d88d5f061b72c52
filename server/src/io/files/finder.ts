import { readdirSync, type Dirent } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { prefixesOf } from "../configuration/globs";
import type { Configuration } from "../configuration/types";
import { breathe } from "../pace";
import { GitIgnore } from "./git-ignore";
import { unreadableReason } from "./read";
import { pathInside } from "./root";
import { Selection } from "./selection";
import { stampOf, statsOf } from "./stamp";

export interface Listing {
  readonly files: string[];
  /** The `stampOf` each file. */
  readonly stamps: ReadonlyMap<string, string>;
  readonly skipped: { readonly file: string; readonly reason: string }[];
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
    configuration: Configuration,
    private readonly nestedRoots: readonly string[] = [],
  ) {
    this.root = resolve(root);
    this.selection = new Selection(configuration);
    this.gitIgnore = new GitIgnore(this.root);
  }

  /** The docs in and under `paths`, as sorted absolute paths. A file that has several names is listed once. */
  async list(paths: readonly string[]): Promise<Listing> {
    await this.prepare();
    const skipped: Listing["skipped"] = [];
    const byIdentity = new Map<string, string>();
    const stamps = new Map<string, string>();
    const seenFolders = new Set<string>();
    // Links wait for the next round, so that a file's own name wins over a link to it.
    let round = paths.map((path) => resolve(path)).sort();
    let links: string[] = [];

    const visit = async (path: string, isNamed: boolean): Promise<void> => {
      const stats = statsOf(path);
      if (!stats || (isNamed && !(await this.isSelected(path, stats.isDirectory())))) return;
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
          if (await this.selectsEntry(path, entry.isDirectory())) await visit(path, false);
        } else if (await this.followsLink(path)) links.push(path);
        await breathe();
      }
    };

    while (round.length > 0) {
      for (const path of round) await visit(path, true);
      [round, links] = [links, []];
    }
    return { files: [...byIdentity.values()].sort(), stamps, skipped };
  }

  /** Whether listing the root gives this file, or would once the file is saved. */
  async accepts(path: string): Promise<boolean> {
    const file = resolve(path);
    const realRoot = await this.prepare();
    if (!(await this.isSelected(file, false))) return false;
    const stats = await stat(file).catch(() => undefined);
    if (stats?.isDirectory()) return false;
    const isOnlyName = pathInside(realRoot, await realPathOf(file)) === pathInside(this.root, file);
    if (isOnlyName && (stats?.nlink ?? 1) === 1) return true;
    // Which name of a linked file wins is known only from the whole walk.
    this.everything ??= this.list([this.root]);
    return (await this.everything).files.includes(file);
  }

  private prepare(): Promise<string> {
    this.realRoot ??= this.gitIgnore.startAt(this.root).then(() => realPathOf(this.root));
    return this.realRoot;
  }

  /** A link that leaves the root could lead anywhere, so it is read only when it is named. */
  private async followsLink(link: string): Promise<boolean> {
    return pathInside(await this.prepare(), await realPathOf(link)) !== undefined;
  }

  private async isSelected(path: string, isFolder: boolean): Promise<boolean> {
    const inside = pathInside(this.root, path);
    if (!inside) return inside === "" && isFolder;
    for (const prefix of prefixesOf(inside)) {
      if (!(await this.selectsEntry(join(this.root, prefix), isFolder || prefix !== inside))) return false;
    }
    return true;
  }

  /** Judges an entry of a folder that is itself selected. */
  private async selectsEntry(path: string, isFolder: boolean): Promise<boolean> {
    const inside = pathInside(this.root, path)!;
    const isWanted = isFolder
      ? this.selection.entersFolder(inside) && !this.nestedRoots.some((nested) => pathInside(nested, path) === "")
      : this.selection.takesFile(inside);
    return isWanted && !(await this.gitIgnore.ignores(path, isFolder));
  }
}
