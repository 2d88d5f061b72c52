import { realpath, stat } from "node:fs/promises";
import { dirname, isAbsolute, join, relative } from "node:path";
import { sumOf } from "../collections";
import { compareText } from "../content";
import { formatOf } from "../prose";
import type { Format } from "../prose/types";
import type { RememberedProse } from "../io/cache";
import type { Configuration } from "../io/configuration/types";
import { DocsFinder, readDocument } from "../io/files";
import { breathe } from "../io/pace";
import type { Parsed } from "../io/workers/jobs";
import type { Runner } from "../io/workers/runner";
import { documentOf } from "./document";
import type { Analysis, Document, RunOptions, WorkspaceOptions } from "./types";

interface Listing {
  readonly configuration: Configuration;
  readonly finder: DocsFinder;
  readonly files: ReadonlySet<string>;
  readonly skipped: Analysis["skipped"];
}

interface Unparsed {
  readonly file: string;
  readonly source: string;
  readonly format: Format;
}

const FILES_READ_AT_ONCE = 16;
const FILES_PER_SLICE = 3;

/** The documents of a workspace: the files that count as docs, with open buffers laid over them. */
export class Sources {
  readonly documents = new Map<string, Document>();
  /** How many files from disk have been parsed since `takeSaved`. */
  unsaved = 0;
  /** Serves until all files have been read once. */
  remembered: RememberedProse | undefined;
  private readonly unparsed = new Map<string, Unparsed>();
  private readonly buffers = new Map<string, { readonly source: string; readonly format?: Format }>();
  private readonly skipReasons = new Map<string, string>();
  private listing: Listing | undefined;
  private wanted = new Set<string>();
  private readonly outdated = new Set<string>();
  private changedPaths = new Set<string>();
  private buffersMoved = false;

  constructor(
    private readonly root: string,
    private readonly options: Pick<WorkspaceOptions, "paths" | "nestedRoots">,
  ) {}

  summary(): Pick<Analysis, "stats" | "skipped"> {
    const documents = [...this.documents.values()];
    const unread = [...this.skipReasons].map(([file, reason]) => ({ file, reason }));
    return {
      stats: { files: documents.length, sentences: sumOf(documents, ({ sentences }) => sentences.length) },
      skipped: [...(this.listing?.skipped ?? []), ...unread].sort((a, b) => compareText(a.file, b.file)),
    };
  }

  /** The documents that are as on disk. */
  takeSaved(): Document[] {
    this.unsaved = 0;
    return [...this.documents.values()].filter(({ file }) => !this.buffers.has(file));
  }

  setBuffer(file: string, source: string, format?: Format): void {
    if (!this.buffers.has(file)) this.buffersMoved = true;
    this.buffers.set(file, { source, format });
    this.outdated.add(file);
  }

  closeBuffer(file: string): void {
    if (this.buffers.delete(file)) this.buffersMoved = true;
    this.outdated.add(file);
  }

  changedOnDisk(paths: readonly string[]): void {
    for (const path of paths) this.changedPaths.add(path);
  }

  /** Brings `documents` up to date. A document whose text has not changed stays the same object. */
  async refresh(configuration: Configuration, runner: Runner, run: RunOptions): Promise<void> {
    await this.noteChangedPaths();
    if (this.listing?.configuration !== configuration) {
      const finder = new DocsFinder(this.root, configuration, this.options.nestedRoots);
      const { files, skipped } = await finder.list(this.options.paths ?? [this.root]);
      this.listing = { configuration, finder, files: new Set(files), skipped };
      this.buffersMoved = true;
    }
    if (this.buffersMoved) await this.chooseFiles(this.listing);
    await this.readOutdated(run);
    await this.parseUnparsed(runner, run);
  }

  private async readOutdated({ signal, onProgress }: RunOptions): Promise<void> {
    const files = [...this.outdated];
    for (let done = 0; done < files.length; done += FILES_READ_AT_ONCE) {
      signal?.throwIfAborted();
      const batch = files.slice(done, done + FILES_READ_AT_ONCE);
      for (const file of batch) this.outdated.delete(file);
      for (const { file, content } of await Promise.all(batch.map((file) => this.read(file)))) {
        this.takeIn(file, content);
        await breathe();
      }
      onProgress?.({
        phase: "reading",
        done: Math.max(0, done + batch.length - this.unparsed.size),
        total: files.length,
      });
    }
    this.remembered = undefined;
  }

