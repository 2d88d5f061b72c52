import { join } from "node:path";
import { InputError } from "../errors";
import { modelId, parseManifest, sha256 } from "../model/manifest";
import type { TextPair } from "../model/types";
import type { BackendChoice, LayerChoice } from "../train/choices";
import { adviceOn } from "../train/fineTuning/advice";
import type { FineTuningJob, LabelledPair } from "../train/fineTuning/types";
import { readModel, shippedModelDirectory } from "../io/modelStore";
import { type Pair, pairKey } from "../io/pairs";
import { clearCheckpoints, JOB_NAME_LENGTH } from "./checkpoints";
import type { TrainingOutcome } from "./messages";
import { runTrainer, type TrainerOptions } from "./trainerProcess";

export interface TuningOptions extends TrainerOptions {
  /** The default is the shipped model: a tuned one has seen the labels that would test its successor. */
  readonly baseDirectory?: string;
  readonly layers?: LayerChoice;
  readonly backend?: BackendChoice;
  /** The default is SAYONCE_TFJS_NODE. */
  readonly tfjsNode?: string;
  readonly seed?: number;
  readonly search?: number;
  readonly epochs?: number;
  /** Checkpoints go below it. */
  readonly cacheDirectory?: string;
  /** Gives the workspace's candidates. It is not called when the labels are too few. */
  readonly candidates?: () => Promise<Iterable<{ readonly a: string; readonly b: string }>>;
}

export interface TuningResult extends TrainingOutcome {
  readonly model: string;
  readonly baseModel: string;
}

const MAX_REPLAYED = 4000;

/** The last row for a pair wins. */
export function distinctPairs(pairs: readonly Pair[]): LabelledPair[] {
  const latest = new Map(pairs.map((pair) => [pairKey(pair), pair]));
  return [...latest.values()].flatMap(({ a, b, label, stock }) => (label ? [{ a, b, label, stock }] : []));
}

/** A labelled sentence is left out, or replay would pull it back to the opinion that its label corrects. */
function replaySample(candidates: Iterable<{ a: string; b: string }>, labelled: readonly LabelledPair[]): TextPair[] {
  const taken = new Set(labelled.flatMap(({ a, b }) => [a, b]));
  return [...candidates]
    .filter(({ a, b }) => !taken.has(a) && !taken.has(b))
    .map((pair) => ({ pair, order: sha256(pairKey(pair)) }))
    .sort((x, y) => (x.order < y.order ? -1 : 1))
    .slice(0, MAX_REPLAYED)
    .map(({ pair }) => [pair.a, pair.b]);
}

/** Trains in a child process, and changes no model on disk. A job that was stopped resumes from its checkpoints. */
export async function tune(rows: readonly Pair[], options: TuningOptions = {}): Promise<TuningResult> {
  const pairs = distinctPairs(rows);
  const advice = adviceOn(pairs);
  if (advice) throw new InputError(advice);
  const { files: base, stored } = await readModel(options.baseDirectory ?? shippedModelDirectory());
  const { layers = "auto", backend = "auto", seed = 1, search = 0, epochs } = options;
  const replay = replaySample((await options.candidates?.()) ?? [], pairs);
  const job: FineTuningJob = { pairs, replay, layers, seed, search, epochs };

  const jobName = sha256(base.manifest + JSON.stringify(job)).slice(0, JOB_NAME_LENGTH);
  const jobs = options.cacheDirectory && join(options.cacheDirectory, "training");
  const tfjsNode = options.tfjsNode || process.env.SAYONCE_TFJS_NODE || undefined;
  const outcome = await runTrainer({ job, base, backend, tfjsNode, checkpoints: jobs && join(jobs, jobName) }, options);
  if (jobs) await clearCheckpoints(jobs, jobName);
  return { ...outcome, model: modelId(parseManifest(outcome.files.manifest)), baseModel: modelId(stored.manifest) };
}
