import { EMBEDDING_TABLE } from "../model/architecture";
import type { Weights } from "../model/matrix";
import { applyAdam, emptyMoments } from "./adam";
import type { Checkpoint, EpochResult, Validation } from "./checkpoint";
import { backPropagate, type Batch } from "./gradients";
import type { Dropout } from "./network/pass";
import { Random } from "./random";

export interface TrainingSettings {
  readonly seed: number;
  readonly epochs: number;
  /** Stops after this many epochs with no better validation score. */
  readonly patience: number;
  /** The peak rate of each matrix that is trained. The others are frozen. */
  readonly learningRates: Readonly<Record<string, number>>;
  readonly clipNorm: number;
  readonly l2: number;
  readonly dropout: Dropout;
}

export interface TrainingTask {
  /** Where training starts. They are not changed. */
  readonly weights: Weights;
  /** L2 pulls toward these instead of toward zero. */
  readonly anchor?: Weights;
  batches(random: Random): readonly Batch[];
  /** Without it, the last epoch counts as the best. */
  validate?(weights: Weights): Validation;
}

export interface TrainingHooks {
  readonly resumeFrom?: Checkpoint;
  /** `done` is the share of all planned steps. */
  onStep?(done: number, loss: number): void | Promise<void>;
  onEpoch?(checkpoint: Checkpoint): void | Promise<void>;
}

export interface TrainingResult {
  readonly weights: Weights;
  readonly history: readonly EpochResult[];
  /** Index into `history`. */
  readonly bestEpoch: number;
}

const WARM_UP = 0.03;

/** The share of the peak learning rate: a short climb, then a straight fall to zero. */
function schedule(done: number): number {
  return Math.min(done / WARM_UP, (1 - done) / (1 - WARM_UP));
}

function copyOf(weights: Weights, names: readonly string[]): Weights {
  return Object.fromEntries(names.map((name) => [name, { ...weights[name]!, values: weights[name]!.values.slice() }]));
}

function bestEpochOf(history: readonly EpochResult[]): number {
  const scores = history.map(({ validation }, epoch) => validation?.score ?? epoch);
  return scores.indexOf(Math.max(...scores));
}

/** Mini-batch Adam with early stopping. A resumed run ends with the same weights as one that was never stopped. */
export async function train(
  task: TrainingTask,
  settings: TrainingSettings,
  hooks: TrainingHooks = {},
): Promise<TrainingResult> {
  const { learningRates, clipNorm, dropout, epochs } = settings;
  const trained = Object.keys(learningRates);
  const current = hooks.resumeFrom?.current ?? copyOf(task.weights, trained);
  const weights = { ...task.weights, ...current };
  const moments = hooks.resumeFrom?.moments ?? emptyMoments(weights, trained);
  const history = [...(hooks.resumeFrom?.history ?? [])];
  let best = hooks.resumeFrom?.best ?? current;
  let steps = hooks.resumeFrom?.steps ?? 0;
  // Shrinking a pretrained table toward zero would only erase it.
  const l2 = (name: string): number => (name === EMBEDDING_TABLE && !task.anchor ? 0 : settings.l2);

  while (history.length < epochs && history.length - 1 - bestEpochOf(history) < settings.patience) {
    const random = new Random(settings.seed, history.length);
    const batches = task.batches(random);
    let lossSum = 0;
    for (const [index, batch] of batches.entries()) {
      const done = (history.length + (index + 0.5) / batches.length) / epochs;
      const { loss, gradients } = backPropagate(batch, weights, trained, dropout, random);
      const learningRate = (name: string): number => learningRates[name]! * schedule(done);
      applyAdam(weights, moments, gradients, { number: ++steps, learningRate, clipNorm, l2, anchor: task.anchor });
      lossSum += loss;
      await hooks.onStep?.(done, loss);
    }
    history.push({ trainingLoss: lossSum / batches.length, validation: task.validate?.(weights) });
    if (bestEpochOf(history) === history.length - 1) best = copyOf(weights, trained);
    await hooks.onEpoch?.({ steps, history, current, best, moments });
  }
  return { weights: { ...task.weights, ...best }, history, bestEpoch: bestEpochOf(history) };
}
