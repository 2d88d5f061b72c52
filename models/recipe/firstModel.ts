// The first model learns from nothing, and mines the pairs that the final one learns from.
import { join } from "node:path";
import { judgeShapes } from "../../server/src/model/architecture";
import type { TrainableModel } from "../../server/src/model/modelFile";
import type { Thresholds } from "../../server/src/model/types";
import { initialWeights } from "../../server/src/train/network/initialise";
import { Random } from "../../server/src/train/random";
import { distilEncoder } from "./distil";
import { readMixture } from "./mixture";
import { readNearMisses } from "./nearMisses";
import { learnPairs, type Style } from "./pairs";
import { readTeacher } from "./teacher";

const THRESHOLDS: Thresholds = { same: { low: 0.85, normal: 0.7, high: 0.5 }, stock: 0.5, hamming: 80, cosine: 0.7 };
const STYLE: Style = {
  batchSize: 48,
  losses: { stock: 0.3, distillation: 1, contrastive: 0.1 },
  dropout: { input: 0.1, recurrent: 0.1, dense: 0.2 },
};

export async function trainFirstModel(work: string): Promise<TrainableModel> {
  const teacher = readTeacher(join(work, "first-vectors"));
  const { vocabulary, table, vectors } = teacher;
  const dimensions = {
    vocabulary: table.rows,
    width: table.columns,
    attention: 64,
    comparison: 96,
    gist: 32,
    hidden: 128,
  };
  const model = { name: "sayonce", dimensions, vocabulary, thresholds: THRESHOLDS };

  const sentences = [...vectors.keys()];
  let weights = await distilEncoder(join(work, "encoder.checkpoint"), teacher, dimensions);
  weights = { ...weights, ...initialWeights(judgeShapes(dimensions), new Random(1)) };
  weights = await learnPairs({ ...model, weights }, vectors, {
    checkpoint: join(work, "pairs.checkpoint"),
    mixture: readMixture(sentences),
    style: STYLE,
    seed: 1,
    epochs: 3,
    rates: { judge: 0.002, encoder: 0.0008, table: 0.002 },
  });
  weights = await learnPairs({ ...model, weights }, vectors, {
    checkpoint: join(work, "near-misses.checkpoint"),
    mixture: readNearMisses(sentences),
    style: STYLE,
    seed: 2,
    epochs: 1,
    rates: { judge: 0.001, encoder: 0.0006, table: 0.002 },
  });
  return { ...model, weights };
}
