import { Emitter, type RemoteConsole } from "vscode-languageserver/node";
import { messageOf } from "../errors";
import { isWithin } from "../io/files";
import { formatOf } from "../prose";
import type { Buffers } from "./buffers";
import { type Layout, layoutsOf, loneLayout, UNTITLED_LAYOUT } from "./layout";
import { Project, type ProjectHost, type Snapshot } from "./project";
import { isOnDisk } from "./uris";

/** One project for each root among the workspace folders and the open documents. */
export class Projects {
  private folders: readonly string[] = [];
  /** Undefined when the folders must be divided again. */
  private folderLayouts?: Promise<Layout[]>;
  private byRoot = new Map<string, Project>();
  private untitledRoot = UNTITLED_LAYOUT.root;
  private needsFallback = false;
  private arranging: Promise<void> = Promise.resolve();
  private disposed = false;
  private readonly host: ProjectHost;
  private readonly progressed = new Emitter<void>();
  private readonly openFilesAnalysed = new Emitter<void>();
  private readonly analysed = new Emitter<void>();
  readonly onDidProgress = this.progressed.event;
  /** A project's snapshot is partial, and its whole analysis is to follow. */
  readonly onDidAnalyseOpenFiles = this.openFilesAnalysed.event;
  /** Also fires when an analysis has failed, or a project has gone. */
  readonly onDidAnalyse = this.analysed.event;

  constructor(
    private readonly buffers: Buffers,
    log: RemoteConsole,
    trusted: boolean,
  ) {
    this.host = {
      log,
      trusted,
      buffersOf: (project) => buffers.all().filter(({ file, disk }) => disk !== "deleted" && this.of(file) === project),
      onProgress: () => void this.progressed.fire(),
      onOpenFilesAnalysed: () => void this.openFilesAnalysed.fire(),
      onAnalysed: () => void this.analysed.fire(),
    };
    buffers.onDidChange(({ file, change }) => {
      if (change === "edited") this.of(file)?.edited();
      else if (change === "saved") this.changedOnDisk([file]);
      else void this.arrange().then(() => this.of(file)?.refresh(0));
    });
  }

  all(): Project[] {
    return [...this.byRoot.values()];
  }

  /** For what is about all the docs. One is partial only until its first whole analysis has ended. */
  snapshots(): Snapshot[] {
    return this.all().flatMap(({ whole, snapshot }) => whole ?? snapshot ?? []);
  }

  /** The project with the nearest root. An untitled buffer belongs to the first workspace folder. */
  of(file: string): Project | undefined {
    if (!isOnDisk(file)) return this.byRoot.get(this.untitledRoot);
    const around = this.all().filter(({ layout }) => layout.canStore && isWithin(layout.root, file));
    return around.sort((a, b) => b.layout.root.length - a.layout.root.length)[0];
  }

  /** The file's project, else any, for a request that needs a model wherever its text comes from. */
  async nearest(file: string | undefined): Promise<Project> {
    await this.arranging;
    if (this.byRoot.size === 0) {
      this.needsFallback = true;
      await this.arrange();
    }
    return (file ? this.of(file) : undefined) ?? this.all()[0]!;
  }

  setFolders(folders: readonly string[]): void {
    this.folders = folders;
    this.folderLayouts = undefined;
    void this.arrange();
  }

  changedOnDisk(paths: readonly string[]): void {
    if (paths.length > 0) this.buffers.noticeDeletions();
    for (const project of this.all()) {
      const { root } = project.layout;
      const own = paths.flatMap((path) => (isWithin(root, path) ? path : isWithin(path, root) ? root : []));
      if (own.length > 0) project.changedOnDisk(own);
    }
    // A folder or a configuration file may have brought a root or taken one away.
    if (paths.some((path) => !formatOf(path))) this.setFolders(this.folders);
  }

  /** For clients that do not watch files. A project that is still on its first reading has the disk as it is. */
  rescan(): void {
    this.changedOnDisk(
      this.all().flatMap(({ layout, snapshot, failure }) => ((snapshot ?? failure) ? layout.root : [])),
    );
  }

  async dispose(): Promise<void> {
    this.disposed = true;
    await Promise.all(this.all().map((project) => project.dispose()));
  }

  private arrange(): Promise<void> {
    this.arranging = this.arranging
      .then(async () => this.adopt(await this.wantedLayouts()))
      .catch((error: unknown) => this.host.log.error(`Cannot open the workspace: ${messageOf(error)}`));
    return this.arranging;
  }

  private async wantedLayouts(): Promise<Layout[]> {
    const inFolders = await (this.folderLayouts ??= layoutsOf(this.folders));
    const files = this.buffers.all().map(({ file }) => file);
    const outside = files.filter(
      (file) => isOnDisk(file) && formatOf(file) && !inFolders.some(({ root }) => isWithin(root, file)),
    );
    const layouts = [...inFolders, ...(await Promise.all(outside.map(loneLayout)))];
    this.untitledRoot = (inFolders[0] ?? UNTITLED_LAYOUT).root;
    if (inFolders.length === 0 && (this.needsFallback || !files.every(isOnDisk))) layouts.push(UNTITLED_LAYOUT);
    return layouts;
  }

  private adopt(layouts: readonly Layout[]): void {
    if (this.disposed) return;
    const before = this.all();
    const next = new Map<string, Project>();
    for (const layout of layouts) {
      if (next.has(layout.root)) continue;
      const same = before.find((project) => JSON.stringify(project.layout) === JSON.stringify(layout));
      next.set(layout.root, same ?? new Project(layout, this.host));
    }
    this.byRoot = next;
    const gone = before.filter((project) => next.get(project.layout.root) !== project);
    for (const project of gone) project.dispose().catch((error: unknown) => this.host.log.warn(messageOf(error)));
    if (gone.length === 0 && next.size === before.length) return;
    // Open documents may have passed from one project to another.
    for (const project of next.values()) project.refresh(0);
    this.analysed.fire();
  }
}
