import type { Workspace } from "../engine/types";
import { formatOf } from "../prose";
import { changesSince, textAt } from "../io/git";
import { readObject } from "../io/gitProcess";
import type { OpenBuffer } from "./buffers";
import { isOnDisk } from "./uris";

/** For more changed files than this, one look at the whole root is quicker than a call for each. */
const MOST_FILES_ASKED_SINGLY = 8;

/** Tells a workspace what its files said before: at git's HEAD, or where git has no say, as they were opened. */
export class EarlierTexts {
  /** The commit that `committed` is from: `null` before the first look, and `undefined` where there is none. */
  private head: string | null | undefined = null;
  /** The files that are open or may differ from HEAD. "" stands for one that HEAD lacks. */
  private committed = new Map<string, string>();
  private given = new Set<string>();

  /** A repository can make git run programs, so `mayRunGit` is for trusted workspaces only. */
  constructor(
    private readonly root: string,
    private readonly mayRunGit: boolean,
    /** False where only open documents are read. */
    private readonly readsFolders: boolean,
  ) {}

  /** True if there has been a commit, a checkout or the like, which the next `update` will follow. */
  async hasHeadMoved(): Promise<boolean> {
    if (this.head === null || (await this.readHead()) === this.head) return false;
    this.head = null;
    return true;
  }

  async update(workspace: Workspace, buffers: readonly OpenBuffer[], changedPaths: readonly string[]): Promise<void> {
    const changedDocs = changedPaths.filter((path) => formatOf(path));
    const isSweeping = changedDocs.length > MOST_FILES_ASKED_SINGLY || changedPaths.includes(this.root);
    // A checkout changes files, and they must not pass for edits even for a moment.
    if (this.head === null || isSweeping || (changedDocs.length > 0 && (await this.hasHeadMoved())))
      await this.reload();
    const wanted = [...buffers.map(({ file }) => file).filter(isOnDisk), ...(isSweeping ? [] : changedDocs)];
    for (const file of this.head ? wanted : []) {
      if (!this.committed.has(file)) this.committed.set(file, (await textAt(file, this.head!)) ?? "");
    }

    const references = new Map(this.committed);
    for (const { file, asOpened } of buffers) if (!references.get(file)) references.set(file, asOpened);
    for (const file of this.given) if (!references.has(file)) workspace.setReference(file, undefined);
    for (const [file, source] of references) workspace.setReference(file, source);
    this.given = new Set(references.keys());
  }

  private async reload(): Promise<void> {
    const head = await this.readHead();
    // Without git's answer, each file is still compared with HEAD once it is opened or changed.
    const changes = head && this.readsFolders ? await changesSince(this.root, head).catch(() => undefined) : undefined;
    [this.head, this.committed] = [head, changes ?? new Map<string, string>()];
  }

  private async readHead(): Promise<string | undefined> {
    return this.mayRunGit ? (await readObject(this.root, "HEAD").catch(() => undefined))?.id : undefined;
  }
}
