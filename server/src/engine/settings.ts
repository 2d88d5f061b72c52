import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Kept, Labels } from "../rules/decisions";
import { InputError } from "../errors";
import type { Model } from "../model/types";
import { baselinePath, loadBaseline, type Baseline } from "../io/baseline";
import { CONFIGURATION_FILE, DEFAULT_CONFIGURATION, loadConfiguration } from "../io/configuration";
import type { Configuration, ConfigurationProblem } from "../io/configuration/types";
import { keptPath, loadKept } from "../io/keptStore";
import { labelsPath, loadLabels } from "../io/labelStore";
import { holdsModel, loadModel, ownModelDirectory, shippedModelDirectory } from "../io/modelStore";
import { isWithin } from "./paths";
import type { WorkspaceOptions } from "./types";

export interface LoadedModel {
  readonly model: Model;
  readonly directory: string;
}

/** The model in the chosen folder, else the root's own, else the shipped one. */
export async function loadModelFor(root: string, chosen?: string): Promise<LoadedModel> {
  const own = ownModelDirectory(root);
  const directory = chosen ?? (holdsModel(own) ? own : shippedModelDirectory());
  return { model: await loadModel(directory), directory };
}

/** All but the docs that decides a root's findings. What turns bad on disk keeps its last good value. */
export class Settings {
  configuration: Configuration = DEFAULT_CONFIGURATION;
  configurationProblems: readonly ConfigurationProblem[] = [];
  labels = new Labels();
  kept = new Kept();
  baseline: Baseline | undefined;
  private readonly loaders: Map<string, () => Promise<unknown>>;
  private readonly outdated: Set<string>;

  constructor(
    private readonly root: string,
    public loaded: LoadedModel,
    { modelDirectory: chosenModel, baselineFile = baselinePath(root) }: WorkspaceOptions,
    private readonly warn: (message: string) => void,
  ) {
    const modelDirectory = chosenModel ?? ownModelDirectory(root);
    this.loaders = new Map<string, () => Promise<unknown>>([
      [join(root, CONFIGURATION_FILE), () => this.reloadConfiguration()],
      [labelsPath(root), async () => (this.labels = await loadLabels(root, warn))],
      [keptPath(root), async () => (this.kept = new Kept(await loadKept(root)))],
      [modelDirectory, () => this.reloadModel(chosenModel)],
    ]);
    if (baselineFile) this.loaders.set(baselineFile, async () => (this.baseline = await loadBaseline(baselineFile)));
    this.outdated = new Set([...this.loaders.keys()].filter((path) => path !== modelDirectory));
  }

  changedOnDisk(paths: readonly string[]): void {
    for (const own of this.loaders.keys()) {
      if (paths.some((path) => isWithin(path, own) || isWithin(own, path))) this.outdated.add(own);
    }
  }

  async refresh(): Promise<void> {
    for (const path of [...this.outdated]) {
      this.outdated.delete(path);
      try {
        await this.loaders.get(path)!();
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.warn(error.message);
      }
    }
  }

  private async reloadConfiguration(): Promise<void> {
    const { configuration, problems } = await loadConfiguration(this.root);
    this.configurationProblems = problems;
    if (problems.length === 0 && !isDeepStrictEqual(configuration, this.configuration)) {
      this.configuration = configuration;
    }
  }

  private async reloadModel(chosen: string | undefined): Promise<void> {
    const loaded = await loadModelFor(this.root, chosen);
    const [old, { id, thresholds }] = [this.loaded.model, loaded.model];
    if (id !== old.id || !isDeepStrictEqual(thresholds, old.thresholds)) this.loaded = loaded;
  }
}
