import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Kept, Labels } from "../passages/decisions";
import { InputError } from "../errors";
import type { Model } from "../model/types";
import { baselinePath, loadBaseline, type Baseline } from "../io/baseline";
import { CONFIGURATION_FILE, DEFAULT_CONFIGURATION, loadConfiguration } from "../io/configuration";
import type { Configuration, ConfigurationProblem } from "../io/configuration/types";
import type { Edition } from "../io/files";
import { keptPath, loadKept, type LoadedKept } from "../io/keptStore";
import { labelsPath, loadLabels } from "../io/labelStore";
import { holdsModel, loadModel, ownModelDirectory, shippedModelDirectory } from "../io/modelStore";
import type { StoredProblem } from "../io/stored";
import { isWithin } from "../paths";
import { judgingFor, type Judging } from "./criteria";
import { liesUnderAny } from "./paths";
import type { WorkspaceOptions } from "./types";

export interface LoadedModel {
  readonly model: Model;
  readonly directory: string;
}

/** All the roots of a process share it. */
let shipped: Model | undefined;

/** The model in the chosen folder, else the root's own, else the shipped one. */
export async function loadModelFor(root: string, chosen?: string): Promise<LoadedModel> {
  const own = ownModelDirectory(root);
  const directory = chosen ?? (holdsModel(own) ? own : undefined);
  if (directory !== undefined) return { model: await loadModel(directory), directory };
  return { model: (shipped ??= await loadModel()), directory: shippedModelDirectory() };
}

type Loader = () => Promise<StoredProblem | undefined>;

/** All but the docs that decides a root's findings. What turns bad on disk keeps its last good value. */
export class Settings {
  configuration: Configuration = DEFAULT_CONFIGURATION;
  configurationProblems: readonly ConfigurationProblem[] = [];
  labels = new Labels();
  kept = new Kept();
  baseline: Baseline | undefined;
  /** By the path of the stored file. */
  readonly problems = new Map<string, StoredProblem>();
  private editions: readonly Edition[] = [];
  private loadedKept?: LoadedKept;
  private readonly loaders: Map<string, Loader>;
  private knownJudging: Judging | undefined;
  private readonly outdated: Set<string>;

  constructor(
    private readonly root: string,
    public loaded: LoadedModel,
    { modelDirectory: chosenModel, baselineFile = baselinePath(root) }: WorkspaceOptions,
    private readonly warn: (message: string) => void,
  ) {
    const modelDirectory = chosenModel ?? ownModelDirectory(root);
    this.loaders = new Map<string, Loader>([
      [join(root, CONFIGURATION_FILE), () => this.reloadConfiguration()],
      [labelsPath(root), () => this.reloadLabels()],
      [keptPath(root), () => this.reloadKept()],
      [modelDirectory, () => this.reloadModel(chosenModel)],
    ]);
    if (baselineFile) this.loaders.set(baselineFile, () => this.reloadBaseline(baselineFile));
    this.outdated = new Set([...this.loaders.keys()].filter((path) => path !== modelDirectory));
  }

  get judging(): Judging {
    return (this.knownJudging ??= judgingFor(
      this.configuration,
      this.loaded.model,
      this.labels,
      this.kept,
      this.editions,
    ));
  }

  keepApart(editions: readonly Edition[]): void {
    if (editions !== this.editions) [this.editions, this.knownJudging] = [editions, undefined];
  }

  changedOnDisk(paths: readonly string[]): void {
    for (const own of this.loaders.keys()) {
      if (paths.some((path) => isWithin(path, own) || isWithin(own, path))) this.outdated.add(own);
    }
    // A kept page may have been renamed.
    const changed = new Set(paths);
    if (this.loadedKept?.pages.some((page) => liesUnderAny(page, changed))) this.outdated.add(keptPath(this.root));
  }

  async refresh(): Promise<void> {
    for (const path of [...this.outdated]) {
      this.outdated.delete(path);
      const problem = await this.loaders.get(path)!().catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        return { file: path, message: error.message };
      });
      this.knownJudging = undefined;
      if (problem && problem.message !== this.problems.get(path)?.message) this.warn(problem.message);
      if (problem) this.problems.set(path, problem);
      else this.problems.delete(path);
    }
  }

  private async reloadConfiguration(): Promise<undefined> {
    const { configuration, problems } = await loadConfiguration(this.root, this.configuration);
    this.configurationProblems = problems;
    if (!isDeepStrictEqual(configuration, this.configuration)) this.configuration = configuration;
  }

  private async reloadLabels(): ReturnType<Loader> {
    const { labels, problem } = await loadLabels(this.root);
    if (!isDeepStrictEqual(labels, this.labels)) this.labels = labels;
    return problem;
  }

  private async reloadKept(): ReturnType<Loader> {
    const loaded = await loadKept(this.root, this.configuration);
    if (!isDeepStrictEqual(loaded.entries, this.loadedKept?.entries)) this.kept = new Kept(loaded.entries);
    this.loadedKept = loaded;
    return loaded.problem;
  }

  private async reloadBaseline(file: string): ReturnType<Loader> {
    let problem: StoredProblem | undefined;
    const baseline = await loadBaseline(file, (message) => (problem = { file, message }));
    if (!isDeepStrictEqual(baseline, this.baseline)) this.baseline = baseline;
    return problem;
  }

  private async reloadModel(chosen: string | undefined): Promise<undefined> {
    const loaded = await loadModelFor(this.root, chosen);
    const [old, { id, thresholds }] = [this.loaded.model, loaded.model];
    if (id !== old.id || !isDeepStrictEqual(thresholds, old.thresholds)) this.loaded = loaded;
  }
}
