// Stage 1: the encoder learns the teacher's sentence vectors, and with them synonyms and word order.
import { type Dimensions, EMBEDDING_TABLE, encoderShapes } from "../../server/src/model/architecture";
import type { Weights } from "../../server/src/model/matrix";
import { Tokenizer } from "../../server/src/model/tokenizer";
import { batchesByLength } from "../../server/src/train/batching";
import type { Batch } from "../../server/src/train/gradients";
import { initialWeights } from "../../server/src/train/network/initialise";
import { SAYONCE } from "../../server/src/train/network/network";
import { NO_DROPOUT } from "../../server/src/train/network/pass";
import { distillationBatch, type SentenceExample } from "../../server/src/train/objectives";
import { Random } from "../../server/src/train/random";
import { ratesFor, runStage, whenNeeded } from "./stage";
import type { Teacher } from "./teacher";

const BATCH_SIZE = 128;
const MOST_PIECES = 64;

export function distillationBatches(
  vectors: Teacher["vectors"],
  tokenizer: Tokenizer,
  random: Random,
  weight = 1,
): Batch[] {
  const lengths = new Map([...vectors.keys()].map((text) => [text, tokenizer.tokenize(text).ids.length]));
  const texts = [...vectors.keys()].filter((text) => lengths.get(text)! <= MOST_PIECES);
  const toExample = (text: string): SentenceExample => ({
    tokens: tokenizer.tokenize(text),
    teacher: vectors.get(text),
  });
  return batchesByLength(texts, BATCH_SIZE, (text) => lengths.get(text)!, random).map((batch) =>
    whenNeeded(() => distillationBatch(SAYONCE, batch.map(toExample), weight)),
  );
}

export function distilEncoder(checkpoint: string, teacher: Teacher, dimensions: Dimensions): Promise<Weights> {
  const shapes = encoderShapes(dimensions);
  const tokenizer = new Tokenizer(teacher.vocabulary);
  return runStage(
    checkpoint,
    {
      weights: { ...initialWeights(shapes, new Random(1)), [EMBEDDING_TABLE]: teacher.table },
      batches: (random) => distillationBatches(teacher.vectors, tokenizer, random),
    },
    {
      seed: 1,
      epochs: 2,
      patience: Infinity,
      learningRates: { ...ratesFor(Object.keys(shapes), 0.003), [EMBEDDING_TABLE]: 0.01 },
      clipNorm: 1,
      l2: 0,
      dropout: NO_DROPOUT,
    },
  );
}
