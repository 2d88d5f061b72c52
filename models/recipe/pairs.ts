// Stages 2 and 3: the encoder and the judge learn from labelled pairs together.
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
import { pairBatch, pairLength, type SentenceExample } from "../../server/src/train/objectives";
import { type LabelledRow, readLabelled } from "./data";
import type { Mixture } from "./mixture";
import { ratesFor, runStage } from "./stage";
import type { Teacher } from "./teacher";

export interface PairStage {
  readonly checkpoint: string;
  readonly mixture: Mixture;
  readonly seed: number;
  readonly epochs: number;
  readonly rates: { readonly judge: number; readonly encoder: number; readonly table: number };
}

const BATCH_SIZE = 48;
const MOST_PIECES = 72;
const LOSS_WEIGHTS = { stock: 0.3, distillation: 1, contrastive: 0.1 };

function validate(model: TrainableModel, development: readonly LabelledRow[]): Validation {
  const verdicts = KernelModel.quantised(model).judge(development.map(({ a, b }) => [a, b]));
  const rows = scoredRows(
    development.map(({ label }) => label),
    verdicts.map(({ probabilities }) => probabilities.same),
  );
  return { loss: logLoss(rows), score: averagePrecision(rows) };
}

export function learnPairs(model: TrainableModel, teacher: Teacher, stage: PairStage): Promise<Weights> {
  const { seed, epochs, rates } = stage;
  const tokenizer = new Tokenizer(model.vocabulary);
  const sentence = (text: string): SentenceExample => ({
    tokens: tokenizer.tokenize(text),
    teacher: teacher.vectors.get(text),
  });
  const development = readLabelled("found-dev");
  return runStage(
    stage.checkpoint,
    {
      weights: model.weights,
      batches(random) {
        const pairs = random
          .shuffled(stage.mixture(random))
          .map((pair) => ({ ...pair, a: sentence(pair.a), b: sentence(pair.b) }))
          .filter((pair) => pairLength(pair) <= MOST_PIECES);
        return batchesByLength(pairs, BATCH_SIZE, pairLength, random).map((batch) =>
          pairBatch(SAYONCE, batch, LOSS_WEIGHTS),
        );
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
      dropout: { input: 0.1, recurrent: 0.1, dense: 0.2 },
    },
  );
}
