import { setTimeout as sleep } from "node:timers/promises";
import type { RemoteConsole } from "vscode-languageserver/node";
import type { Finding } from "../rules/finding";
import { openWorkspace } from "../engine";
import type { Analysis, Documents, Progress, Workspace } from "../engine/types";
import { InputError, messageOf } from "../errors";
import { formatOf } from "../prose";
import { MAXIMUM_FILE_BYTES, notesOnCoverage } from "../io/files";
import type { OpenBuffer } from "./buffers";
import { EarlierTexts } from "./earlierTexts";
import type { Layout } from "./layout";
import { counted } from "./protocol";

/** A finished analysis with the documents that it read. Requests answer from this, and so never wait. */
export interface Snapshot {
  readonly workspace: Workspace;
  readonly analysis: Analysis;
  readonly documents: Documents;
  /** It has only the findings of `buffers`, and those are final. */
  readonly isPartial: boolean;
  /** The text that each open buffer had, whether or not the configuration lets it be read. */
  readonly buffers: ReadonlyMap<string, string>;
}

export interface ProjectHost {
  readonly log: RemoteConsole;
  readonly trusted: boolean;
  buffersOf(project: Project): readonly OpenBuffer[];
  onProgress(): void;
  onOpenFilesAnalysed(): void;
  onAnalysed(): void;
}

/** Changes that follow each other this closely are analysed together. */
export const MERGE_CHANGES_MS = 150;
/** Where the whole analysis is slow, it waits this long after the open files have their marks, in case typing goes on. */
const CATCH_UP_AFTER_MS = 400;
/** So many files changing at once is a branch switch, which makes the analysis under way pointless. */
const MANY_FILES = 100;
/** Waits before trying again after a fault that may pass, such as a worker that died. */
const RETRY_AFTER_MS = [500, 2000, 10_000];
/** A commit changes no file that a client watches, so git's own files are looked at this often. */
const WATCH_HEAD_MS = 2000;

/** A corrected typo is quiet for the command, and a hint in the editor. */
export function isReported(
  { workspace }: Snapshot,
  { kind, quietReason }: Pick<Finding, "kind" | "quietReason">,
): boolean {
  return (!quietReason || quietReason === "typo") && workspace.configuration.severity[kind] !== "off";
}

/** Keeps the analysis of one root up to date in the background. */
export class Project {
  snapshot?: Snapshot;
  /** The last snapshot that is not partial. */
  whole?: Snapshot;
  progress?: Progress;
  failure?: string;

  private opening?: Promise<Workspace>;
  private readonly sources = new Map<string, string>();
  private readonly changedPaths = new Set<string>();
  private readonly earlierTexts: EarlierTexts;
  private timer?: NodeJS.Timeout;
  private headTimer?: NodeJS.Timeout;
  private running?: AbortController;
  private outdated = false;
  /** The analysis under way, or about to start, is a long one of the whole root. */
  private isCatchingUp = false;
  private failures = 0;
  private notes: readonly string[] = [];
  private disposed = false;

  constructor(
    readonly layout: Layout,
    private readonly host: ProjectHost,
  ) {
    this.earlierTexts = new EarlierTexts(layout, host.trusted && layout.canStore);
    this.refresh(0);
  }

