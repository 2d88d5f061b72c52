// A team has few labels, so none is spent on testing alone. One model is trained for each fold, without that fold, and
// tested on it. The result is the mean of their weights, which works because all start from, and stay near, one model.
import { verdictOf } from "../../model/kernelModel";
import type { Weights } from "../../model/matrix";
import type { ModelFiles } from "../../model/modelFile";
import { calibrate, fitOffset, withCalibration } from "../calibration";
import { type EpochResult, packCheckpoint, unpackCheckpoint } from "../checkpoint";
import type { Target } from "../losses";
import { Random } from "../random";
import { splitIntoFolds } from "../split";
import { train, type TrainingHooks } from "../trainer";
import { foldsOf } from "./advice";
import { DEFAULT_EPOCHS, DEFAULT_HYPER_PARAMETERS } from "./hyperParameters";
import { searchHyperParameters } from "./search";
import { targetOf, textsOf, Tuner } from "./tuner";
import type { FineTuningHost, FineTuningJob, HeldOutVerdict, JudgeTraining, LabelledPair } from "./types";

const FOLDS = 4;
/** One part in this many of a model's pairs decides when it stops, and calibrates it. */
const VALIDATION_PARTS = 7;
/** From here on, one tenth is a large enough test, and one model is enough. */
const MANY_PAIRS = 4000;

function addShare(
  sum: Record<string, Weights[string]>,
  weights: Weights,
  names: readonly string[],
  share: number,
): void {
  for (const name of names) {
    const matrix = weights[name]!;
    const { values } = (sum[name] ??= { ...matrix, values: new Float32Array(matrix.values.length) });
    for (let i = 0; i < values.length; i++) values[i]! += share * matrix.values[i]!;
  }
}

export async function fineTune(
  base: ModelFiles,
  job: FineTuningJob,
  host: FineTuningHost,
): Promise<{ files: ModelFiles; training: JudgeTraining; heldOut: HeldOutVerdict[] }> {
  const { seed, layers, epochs = DEFAULT_EPOCHS } = job;
  const folds = foldsOf(job.pairs, job.pairs.length < MANY_PAIRS ? FOLDS : 10, seed);
  const testFolds = job.pairs.length < MANY_PAIRS ? folds : folds.slice(0, 1);
  const tuner = new Tuner(base, layers, job.replay);
  const without = (...left: LabelledPair[][]): LabelledPair[] => folds.filter((fold) => !left.includes(fold)).flat();
  const progressOf = (run: number): TrainingHooks => ({
    onStep: (done) => host.onProgress((run + done) / (job.search + testFolds.length)),
  });

  const searchFold = job.search > 0 ? folds[1] : undefined;
  const trials = await searchHyperParameters(job, host, async (trial, run) => {
    const task = tuner.task(without(folds[0]!, searchFold!), searchFold!, trial.replayWeight);
    const { history, bestEpoch } = await train(task, tuner.settings(trial, epochs, seed), progressOf(run));
    return history[bestEpoch]!.validation!.loss;
  });
  const hyperParameters = trials.toSorted((a, b) => a.loss - b.loss)[0]?.hyperParameters ?? DEFAULT_HYPER_PARAMETERS;

  const mean: Record<string, Weights[string]> = {};
  const curves: (readonly EpochResult[])[] = [];
  const validated: { logits: number[][]; targets: Target[] }[] = [];
  const tested: { pairs: LabelledPair[]; logits: number[][] }[] = [];
  for (const [index, fold] of testFolds.entries()) {
    const parts = splitIntoFolds(without(fold), VALIDATION_PARTS, new Random(seed, index));
    const [validation, ...training] = parts.filter((part) => part.length > 0).sort((a, b) => a.length - b.length);
    const settings = tuner.settings(hyperParameters, epochs, seed + index);
    const saved = await host.load(`fold-${index}`);
    const { weights, history } = await train(
      tuner.task(training.flat(), validation!, hyperParameters.replayWeight),
      settings,
      {
        ...progressOf(job.search + index),
        resumeFrom: saved && unpackCheckpoint(saved),
        onEpoch: (checkpoint) => host.save(`fold-${index}`, packCheckpoint(checkpoint)),
      },
    );
    addShare(mean, weights, Object.keys(settings.learningRates), 1 / testFolds.length);
    curves.push(history);
    const model = tuner.run(weights);
    validated.push({ logits: model.logits(textsOf(validation!)), targets: validation!.map((pair) => targetOf(pair)) });
    tested.push({ pairs: fold, logits: model.logits(textsOf(fold)) });
  }

  // A temperature would reorder pairs, and so undo in other docs what replay has kept.
  const calibration = fitOffset(
    validated.flatMap(({ logits }) => logits),
    validated.flatMap(({ targets }) => targets),
  );
  const indexOf = new Map(job.pairs.map((pair, index) => [pair, index]));
  return {
    files: tuner.pack(withCalibration({ ...tuner.baseWeights, ...mean }, calibration)),
    training: { hyperParameters, trials, curves },
    heldOut: tested.flatMap(({ pairs, logits }) =>
      pairs.map((pair, i) => ({
        index: indexOf.get(pair)!,
        verdict: verdictOf(calibrate(logits[i]!, calibration)),
        wasSearched: pairs === searchFold,
      })),
    ),
  };
}
