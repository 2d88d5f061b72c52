import { isAbsolute, resolve } from "node:path";
import { messageOf } from "../errors";
import type { Corpus } from "../index/corpus";
import type { Page } from "../index/page";
import { Cache, defaultCacheDirectory } from "../io/cache";
import { breathe } from "../io/pace";
import { Runner } from "../io/workers/runner";
import type { TextPair } from "../model/types";
import { History } from "../passages/history";
import { Reader } from "../passages/reader";
import { selectAround } from "../report/around";
import { select, type Selected } from "../report/select";
import { Wanted } from "../report/wanted";
import type { Draft } from "../rules/rule";
import { analysisOf, type OwnAnalysis } from "./analysis";
import { Focus } from "./focus";
import { ModelWork } from "./modelWork";
import { observe } from "./observe";
import { liesUnderAny } from "./paths";
import { References } from "./references";
import type { Settings } from "./settings";
import { Sources } from "./sources";
import { State, type StoredState } from "./state";
import type { FocusOptions, Indexed, Observation, RunOptions, WorkspaceOptions } from "./types";
import { Update } from "./update";

interface Snapshot extends StoredState {
  readonly stamps: Uint8Array;
}

/** All that goes with one model. */
interface Session {
  readonly state: State;
  readonly runner: Runner;
  readonly work: ModelWork;
}

/** Sentences, vectors, verdicts and clusters that are worth writing to the cache at once. Fewer wait for the end. */
const WORTH_SAVING = { count: 4000, shareOfSentences: 0.1 };
/** To work out less than this share of the sentences again costs less than to rewrite the snapshot. */
const MIN_UNSAVED_SHARE = 0.002;
/** Each is about a second of work: sentences and pairs for the model, and statements for the rules. */
const [MANY_TO_JUDGE, MANY_TO_CHECK] = [200, 5000];
/** To compare the drafts of so many clusters takes long enough to be felt after a keystroke. */
const MANY_RESULTS = 3000;
/** The verdicts that rules have asked for are kept up to this many more than there are sentences. */
const SPARE_VERDICTS = 2000;

/** Takes one root's docs through to findings, and keeps what it has worked out. Its calls must not overlap. */
export class Engine {
  readonly sources: Sources;
  readonly references = new References();
  private session: Session | undefined;
  private cache: Cache<Snapshot> | undefined;
  private unsaved = 0;

  constructor(
    private readonly root: string,
    private readonly settings: Settings,
    private readonly options: WorkspaceOptions & { readonly threads: number },
  ) {
    this.sources = new Sources(root, options);
    const { paths = [root], cacheDirectory = defaultCacheDirectory() } = options;
    if (cacheDirectory !== false) this.cache = new Cache(resolve(cacheDirectory), JSON.stringify([root, paths]));
  }

  get corpus(): Corpus | undefined {
    return this.session?.state.corpus;
  }

  get hasMuchToSave(): boolean {
    const enough = Math.max(WORTH_SAVING.count, WORTH_SAVING.shareOfSentences * (this.corpus?.pages.sentences ?? 0));
    return this.cache !== undefined && this.countUnsaved() >= enough;
  }

  private get isFarBehind(): boolean {
    const { corpus, results } = this.session!.state;
    const toJudge = corpus.pairs.unpaired.size + corpus.pairs.unjudged.size;
    return toJudge >= MANY_TO_JUDGE || results.waiting >= MANY_TO_CHECK;
  }

  /** Reads what has changed, and encodes its new sentences. */
  async index(run: RunOptions): Promise<Indexed> {
    const { settings, sources } = this;
    await settings.refresh();
    const { state, runner, work } = await this.currentSession();
    await sources.list(state.corpus, settings.configuration);
    settings.keepApart(sources.coverage.keptApart);
    state.adopt(settings.judging);
    await sources.refresh(state.corpus, runner, run);
    await state.corpus.settle(settings.judging.selection, breathe);
    await work.encode(run);
    return { ...sources.summary(state.corpus), hasMuchToDo: this.isFarBehind || state.results.size >= MANY_RESULTS };
  }

