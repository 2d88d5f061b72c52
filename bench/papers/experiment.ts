// Gives a system and labelled pairs to the trainer, and asks the result for predictions.
import { EMBEDDING_TABLE } from "../../server/src/model/architecture";
import type { Weights } from "../../server/src/model/matrix";
import type { Tokens } from "../../server/src/model/tokenizer";
import { tf } from "../../server/src/train/backend";
import { batchesByLength } from "../../server/src/train/batching";
import type { Validation } from "../../server/src/train/checkpoint";
import type { Batch } from "../../server/src/train/gradients";
import { initialWeights } from "../../server/src/train/network/initialise";
import { batchOf, type SentenceBatch } from "../../server/src/train/network/input";
import type { Encoded } from "../../server/src/train/network/encoded";
import { encode } from "../../server/src/train/network/network";
import { NO_DROPOUT, Pass } from "../../server/src/train/network/pass";
import { Random } from "../../server/src/train/random";
import type { TrainingSettings, TrainingTask } from "../../server/src/train/trainer";
import { meanSquaredError } from "./measures";
import type { System } from "./systems";

export interface Pair {
  readonly a: string;
  readonly b: string;
  readonly label: number;
}

export interface Settings extends Omit<TrainingSettings, "learningRates"> {
  readonly batchSize: number;
  readonly learningRate: number;
  /** For the weights that start trained. Without it they are frozen. */
  readonly pretrainedRate?: number;
}

export interface Experiment {
  readonly system: System;
  readonly training: readonly Pair[];
  /** Picks the best epoch. Without it, the last one counts. */
  readonly validation?: readonly Pair[];
  readonly settings: Settings;
}

interface Example {
  readonly a: Tokens;
  readonly b: Tokens;
  readonly label: number;
  readonly position: number;
}

const PREDICTION_BATCH = 128;

function examplesOf({ tokenize }: System, pairs: readonly Pair[]): Example[] {
  return pairs.map(({ a, b, label }, position) => ({ a: tokenize(a), b: tokenize(b), label, position }));
}

function lengthOf({ a, b }: Example): number {
  return Math.max(a.ids.length, b.ids.length);
}

function sentencesOf(examples: readonly Example[]): SentenceBatch {
  return batchOf([...examples.map(({ a }) => a), ...examples.map(({ b }) => b)]);
}

function labelsOf(pairs: readonly { label: number }[]): number[] {
  return pairs.map(({ label }) => label);
}

function trainingBatch({ network, output }: System, examples: readonly Example[]): Batch {
  const batch = sentencesOf(examples);
  return {
    lookup: batch.lookup,
    loss: (pass) => output.loss(network.comparator(pass, encode(network, pass, batch)), labelsOf(examples)),
  };
}

/** Runs the encoder without dropout. Its tensors last only until `read` returns. */
export function inspect<T extends number[] | number[][]>(
  { network }: System,
  weights: Weights,
  batch: SentenceBatch,
  read: (encoded: Encoded, pass: Pass) => T,
): T {
  return tf.tidy(() => {
    const pass = new Pass(weights, batch.lookup, NO_DROPOUT, new Random());
    return read(encode(network, pass, batch), pass);
  });
}

export function predict(system: System, weights: Weights, pairs: readonly Pair[]): number[] {
  const predictions = new Array<number>(pairs.length);
  for (const examples of batchesByLength(examplesOf(system, pairs), PREDICTION_BATCH, lengthOf, new Random())) {
    const values = inspect(system, weights, sentencesOf(examples), (encoded, pass) => [
      ...system.output.predict(system.network.comparator(pass, encoded)).dataSync(),
    ]);
    examples.forEach(({ position }, i) => (predictions[position] = values[i]!));
  }
  return predictions;
}

/** The mean squared error, and the paper's score. */
export function assess(system: System, weights: Weights, pairs: readonly Pair[]): Validation {
  const [predictions, labels] = [predict(system, weights, pairs), labelsOf(pairs)];
  return { loss: meanSquaredError(predictions, labels), score: system.output.score(predictions, labels) };
}

function untrainedWeights({ pretrained, shapes }: System, seed: number): Weights {
  return { ...pretrained, ...initialWeights(shapes, new Random(seed)) };
}

function learningRatesOf({ shapes, pretrained }: System, settings: Settings): Record<string, number> {
  const rates: Record<string, number> = {};
  for (const name of Object.keys(pretrained)) {
    if (settings.pretrainedRate && name !== EMBEDDING_TABLE) rates[name] = settings.pretrainedRate;
  }
  for (const name of Object.keys(shapes)) rates[name] = settings.learningRate;
  return rates;
}

export function textsOf(pairs: readonly Pair[]): string[] {
  return pairs.flatMap(({ a, b }) => [a, b]);
}

/** The arguments for the trainer. */
export function planOf(experiment: Experiment): [TrainingTask, TrainingSettings] {
  const { system, validation, settings } = experiment;
  const examples = examplesOf(system, experiment.training);
  return [
    {
      weights: untrainedWeights(system, settings.seed),
      batches: (random) =>
        batchesByLength(examples, settings.batchSize, lengthOf, random).map((batch) => trainingBatch(system, batch)),
      validate: validation && ((weights) => assess(system, weights, validation)),
    },
    { ...settings, learningRates: learningRatesOf(system, settings) },
  ];
}
