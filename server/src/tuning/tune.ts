import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openWorkspace } from "../engine";
import { thresholdsOf } from "../engine/criteria";
import type { RunOptions, Workspace, WorkspaceOptions } from "../engine/types";
import { InputError } from "../errors";
import { DEFAULT_CONFIGURATION } from "../io/configuration";
import { ownModelDirectory, readModel, shippedModelDirectory, writeModel } from "../io/modelStore";
import { type Pair, pairKey } from "../io/pairs";
import { type FolderFiles, packTuned, resolveFolder } from "../model/tunedFile";
import type { Model, TextPair } from "../model/types";
import type { Backend, BackendChoice, LayerChoice, Layers } from "../train/choices";
import { adviceOn } from "../train/fineTuning/advice";
import type { Assessment, JudgeTraining, LabelledPair } from "../train/fineTuning/types";
import { trainJudge, underJudge } from "./deep";
import { learnAndTest, type Lesson, type Start } from "./learn";
import { changesBetween, type MarkChanges, marksIn } from "./marks";
import type { TrainingOutcome } from "./messages";
import { evidenceIn, sampleOf } from "./sample";
import type { TrainingProgress } from "./trainerProcess";

export interface TuningProgress extends TrainingProgress {
  /** Each has its own `done`. */
  readonly phase: string;
}

/** `paths: []` reads no docs. */
export interface TuningOptions extends Pick<WorkspaceOptions, "paths" | "nestedRoots"> {
  readonly root: string;
  /** The default is the shipped model: a tuned one has seen the labels that would test its successor. */
  readonly baseDirectory?: string;
  readonly layers?: LayerChoice;
  readonly backend?: BackendChoice;
  /** The default is SAYONCE_TFJS_NODE. */
  readonly tfjsNode?: string;
  readonly seed?: number;
  readonly search?: number;
  readonly epochs?: number;
  /** For the index and the checkpoints. Without it, nothing is kept. */
  readonly cacheDirectory?: string;
  readonly onProgress?: (progress: TuningProgress) => void;
  readonly signal?: AbortSignal;
}

export interface TuningReport extends Assessment, Omit<JudgeTraining, "hyperParameters"> {
  readonly pairs: number;
  /** How many kept or ignored repetitions it learned from. */
  readonly dismissed: number;
  /** How many unlabelled pairs of the docs held it to what it knew. */
  readonly replayed: number;
  readonly layers: Layers;
  readonly seed: number;
  readonly hyperParameters?: JudgeTraining["hyperParameters"];
  /** Against the model in use, if there are docs. */
  readonly marks?: MarkChanges;
}

export interface TuningResult {
  readonly files: FolderFiles;
  readonly model: string;
  readonly baseModel: string;
  /** Whether that is the shipped model. */
  readonly isFromShipped: boolean;
  readonly backend: Backend | "none";
  readonly report: TuningReport;
}

const MAX_REPLAYED = 4000;
const PAIRS_FOR_THE_JUDGE = 2000;

/** The last row for a pair wins. */
export function distinctPairs(pairs: readonly Pair[]): LabelledPair[] {
  const latest = new Map(pairs.map((pair) => [pairKey(pair), pair]));
  return [...latest.values()].flatMap(({ a, b, label, stock }) => (label ? [{ a, b, label, stock }] : []));
}

/** An option of TensorFlow.js's asks for the layers that it trains. */
function chooseLayers({ layers = "auto", backend = "auto", search, epochs }: TuningOptions, pairs: number): Layers {
  if (layers !== "auto") return layers;
  return backend !== "auto" || search || epochs || pairs >= PAIRS_FOR_THE_JUDGE ? "judge" : "last";
}

export function startFrom(model: Model): Start {
  return { ranker: model.ranker, notion: model.notion, thresholds: thresholdsOf(DEFAULT_CONFIGURATION, model) };
}

/** A workspace of training's own, in which `use` tries a model out. */
async function onTrial<Result>(
  { root, paths, nestedRoots, cacheDirectory }: TuningOptions,
  first: FolderFiles,
  work: (workspace: Workspace, use: (files: FolderFiles) => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const modelDirectory = await mkdtemp(join(tmpdir(), "sayonce-trial-"));
  let opened: Workspace | undefined;
  try {
    await writeModel(modelDirectory, first);
    const options = { paths, nestedRoots, modelDirectory, cacheDirectory: cacheDirectory ?? (false as const) };
    const workspace = (opened = await openWorkspace(root, options));
    return await work(workspace, async (files) => {
      await writeModel(modelDirectory, files);
      workspace.changedOnDisk([modelDirectory]);
    });
  } finally {
    await opened?.dispose();
    await rm(modelDirectory, { recursive: true, force: true });
  }
}

/** Changes no model on disk. */
export async function tune(rows: readonly Pair[], options: TuningOptions): Promise<TuningResult> {
  const pairs = distinctPairs(rows);
  const advice = adviceOn(pairs);
  if (advice) throw new InputError(advice);
  const { root, backend = "auto", seed = 1, search = 0, epochs, signal, onProgress } = options;
  const layers = chooseLayers(options, pairs.length);
  const base = await readModel(options.baseDirectory ?? shippedModelDirectory());
  const inUse = await readModel(ownModelDirectory(root)).then(
    ({ own }) => own,
    () => base.shipped.files,
  );
  const run: RunOptions = {
    signal,
    onProgress: ({ phase, done, total }) => onProgress?.({ phase, done: done / total }),
  };

  return onTrial(options, inUse, async (workspace, use) => {
    const sample = await sampleOf(workspace, run);
    const marksBefore = await marksIn(workspace, sample, run);
    await use(base.own);
    let evidence = await evidenceIn(workspace, sample, pairs, run);
    const texts = pairs.map(({ a, b }): TextPair => [a, b]);
    const observed = await workspace.observe(texts, run);
    const { model } = workspace;
    let lessons = pairs.map((pair, at): Lesson => ({ ...pair, base: observed[at]!, seen: observed[at]! }));

    let deep: TrainingOutcome | undefined;
    const replay = evidence.candidates.slice(0, MAX_REPLAYED);
    if (layers !== "last") {
      const tfjsNode = options.tfjsNode || process.env.SAYONCE_TFJS_NODE || undefined;
      const request = { job: { pairs, replay, layers, seed, search, epochs }, base: base.files, backend, tfjsNode };
      deep = await trainJudge(request, options.cacheDirectory, {
        signal,
        onProgress: (progress) => onProgress?.({ ...progress, phase: "training" }),
      });
      lessons = deep.heldOut.map(({ index, verdict, wasSearched }) => ({
        ...lessons[index]!,
        seen: underJudge(verdict, observed[index]!, model),
        wasSearched,
      }));
      await use(deep.files);
      evidence = await evidenceIn(workspace, sample, pairs, run);
    }

    const { notion, assessment } = await learnAndTest(lessons, evidence, startFrom(model), seed, signal);
    const files = packTuned(deep?.files ?? base.files, notion, base.shipped);
    await use(files);
    const marks = changesBetween(marksBefore, await marksIn(workspace, sample, run), sample);
    const report = {
      ...{ pairs: pairs.length, dismissed: evidence.dismissed.length, layers, seed },
      replayed: (deep ? replay : evidence.settled).length,
      ...(deep?.training ?? { trials: [], curves: [] }),
      ...assessment,
      marks: sample.allPages > 0 ? marks : undefined,
    };
    const { id } = resolveFolder(files, base.shipped);
    const isFromShipped = options.baseDirectory === undefined;
    return { files, model: id, baseModel: base.id, isFromShipped, backend: deep?.backend ?? "none", report };
  });
}
