import { realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative } from "node:path";
import { compareText } from "../content";
import type { Corpus } from "../index/corpus";
import { hashOfSource, respell } from "../index/page";
import { packJson, unpackJson } from "../index/table";
import type { Configuration } from "../io/configuration/types";
import { coverageOf, DocsFinder, FULL_COVERAGE, readDocument, trustedStampOf, type Coverage } from "../io/files";
import { breathe } from "../io/pace";
import type { Parsed } from "../io/workers/jobs";
import type { Runner } from "../io/workers/runner";
import { lightened } from "../prose";
import type { Format } from "../prose/formats";
import { nameFrom } from "./paths";
import type { Analysis, RunOptions, WorkspaceOptions } from "./types";

interface Listing {
  readonly configuration: Configuration;
  readonly finder: DocsFinder;
  readonly files: ReadonlySet<string>;
  readonly skipped: Analysis["skipped"];
}

/** The stamp of the file that a text was read from, if that is to be trusted. */
type Origin = { readonly stamp: string | undefined } | "buffer";

interface Text {
  readonly source: string;
  readonly format: Format;
  readonly origin: Origin;
}

interface Skipped {
  readonly skipReason: string;
}

interface Unparsed extends Text {
  readonly file: string;
  readonly hash: string;
}

const FILES_READ_AT_ONCE = 16;
const FILES_PER_SLICE = 3;

/** Keeps the pages of the index in step with the files that count as docs, and the open buffers laid over them. */
export class Sources {
  /** How many sentences it has parsed from disk, and how many stamps it has renewed. */
  done = 0;
  coverage: Coverage = FULL_COVERAGE;
  /** For a file whose page is what it held under that stamp. */
  private stamps = new Map<string, string>();
  /** The files whose pages came from buffers, and may never have been saved. */
  private readonly fromBuffers = new Set<string>();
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

  summary({ pages }: Corpus): Pick<Analysis, "stats" | "skipped"> {
    const unread = [...this.skipReasons].map(([file, reason]) => ({ file, reason }));
    return {
      stats: { files: pages.byFile.size, sentences: pages.sentences },
      skipped: [...(this.listing?.skipped ?? []), ...unread].sort((a, b) => compareText(a.file, b.file)),
    };
  }

  /** Call before the first `refresh`, with what `store` gave when the corpus was stored. */
  restore({ pages }: Corpus, stamps: Uint8Array): void {
    this.stamps = new Map(unpackJson(stamps) as [string, string][]);
    this.wanted = new Set(pages.byFile.keys());
  }

  store(): Uint8Array {
    return packJson([...this.stamps]);
  }

