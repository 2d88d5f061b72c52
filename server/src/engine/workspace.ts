import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import pLimit from "p-limit";
import type { Configuration, ConfigurationProblem } from "../io/configuration/types";
import { selectionOf, type Coverage } from "../io/files";
import { addKept, keptPath } from "../io/keptStore";
import { appendLabels, labelsPath, removeLabel, type LabelledPair } from "../io/labelStore";
import type { StoredProblem } from "../io/stored";
import type { Model, TextPair } from "../model/types";
import type { Format } from "../prose/formats";
import type { SideBySide } from "../report/sections/types";
import { lookCloser } from "./closerLook";
import type { Grounds } from "../rules/ruling";
import { compareOn } from "./compare";
import { Engine } from "./engine";
import { groundsFor } from "./grounds";
import { nameFrom } from "./paths";
import { search } from "./search";
import { nearestTo } from "./search/nearest";
import { loadModelFor, Settings } from "./settings";
import type {
  AnalyseOptions,
  Analysis,
  CompareOptions,
  Comparison,
  Document,
  Indexed,
  JudgedPair,
  Nearest,
  Observation,
  RunOptions,
  SearchHit,
  SearchOptions,
  Text,
  Workspace,
  WorkspaceOptions,
} from "./types";

export const MOST_DEFAULT_THREADS = 8;

class LiveWorkspace implements Workspace {
  private readonly engine: Engine;
  private readonly analyses = pLimit(1);
  private readonly writes = pLimit(1);
  private readonly lifetime = new AbortController();

  constructor(
    readonly root: string,
    private readonly settings: Settings,
    options: WorkspaceOptions,
  ) {
    const { threads = Math.min(MOST_DEFAULT_THREADS, Math.max(1, availableParallelism() - 1)) } = options;
    this.engine = new Engine(root, settings, { ...options, threads });
  }

  get model(): Model {
    return this.settings.loaded.model;
  }

  get configuration(): Configuration {
    return this.settings.configuration;
  }

  get configurationProblems(): readonly ConfigurationProblem[] {
    return this.settings.configurationProblems;
  }

  get storedProblems(): readonly StoredProblem[] {
    return [...this.settings.problems.values()];
  }

  get coverage(): Coverage {
    return this.engine.sources.coverage;
  }

  formatOf(file: string): Format | undefined {
    return selectionOf(this.configuration).formatOf(nameFrom(this.root, file));
  }

  setBuffer(file: string, source: string, format?: Format): void {
    this.engine.sources.setBuffer(file, source, format);
  }

  closeBuffer(file: string): void {
    this.engine.sources.closeBuffer(file);
  }

  setReference(file: string, source: string | undefined): void {
    this.engine.references.set(file, source);
  }

  changedOnDisk(paths: readonly string[]): void {
    const absolute = paths.map((path) => resolve(this.root, path));
    this.settings.changedOnDisk(absolute);
    this.engine.sources.changedOnDisk(absolute);
  }

  analyse(options: AnalyseOptions = {}): Promise<Analysis> {
    return this.inTurn(options, (run) => this.engine.analyse(run, options));
  }

  index(options: RunOptions = {}): Promise<Indexed> {
    return this.inTurn(options, (run) => this.engine.index(run));
  }

  document(file: string): Document | undefined {
    return this.engine.corpus?.pages.byFile.get(file)?.document();
  }

  *documents(): Iterable<Document> {
    for (const page of [...(this.engine.corpus?.pages.byFile.values() ?? [])]) yield page.document();
  }

  async search(text: string, options: SearchOptions = {}): Promise<SearchHit[]> {
    const { corpus } = this.engine;
    return corpus ? search(corpus, this.grounds, text, options) : [];
  }

  async nearest(text: string, options: Omit<SearchOptions, "limit"> = {}): Promise<Nearest | undefined> {
    const { corpus } = this.engine;
    return corpus && nearestTo(corpus, this.grounds, text, options);
  }

  compare(a: Text, b: Text, options: CompareOptions = {}): Promise<Comparison> {
    return compareOn(this.grounds, this.model, [a, b], options);
  }

  lookCloser(sections: SideBySide, { signal }: Pick<RunOptions, "signal"> = {}): Promise<SideBySide> {
    return lookCloser(sections, this.model, this.settings.judging.criteria, signal);
  }

  candidates(): Iterable<JudgedPair> {
    const judged = this.engine.corpus?.pairs.judged() ?? [];
    return judged.filter(({ a }) => !this.model.isForeign(a));
  }

  observe(pairs: readonly TextPair[], options: RunOptions = {}): Promise<Observation[]> {
    return this.inTurn(options, (run) => this.engine.observe(pairs, run));
  }

  label(pairs: readonly LabelledPair[]): Promise<void> {
    return this.write(labelsPath(this.root), () => appendLabels(this.root, pairs));
  }

  unlabel(a: string, b: string): Promise<void> {
    return this.write(labelsPath(this.root), () => removeLabel(this.root, a, b));
  }

  keep({ occurrences }: Parameters<Workspace["keep"]>[0]): Promise<void> {
    const texts = occurrences.flatMap(({ sentences }) => sentences.map(({ text }) => text));
    return this.write(keptPath(this.root), () => addKept(this.root, { repetitions: [texts] }));
  }

  keepBetween(file: string, otherFile: string): Promise<void> {
    const names = [nameFrom(this.root, file), nameFrom(this.root, otherFile)];
    return this.write(keptPath(this.root), () => addKept(this.root, { files: [names] }));
  }

  async dispose(): Promise<void> {
    this.lifetime.abort();
    await this.writes(() => this.analyses(() => this.engine.dispose()));
  }

  private get grounds(): Grounds {
    return groundsFor(this.settings.judging.criteria, this.engine.corpus);
  }

  private inTurn<Result>(
    { onProgress, signal: own }: RunOptions,
    work: (run: RunOptions) => Promise<Result>,
  ): Promise<Result> {
    return this.analyses(async () => {
      const signal = own ? AbortSignal.any([own, this.lifetime.signal]) : this.lifetime.signal;
      signal.throwIfAborted();
      const result = await work({ onProgress, signal });
      if (this.engine.hasMuchToSave) void this.analyses(() => this.engine.saveIfAllIsOnDisk());
      return result;
    });
  }

  private write(path: string, write: () => Promise<void>): Promise<void> {
    return this.writes(async () => {
      await write();
      this.settings.changedOnDisk([path]);
    });
  }
}

/** Reads the root's model and settings. The docs are read by the first `analyse`. */
export async function openWorkspace(root: string, options: WorkspaceOptions = {}): Promise<Workspace> {
  const absolute = resolve(root);
  const modelDirectory = options.modelDirectory === undefined ? undefined : resolve(options.modelDirectory);
  const loaded = await loadModelFor(absolute, modelDirectory);
  const baselineFile = options.baselineFile && resolve(absolute, options.baselineFile);
  const settings = new Settings(absolute, loaded, { modelDirectory, baselineFile }, (message) =>
    options.onWarning?.(message),
  );
  await settings.refresh();
  const [paths, nestedRoots] = [options.paths, options.nestedRoots].map((list) =>
    list?.map((path) => resolve(absolute, path)),
  );
  return new LiveWorkspace(absolute, settings, { ...options, paths, nestedRoots });
}
