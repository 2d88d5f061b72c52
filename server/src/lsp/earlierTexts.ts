import { existsSync } from "node:fs";
import type { Workspace } from "../engine/types";
import { DocsFinder } from "../io/files";
import { changesFrom, headOf, headStampOf, textAt } from "../io/git";
import type { OpenBuffer } from "./buffers";
import type { Layout } from "./layout";
import { OpenedTexts } from "./openedTexts";
import { isOnDisk } from "./uris";

/** For more changed files than this, one look at the whole root is quicker than a call for each. */
const MOST_FILES_ASKED_SINGLY = 8;

/** Tells a workspace what its files said before: at git's HEAD, or where git has no say, as they were opened. */
export class EarlierTexts {
  /** The commit that `committed` is from: `null` before the first look, and `undefined` where there is none. */
  private head: string | null | undefined = null;
  private headStamp = "";
  /** The files that are open or may differ from HEAD. "" stands for one that HEAD lacks. */
  private committed = new Map<string, string>();
  private readonly opened = new OpenedTexts();
  private given = new Set<string>();

  /** A repository can make git run programs, so `mayRunGit` is for trusted workspaces only. */
  constructor(
    private readonly layout: Layout,
    private readonly mayRunGit: boolean,
  ) {}

  /** True if there has been a commit, a checkout or the like, which the next `update` will follow. */
  async hasHeadMoved(): Promise<boolean> {
    if (this.head === null || (await headStampOf(this.layout.root)) === this.headStamp) return false;
    // Without git there is no telling what was committed, so the marks in closed files end there.
    if ((await this.readHead()) === this.head && this.mayRunGit) return false;
    this.head = null;
    return true;
  }

  async update(workspace: Workspace, buffers: readonly OpenBuffer[], changedPaths: readonly string[]): Promise<void> {
    const changedDocs = changedPaths.filter((path) => workspace.formatOf(path));
    // A checkout changes files, and they must not pass for edits even for a moment.
    if (changedPaths.length > 0) await this.hasHeadMoved();
    const hasMoved = this.head === null;
    // What has gone, or is a folder, may have been renamed, which only a look at all the files can tell.
    const isSweeping =
      changedDocs.length > MOST_FILES_ASKED_SINGLY ||
      changedPaths.some((path) => !workspace.formatOf(path) || !existsSync(path));
    if (hasMoved || isSweeping) await this.reload(workspace);
    const wanted = [
      ...buffers.map(({ file }) => file).filter(isOnDisk),
      ...(hasMoved || isSweeping ? [] : changedDocs),
    ];
    if (await this.addCommitted(wanted)) {
      await this.reload(workspace);
      await this.addCommitted(wanted);
    }

    const references = new Map(this.committed);
    const unknown = buffers.filter(({ file }) => !references.get(file));
    for (const [file, source] of await this.opened.update(unknown, changedPaths, hasMoved))
      if (!references.get(file)) references.set(file, source);
    for (const file of this.given) if (!references.has(file)) workspace.setReference(file, undefined);
    for (const [file, source] of references) workspace.setReference(file, source);
    this.given = new Set(references.keys());
  }

  /** True if HEAD lacks one of the files, which may then be an old one under a new name. */
  private async addCommitted(files: readonly string[]): Promise<boolean> {
    let hasNew = false;
    for (const file of this.head ? files : []) {
      if (this.committed.has(file)) continue;
      const text = await textAt(file, this.head!);
      this.committed.set(file, text ?? "");
      hasNew ||= text === undefined;
    }
    return hasNew;
  }

  private async reload({ configuration }: Workspace): Promise<void> {
    const [{ root, paths, nestedRoots }, head] = [this.layout, await this.readHead()];
    const docs = { finder: new DocsFinder(root, configuration, nestedRoots), paths };
    // Without git's answer, each file is still compared with HEAD once it is opened or changed.
    const changes = head && paths.length > 0 ? await changesFrom(root, head, docs).catch(() => undefined) : undefined;
    [this.head, this.committed] = [head, changes ?? new Map<string, string>()];
  }

  private async readHead(): Promise<string | undefined> {
    this.headStamp = await headStampOf(this.layout.root);
    return this.mayRunGit ? headOf(this.layout.root) : undefined;
  }
}
