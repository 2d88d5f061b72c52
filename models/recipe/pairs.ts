// The encoder and the judge learn from labelled pairs together.
import { EMBEDDING_TABLE, encoderShapes, judgeShapes } from "../../server/src/model/architecture";
import { KernelModel } from "../../server/src/model/kernelModel";
import type { Weights } from "../../server/src/model/matrix";
import { averagePrecision, scoredRows } from "../../server/src/model/metrics";
import type { TrainableModel } from "../../server/src/model/modelFile";
import { Tokenizer } from "../../server/src/model/tokenizer";
import { batchesByLength } from "../../server/src/train/batching";
import type { Validation } from "../../server/src/train/checkpoint";
import { logLoss } from "../../server/src/train/fineTuning/assessment";
import { SAYONCE } from "../../server/src/train/network/network";
import type { Dropout } from "../../server/src/train/network/pass";
import {
  type LossWeights,
  pairBatch,
  type PairExample,
  pairLength,
  type SentenceExample,
} from "../../server/src/train/objectives";
import { type LabelledRow, readLabelled, type TextExample } from "./data";
import { distillationBatches } from "./distil";
import type { Mixture } from "./mixture";
import { ratesFor, runStage, whenNeeded } from "./stage";
import type { Teacher } from "./teacher";

export interface Style {
  readonly batchSize: number;
  readonly losses: LossWeights;
  /** Each epoch goes over a share of the teacher's sentences again, between the pairs. */
  readonly rehearsal?: { readonly share: number; readonly weight: number };
  readonly dropout: Dropout;
}

export interface PairStage {
  readonly checkpoint: string;
  readonly mixture: Mixture;
  readonly style: Style;
  readonly seed: number;
  readonly epochs: number;
  readonly rates: { readonly judge: number; readonly encoder: number; readonly table: number };
}

const MOST_PIECES = 72;

function validate(model: TrainableModel, development: readonly LabelledRow[]): Validation {
  const verdicts = KernelModel.quantised(model).judge(development.map(({ a, b }) => [a, b]));
  const rows = scoredRows(
    development.map(({ label }) => label),
    verdicts.map(({ probabilities }) => probabilities.same),
  );
  return { loss: logLoss(rows), score: averagePrecision(rows) };
}

export function learnPairs(model: TrainableModel, vectors: Teacher["vectors"], stage: PairStage): Promise<Weights> {
  const { seed, epochs, rates, style } = stage;
  const tokenizer = new Tokenizer(model.vocabulary);
  const sentence = (text: string): SentenceExample => ({
    tokens: tokenizer.tokenize(text),
    teacher: vectors.get(text),
  });
  const tokenized = (pair: TextExample): PairExample => ({ ...pair, a: sentence(pair.a), b: sentence(pair.b) });
  const development = readLabelled("found-dev");
  return runStage(
    stage.checkpoint,
    {
      weights: model.weights,
      batches(random) {
        const pairs = random
          .shuffled(stage.mixture(random))
          .map((pair) => ({ pair, length: pairLength(tokenized(pair)) }))
          .filter(({ length }) => length <= MOST_PIECES);
        const batches = batchesByLength(pairs, style.batchSize, ({ length }) => length, random).map((batch) =>
          whenNeeded(() =>
            pairBatch(
              SAYONCE,
              batch.map(({ pair }) => tokenized(pair)),
              style.losses,
            ),
          ),
        );
        if (!style.rehearsal) return batches;
        const { share, weight } = style.rehearsal;
        const rehearsed = distillationBatches(vectors, tokenizer, random, weight).filter(() => random.next() < share);
        return random.shuffled([...batches, ...rehearsed]);
      },
      validate: (weights) => validate({ ...model, weights }, development),
    },
    {
      seed,
      epochs,
      patience: Infinity,
      learningRates: {
        ...ratesFor(Object.keys(encoderShapes(model.dimensions)), rates.encoder),
        ...ratesFor(Object.keys(judgeShapes(model.dimensions)), rates.judge),
        [EMBEDDING_TABLE]: rates.table,
      },
      clipNorm: 1,
      l2: 1e-5,
      dropout: style.dropout,
    },
  );
}
