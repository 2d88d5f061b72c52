import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import type { Finding } from "../rules/finding";
import { messageOf } from "../errors";
import type { Model } from "../model/types";
import type { Format } from "../prose/types";
import { Cache, defaultCacheDirectory, loadMemory, NO_MEMORY, RememberedProse, saveMemory } from "../io/cache";
import type { Configuration, ConfigurationProblem } from "../io/configuration/types";
import { addKept, keptPath } from "../io/keptStore";
import { appendLabels, labelsPath, removeLabel, type LabelledPair } from "../io/labelStore";
import { Queue } from "../io/queue";
import type { StoredProblem } from "../io/stored";
import { Runner } from "../io/workers/runner";
import { Detector } from "./detector";
import { nameFrom } from "./paths";
import { References } from "./references";
import { Reporter } from "./report";
import { search } from "./search";
import { loadModelFor, Settings } from "./settings";
import { Sources } from "./sources";
import type {
  Analysis,
  Document,
  JudgedPair,
  RunOptions,
  SearchHit,
  SearchOptions,
  Workspace,
  WorkspaceOptions,
} from "./types";

export const MOST_DEFAULT_THREADS = 8;
/** Results worth writing to the cache at once. Fewer wait for `dispose`. */
const WORTH_SAVING = 4000;
/** To work out less than this share of a table again costs less than to rewrite it. */
const LEAST_UNSAVED_SHARE = 0.002;

class LiveWorkspace implements Workspace {
  private readonly sources: Sources;
  private readonly references = new References();
  private readonly reporter: Reporter;
  private readonly analyses = new Queue();
  private readonly writes = new Queue();
  private readonly lifetime = new AbortController();
  private detector: Detector | undefined;
  private cache: Cache | undefined;

  constructor(
    readonly root: string,
    private readonly settings: Settings,
    private readonly options: WorkspaceOptions,
  ) {
    this.sources = new Sources(root, options);
    const { paths = [root], cacheDirectory = defaultCacheDirectory() } = options;
    if (cacheDirectory !== false) this.cache = new Cache(resolve(cacheDirectory), JSON.stringify([root, paths]));
    this.reporter = new Reporter(settings, this.references, this.sources.documents);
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

  setBuffer(file: string, source: string, format?: Format): void {
    this.sources.setBuffer(file, source, format);
  }

  closeBuffer(file: string): void {
    this.sources.closeBuffer(file);
  }

  setReference(file: string, source: string | undefined): void {
    this.references.set(file, source);
  }

  changedOnDisk(paths: readonly string[]): void {
    const absolute = paths.map((path) => resolve(this.root, path));
    this.settings.changedOnDisk(absolute);
    this.sources.changedOnDisk(absolute);
  }

  analyse(options: RunOptions = {}): Promise<Analysis> {
    return this.afterIndexing(options, async (detector, run) => {
      const found = await this.reporter.report(detector, run);
      return { ...found, ...this.sources.summary() };
    });
  }

  preview(options: RunOptions = {}): Promise<Analysis | undefined> {
    return this.afterIndexing(options, async (detector, run) => {
      const found = await this.reporter.preview(detector, run);
      // A spread would work out the whole list of findings, which a preview leaves until it is asked for.
      return found && Object.assign(found, this.sources.summary());
    });
  }

  index(options: RunOptions = {}): Promise<Pick<Analysis, "stats" | "skipped">> {
    return this.afterIndexing(options, () => Promise.resolve(this.sources.summary()));
  }

  document(file: string): Document | undefined {
    return this.sources.documents.get(file);
  }

  documents(): Iterable<Document> {
    return [...this.sources.documents.values()];
  }

  async search(text: string, options: SearchOptions = {}): Promise<SearchHit[]> {
    return this.detector ? search(this.detector, text, options) : [];
  }

  candidates(): Iterable<JudgedPair> {
    return this.detector?.judgedPairs() ?? [];
  }

  label(pairs: readonly LabelledPair[]): Promise<void> {
    return this.write(labelsPath(this.root), () => appendLabels(this.root, pairs));
  }

  unlabel(a: string, b: string): Promise<void> {
    return this.write(labelsPath(this.root), () => removeLabel(this.root, a, b));
  }

  keep({ occurrences }: Finding): Promise<void> {
    const texts = occurrences.flatMap(({ sentences }) => sentences.map(({ text }) => text));
    return this.write(keptPath(this.root), () => addKept(this.root, { repetitions: [texts] }));
  }

  keepBetween(file: string, otherFile: string): Promise<void> {
    const names = [nameFrom(this.root, file), nameFrom(this.root, otherFile)];
    return this.write(keptPath(this.root), () => addKept(this.root, { files: [names] }));
  }

  async dispose(): Promise<void> {
    this.lifetime.abort();
    await this.writes.run(() => this.analyses.run(() => this.retireDetector()));
  }

  private afterIndexing<Result>(
    { onProgress, signal: own }: RunOptions,
    finish: (detector: Detector, run: RunOptions) => Promise<Result>,
  ): Promise<Result> {
    return this.analyses.run(async () => {
      const run = { onProgress, signal: own ? AbortSignal.any([own, this.lifetime.signal]) : this.lifetime.signal };
      run.signal.throwIfAborted();
      await this.settings.refresh();
      if (this.cache && !this.detector) this.sources.remembered = await RememberedProse.load(this.cache);
      const detector = await this.currentDetector();
      await this.sources.refresh(this.configuration, detector.runner, run);
      await detector.index(this.sources.documents, run);
      const result = await finish(detector, run);
      if (detector.unsaved >= WORTH_SAVING) void this.analyses.run(() => this.save());
      return result;
    });
  }

  private write(path: string, write: () => Promise<void>): Promise<void> {
    return this.writes.run(async () => {
      await write();
      this.settings.changedOnDisk([path]);
    });
  }

  /** A new model, or a new choice of sentences, starts a new detector with whatever is still of use. */
  private async currentDetector(): Promise<Detector> {
    const { root, configuration, model, detector: old } = this;
    if (old?.runner.model === model) {
      if (old.suits(configuration)) return old;
      await this.save();
      return (this.detector = new Detector(root, old.runner, configuration, await old.takeMemory()));
    }
    await this.retireDetector();
    const { onWarning } = this.options;
    const { threads = Math.min(MOST_DEFAULT_THREADS, Math.max(1, availableParallelism() - 1)) } = this.options;
    const runner = new Runner(model, this.settings.loaded.directory, threads, (message) => onWarning?.(message));
    const memory = this.cache ? await loadMemory(this.cache, model) : NO_MEMORY;
    return (this.detector = new Detector(root, runner, configuration, memory));
  }

  private async retireDetector(): Promise<void> {
    await this.save();
    await this.detector?.runner.dispose();
    this.detector = undefined;
  }

  private async save(): Promise<void> {
    const { cache, detector, sources } = this;
    if (!cache || !detector) return;
    try {
      if (sources.unsaved > LEAST_UNSAVED_SHARE * sources.documents.size) {
        await RememberedProse.save(cache, sources.takeSaved());
      }
      if (detector.unsaved > LEAST_UNSAVED_SHARE * detector.candidates.index.size) {
        await saveMemory(cache, detector.runner.model, await detector.takeMemory());
      }
    } catch (error) {
      this.cache = undefined;
      this.options.onWarning?.(`Carrying on without the cache: ${messageOf(error)}`);
    }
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
