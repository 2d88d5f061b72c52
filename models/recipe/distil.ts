// Stage 1: the encoder learns the teacher's sentence vectors, and with them synonyms and word order.
import { type Dimensions, EMBEDDING_TABLE, encoderShapes } from "../../server/src/model/architecture";
import type { Weights } from "../../server/src/model/matrix";
import { Tokenizer } from "../../server/src/model/tokenizer";
import { batchesByLength } from "../../server/src/train/batching";
import { initialWeights } from "../../server/src/train/network/initialise";
import { SAYONCE } from "../../server/src/train/network/network";
import { NO_DROPOUT } from "../../server/src/train/network/pass";
import { distillationBatch } from "../../server/src/train/objectives";
import { Random } from "../../server/src/train/random";
import { ratesFor, runStage } from "./stage";
import type { Teacher } from "./teacher";

const BATCH_SIZE = 128;
const MOST_PIECES = 64;

export function distilEncoder(checkpoint: string, teacher: Teacher, dimensions: Dimensions): Promise<Weights> {
  const shapes = encoderShapes(dimensions);
  const tokenizer = new Tokenizer(teacher.vocabulary);
  return runStage(
    checkpoint,
    {
      weights: { ...initialWeights(shapes, new Random(1)), [EMBEDDING_TABLE]: teacher.table },
      batches(random) {
        const sentences = [...teacher.vectors]
          .map(([text, vector]) => ({ tokens: tokenizer.tokenize(text), teacher: vector }))
          .filter(({ tokens }) => tokens.ids.length <= MOST_PIECES);
        return batchesByLength(sentences, BATCH_SIZE, ({ tokens }) => tokens.ids.length, random).map((batch) =>
          distillationBatch(SAYONCE, batch),
        );
      },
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