  async analyse(run: RunOptions, { focus, otherVersions }: FocusOptions = {}): Promise<OwnAnalysis> {
    const { stats, skipped } = await this.index(run);
    const [{ configuration, judging, baseline }, { state, work }] = [this.settings, this.session!];
    const { corpus, results } = state;
    const wanted = focus && new Wanted(this.pagesIn(focus, corpus), otherVersions);
    const history =
      configuration.severity.stale === "off"
        ? new History([])
        : await this.references.history(corpus.pages, run.signal);

    const update = new Update(corpus, work, judging.criteria, run);
    await update.pair();
    const isFocused = wanted && (this.isFarBehind || results.size === 0);
    if (!isFocused) {
      await update.checkAll(results);
      this.unsaved += update.checked;
    }
    const fresh = isFocused ? await new Focus(update, wanted).find(history) : [await update.checkEdits(history)];
    const around = (some?: readonly Page[]): (readonly Draft[])[] => [
      ...(isFocused ? [] : results.drafts(some)),
      ...fresh,
      update.checkPages(some && new Set(some)),
    ];
    corpus.verdicts.trim(corpus.pages.sentences + SPARE_VERDICTS);

    const { editions } = judging.criteria;
    const among = (some: readonly Draft[]): Selected => select(some, corpus, configuration.severity, editions);
    const selected = wanted ? selectAround(wanted, around, among, corpus, editions) : among(around().flat());
    return analysisOf(selected, corpus, baseline, { stats, skipped }, wanted);
  }

  async observe(pairs: readonly TextPair[], run: RunOptions): Promise<Observation[]> {
    await this.index(run);
    const { state, work } = this.session!;
    return observe(pairs, new Reader(state.corpus, this.settings.judging.criteria), work, run);
  }

  /** The cache never holds text that the writer has not saved. */
  async saveIfAllIsOnDisk(): Promise<void> {
    if (this.corpus && (await this.sources.unsavedFiles(this.corpus)).length === 0) await this.save();
  }

  async dispose(): Promise<void> {
    const { corpus, sources } = this;
    if (!corpus) return;
    if (this.cache && this.countUnsaved() > MIN_UNSAVED_SHARE * corpus.pages.sentences) {
      for (const file of await sources.unsavedFiles(corpus)) sources.remove(corpus, file);
      await this.save();
    }
    await this.session!.runner.dispose();
    this.session = undefined;
  }

  /** A buffer with no file is named as it was opened. */
  private pagesIn(paths: readonly string[], { pages }: Corpus): Set<Page> {
    const wanted = paths.map((path) => (isAbsolute(path) || pages.byFile.has(path) ? path : resolve(this.root, path)));
    const folders = new Set(wanted.filter((path) => !pages.byFile.has(path)));
    const below = folders.size > 0 ? [...pages.byFile.keys()].filter((file) => liesUnderAny(file, folders)) : [];
    return new Set([...wanted, ...below].flatMap((file) => pages.byFile.get(file) ?? []));
  }

  /** A new model starts a new session, with whatever is still of use. */
  private async currentSession(): Promise<Session> {
    const [{ model, directory }, old] = [this.settings.loaded, this.session];
    if (old?.runner.model === model) return old;
    await old?.runner.dispose();
    const snapshot = old ? undefined : await this.cache?.load();
    const state = new State(model, old ? await this.stored(old) : (snapshot ?? {}));
    if (snapshot) this.sources.restore(state.corpus, snapshot.stamps);
    const runner = new Runner(model, directory, this.options.threads, (message) => this.options.onWarning?.(message));
    return (this.session = { state, runner, work: new ModelWork(state.corpus, runner) });
  }

  private async stored({ state }: Session): Promise<StoredState> {
    state.adopt(this.settings.judging);
    await state.corpus.settle(this.settings.judging.selection, breathe);
    return state.store();
  }

  private countUnsaved(): number {
    return this.unsaved + this.sources.done + (this.session?.work.done ?? 0);
  }

  private async save(): Promise<void> {
    try {
      await this.cache?.save({ ...(await this.stored(this.session!)), stamps: this.sources.store() });
      this.unsaved = this.sources.done = this.session!.work.done = 0;
    } catch (error) {
      this.cache = undefined;
      this.options.onWarning?.(`Carrying on without the cache: ${messageOf(error)}`);
    }
  }
}