  private parseUnparsed(runner: Runner, { signal, onProgress }: RunOptions): Promise<void> {
    const items = [...this.unparsed.values()];
    return runner.run(
      {
        items,
        itemsPerSlice: FILES_PER_SLICE,
        jobFor: (share) => ({
          kind: "parse" as const,
          sources: share.map(({ source, format }) => [source, format] as const),
        }),
        onResult: (share, results) => {
          share.forEach((item, at) => this.settle(item, results[at]!));
          this.unsaved += share.filter(({ file }) => !this.buffers.has(file)).length;
          onProgress?.({ phase: "reading", done: items.length - this.unparsed.size, total: items.length });
        },
      },
      signal,
    );
  }

  /** Files that were only edited are read again. Anything else may change which files are docs. */
  private async noteChangedPaths(): Promise<void> {
    const changed = this.changedPaths;
    if (changed.size === 0) return;
    this.changedPaths = new Set();
    for (const file of this.wanted) {
      if (liesUnderAny(file, changed)) this.outdated.add(file);
    }
    for (const path of changed) {
      if (!this.listing?.files.has(path) || !(await stat(path).catch(() => undefined))?.isFile()) {
        this.listing = undefined;
        return;
      }
    }
  }

  /** A buffer stands in for its own file, or for the one that its path links to. */
  private async chooseFiles({ finder, files }: Listing): Promise<void> {
    this.buffersMoved = false;
    const wanted = new Set(files);
    const bufferFor = new Map<string, string>();
    for (const buffer of [...this.buffers.keys()].sort()) {
      let file = buffer;
      if (isAbsolute(buffer) && !files.has(buffer) && !(await finder.accepts(buffer))) {
        file = await this.resolveLinks(buffer);
        if (!files.has(file)) continue;
      }
      if (file === buffer || !bufferFor.has(file)) bufferFor.set(file, buffer);
    }
    for (const [file, buffer] of bufferFor) {
      wanted.delete(file);
      wanted.add(buffer);
    }
    for (const file of wanted) if (!this.wanted.has(file)) this.outdated.add(file);
    for (const file of this.wanted) if (!wanted.has(file)) this.outdated.add(file);
    this.wanted = wanted;
  }

  /** Follows links below the root, but not those on the way to it. */
  private async resolveLinks(file: string): Promise<string> {
    try {
      return join(this.root, relative(await realpath(this.root), await realpath(file)));
    } catch {
      return file;
    }
  }

  private async read(file: string): Promise<{ file: string; content?: Content }> {
    if (!this.wanted.has(file) || !(this.buffers.has(file) || isAbsolute(file))) return { file };
    return { file, content: this.buffers.get(file) ?? (await readDocument(file)) };
  }

  private takeIn(file: string, content: Content | undefined): void {
    this.unparsed.delete(file);
    this.skipReasons.delete(file);
    if (!content || "skipReason" in content) {
      this.documents.delete(file);
      if (content) this.skipReasons.set(file, content.skipReason);
      return;
    }
    const { source, format = formatOf(file) ?? "markdown" } = content;
    const old = this.documents.get(file);
    if (old?.source === source && old.format === format) return;
    const prose = this.remembered?.of({ source, format });
    if (prose) this.settle({ file, source, format }, prose);
    else this.unparsed.set(file, { file, source, format });
  }

  private settle({ file, source, format }: Unparsed, parsed: Parsed): void {
    this.unparsed.delete(file);
    if ("skipReason" in parsed) {
      this.documents.delete(file);
      this.skipReasons.set(file, parsed.skipReason);
    } else this.documents.set(file, documentOf(file, source, format, parsed));
  }
}

type Content = { readonly source: string; readonly format?: Format } | { readonly skipReason: string };

function liesUnderAny(file: string, paths: ReadonlySet<string>): boolean {
  for (let path = file; !paths.has(path); path = dirname(path)) if (path === dirname(path)) return false;
  return true;
}