  workspace(): Promise<Workspace> {
    const { root, paths, nestedRoots } = this.layout;
    const onWarning = (message: string): void => this.host.log.warn(message);
    this.opening ??= openWorkspace(root, { paths, nestedRoots, onWarning }).catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    });
    return this.opening;
  }

  /** The newest that has the file's findings, if any has. */
  snapshotFor(file: string): Snapshot | undefined {
    return this.snapshot?.buffers.has(file) ? this.snapshot : (this.whole ?? this.snapshot);
  }

  refresh(delay: number = MERGE_CHANGES_MS): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.run(), delay);
  }

  edited(): void {
    this.refresh();
  }

  changedOnDisk(paths: readonly string[]): void {
    // Only the first change sets the clock, or a program that keeps writing files would put the analysis off for ever.
    if (this.changedPaths.size === 0 || this.failure) this.refresh();
    for (const path of paths) this.changedPaths.add(path);
    if (this.snapshot && paths.filter(formatOf).length >= MANY_FILES) this.running?.abort();
  }

  async dispose(): Promise<void> {
    this.disposed = true;
    clearTimeout(this.headTimer);
    clearTimeout(this.timer);
    this.running?.abort();
    await (await this.opening?.catch(() => undefined))?.dispose();
  }

  private async run(): Promise<void> {
    this.outdated = true;
    // The open files go first again. The work that has been done is kept.
    if (this.isCatchingUp && this.host.buffersOf(this).length > 0) this.running?.abort();
    if (this.running) return;
    while (this.outdated && !this.disposed) {
      this.outdated = false;
      const { signal } = (this.running = new AbortController());
      await this.analyse(signal).catch((error: unknown) => signal.aborted || this.fail(error));
      this.running = this.progress = undefined;
      this.isCatchingUp = false;
      if (!signal.aborted && (this.failure || !this.snapshot?.isPartial)) this.host.onAnalysed();
    }
    this.watchHead();
  }

  private watchHead(): void {
    const look = async (): Promise<void> => {
      if (await this.earlierTexts.hasHeadMoved()) this.refresh(0);
      else if (!this.running) this.watchHead();
    };
    clearTimeout(this.headTimer);
    if (!this.disposed) this.headTimer = setTimeout(() => void look(), WATCH_HEAD_MS).unref();
  }

  private async analyse(signal: AbortSignal): Promise<void> {
    const workspace = await this.workspace();
    signal.throwIfAborted();
    const changedPaths = [...this.changedPaths];
    this.announceChanges(workspace);
    const onProgress = (progress: Progress): void => {
      this.progress = progress;
      this.host.onProgress();
    };
    const [run, focus] = [{ signal, onProgress }, [...this.sources.keys()]];
    // Git answers while the index is read. Neither may outlive this call.
    const steps = [
      workspace.index(run),
      this.earlierTexts.update(workspace, this.host.buffersOf(this), changedPaths),
    ] as const;
    await Promise.allSettled(steps);
    const [{ hasMuchToDo }] = await Promise.all(steps);
    if (hasMuchToDo && focus.length > 0) {
      this.take(workspace, await workspace.analyse({ ...run, focus }), true);
      this.progress = undefined;
      this.host.onOpenFilesAnalysed();
    }
    if (hasMuchToDo && this.outdated && this.host.buffersOf(this).length > 0) return;
    this.isCatchingUp = hasMuchToDo;
    if (hasMuchToDo && focus.length > 0) await sleep(CATCH_UP_AFTER_MS, undefined, { signal });
    this.take(workspace, await workspace.analyse(run), false);
  }

  private take(workspace: Workspace, analysis: Analysis, isPartial: boolean): void {
    this.logNews(workspace, analysis);
    this.snapshot = { workspace, analysis, documents: analysis.documents, isPartial, buffers: new Map(this.sources) };
    if (!isPartial) this.whole = this.snapshot;
    this.failure = undefined;
    this.failures = 0;
  }

  private announceChanges(workspace: Workspace): void {
    // A buffer that is too large is left to the file, which is skipped with its reason.
    const readable = this.host
      .buffersOf(this)
      .filter(({ document }) => document.getText().length <= MAXIMUM_FILE_BYTES);
    const open = new Map(readable.map((buffer) => [buffer.file, buffer]));
    for (const file of this.sources.keys()) {
      if (open.has(file)) continue;
      this.sources.delete(file);
      workspace.closeBuffer(file);
    }
    for (const { file, format, document } of open.values()) {
      const source = document.getText();
      if (this.sources.get(file) === source) continue;
      this.sources.set(file, source);
      workspace.setBuffer(file, source, format);
    }
    if (this.changedPaths.size > 0) workspace.changedOnDisk([...this.changedPaths]);
    this.changedPaths.clear();
  }

  private logNews({ root, model, coverage }: Workspace, { stats, skipped }: Analysis): void {
    const { log } = this.host;
    if (!this.snapshot) {
      log.info(`Read ${counted(stats.sentences, "sentence")} in ${counted(stats.files, "file")} of ${root}.`);
      log.info(`The model is ${model.id}.`);
    }
    const notes = notesOnCoverage(coverage);
    for (const note of notes) if (!this.notes.includes(note)) log.info(note);
    this.notes = notes;
    const known = new Set(this.snapshot?.analysis.skipped.map(({ file }) => file));
    for (const { file, reason } of skipped) if (!known.has(file)) log.warn(`Skipped ${file}: ${reason}`);
  }

  private fail(error: unknown): void {
    this.failure = messageOf(error);
    const expected = error instanceof InputError;
    this.host.log.error(!expected && error instanceof Error ? (error.stack ?? this.failure) : this.failure);
    const delay = RETRY_AFTER_MS[this.failures++];
    if (!expected && delay !== undefined) this.refresh(delay);
  }
}