  /** The files whose pages hold text that is not on disk. */
  async unsavedFiles({ pages }: Corpus): Promise<string[]> {
    for (const file of this.fromBuffers) {
      const [content, { format, hash }] = [
        isAbsolute(file) && (await readDocument(file)),
        pages.byFile.get(file)!.facts,
      ];
      if (content && "source" in content && hashOfSource(content.source, format) === hash)
        this.fromBuffers.delete(file);
    }
    return [...this.fromBuffers];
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

  /** Finds which files are docs, if that may have changed. */
  async list({ pages }: Corpus, configuration: Configuration): Promise<void> {
    await this.noteChangedPaths();
    if (this.listing?.configuration !== configuration) {
      const finder = new DocsFinder(this.root, configuration, this.options.nestedRoots);
      const listing = await finder.list(this.options.paths ?? [this.root]);
      const { files, stamps, skipped } = listing;
      for (const file of files) {
        const isSame =
          this.stamps.get(file) === stamps.get(file) && pages.byFile.get(file)?.facts.format === finder.formatOf(file);
        if (!isSame) this.outdated.add(file);
      }
      // Where only open documents are read, the root is not to be walked.
      if (this.options.paths?.length !== 0) this.coverage = await coverageOf(this.root, configuration, finder, listing);
      this.listing = { configuration, finder, files: new Set(files), skipped };
      this.buffersMoved = true;
    }
    if (this.buffersMoved) await this.chooseFiles(this.listing);
  }

  /** Call after `list`. A page whose text has not changed stays the same object. */
  async refresh(corpus: Corpus, runner: Runner, run: RunOptions): Promise<void> {
    await this.readOutdated(corpus, run);
    await this.parseUnparsed(corpus, runner, run);
  }

  private async readOutdated(corpus: Corpus, { signal, onProgress }: RunOptions): Promise<void> {
    const files = [...this.outdated];
    for (let done = 0; done < files.length; done += FILES_READ_AT_ONCE) {
      signal?.throwIfAborted();
      const batch = files.slice(done, done + FILES_READ_AT_ONCE);
      for (const file of batch) this.outdated.delete(file);
      for (const [at, content] of (await Promise.all(batch.map((file) => this.read(file)))).entries()) {
        this.takeIn(corpus, batch[at]!, content);
        await breathe();
      }
      onProgress?.({
        phase: "reading",
        done: Math.max(0, done + batch.length - this.unparsed.size),
        total: files.length,
      });
    }
  }

  private async parseUnparsed(corpus: Corpus, runner: Runner, { signal, onProgress }: RunOptions): Promise<void> {
    const items = [...this.unparsed.values()];
    await runner.run(
      {
        items,
        itemsPerSlice: FILES_PER_SLICE,
        jobFor: (share) => ({
          kind: "parse" as const,
          sources: share.map(({ source, format }) => [source, format] as const),
        }),
        onResult: async (share, results) => {
          for (const [at, item] of share.entries()) await this.enter(corpus, item, results[at]!);
          onProgress?.({ phase: "reading", done: items.length - this.unparsed.size, total: items.length });
        },
      },
      signal,
    );
  }

  /** Files that were only edited are read again. Anything else calls for a new listing, whose stamps tell the rest. */
  private async noteChangedPaths(): Promise<void> {
    const changed = this.changedPaths;
    if (changed.size === 0) return;
    this.changedPaths = new Set();
    for (const path of changed) if (this.wanted.has(path)) this.outdated.add(path);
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

  private async read(file: string): Promise<Text | Skipped | undefined> {
    const [buffer, format] = [this.buffers.get(file), this.listing!.finder.formatOf(file)];
    if (!this.wanted.has(file) || !(buffer ?? isAbsolute(file))) return undefined;
    if (buffer)
      return {
        source: buffer.source,
        format: (isAbsolute(file) ? format : undefined) ?? buffer.format ?? format ?? "markdown",
        origin: "buffer",
      };
    const stamp = trustedStampOf(file);
    const content = await readDocument(file);
    return "source" in content
      ? { source: lightened(content.source, format!), format: format!, origin: { stamp } }
      : content;
  }

  private takeIn(corpus: Corpus, file: string, content: Text | Skipped | undefined): void {
    this.unparsed.delete(file);
    this.skipReasons.delete(file);
    if (!content || "skipReason" in content) return this.remove(corpus, file, content);
    const hash = hashOfSource(content.source, content.format);
    if (corpus.pages.byFile.get(file)?.facts.hash !== hash) this.unparsed.set(file, { ...content, file, hash });
    else if (content.origin !== "buffer") this.noteOrigin(file, content.origin);
  }

  private async enter(corpus: Corpus, { file, format, hash, origin }: Unparsed, parsed: Parsed): Promise<void> {
    this.unparsed.delete(file);
    if ("skipReason" in parsed) return this.remove(corpus, file, parsed);
    const { texts, includes, isMarkedGenerated, ...data } = parsed;
    for (const [index, text] of texts.entries()) {
      respell(parsed, index, corpus.statements.add(text));
      await breathe();
    }
    const name = nameFrom(this.root, file);
    corpus.setPage(file, [{ name, format, hash, includes, isMarkedGenerated }, data]);
    this.noteOrigin(file, origin);
    if (origin !== "buffer") this.done += texts.length + 1;
  }

  private noteOrigin(file: string, origin: Origin): void {
    const stamp = origin === "buffer" ? undefined : origin.stamp;
    if (stamp && stamp !== this.stamps.get(file)) this.done++;
    if (stamp) this.stamps.set(file, stamp);
    else this.stamps.delete(file);
    if (origin === "buffer") this.fromBuffers.add(file);
    else this.fromBuffers.delete(file);
  }

  remove(corpus: Corpus, file: string, skipped?: Skipped): void {
    if (skipped) this.skipReasons.set(file, skipped.skipReason);
    if (!corpus.pages.byFile.has(file)) return;
    this.done += corpus.pages.byFile.get(file)!.length + 1;
    corpus.setPage(file);
    this.noteOrigin(file, { stamp: undefined });
  }
}
