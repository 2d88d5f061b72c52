// Trains the shipped model. models/sayonce/README.md has the whole sequence.
// Usage: npm run model:train -- WORK_DIR [OUT_DIR], where WORK_DIR holds the output of teach.py, and the checkpoints.
import { join } from "node:path";
import { judgeShapes } from "../../server/src/model/architecture";
import { KernelModel } from "../../server/src/model/kernelModel";
import { packModel, type TrainableModel } from "../../server/src/model/modelFile";
import type { Thresholds } from "../../server/src/model/types";
import { fitCalibration, withCalibration } from "../../server/src/train/calibration";
import { initialWeights } from "../../server/src/train/network/initialise";
import { Random } from "../../server/src/train/random";
import { shippedModelDirectory, writeModel } from "../../server/src/workspace/modelStore";
import { readLabelled } from "./data";
import { distilEncoder } from "./distil";
import { readMixture, toExample } from "./mixture";
import { readNearMisses } from "./nearMisses";
import { learnPairs } from "./pairs";
import { startTraining } from "./stage";
import { readTeacher } from "./teacher";

/** Chosen on the development pairs and workspaces. The model's card says how. */
const THRESHOLDS: Thresholds = { same: { low: 0.85, normal: 0.7, high: 0.5 }, stock: 0.5, hamming: 80, cosine: 0.7 };

function calibrated(model: TrainableModel): TrainableModel {
  const development = readLabelled("found-dev");
  const logits = KernelModel.quantised(model).logits(development.map(({ a, b }) => [a, b]));
  const calibration = fitCalibration(
    logits,
    development.map((row) => toExample(row)),
  );
  return { ...model, weights: withCalibration(model.weights, calibration) };
}

async function main(work: string | undefined, out: string = shippedModelDirectory()): Promise<void> {
  if (!work) throw new Error("Name the folder that teach.py wrote.");
  await startTraining();

  const teacher = readTeacher(work);
  const { vocabulary, table } = teacher;
  const dimensions = {
    vocabulary: table.rows,
    width: table.columns,
    attention: 64,
    comparison: 96,
    gist: 32,
    hidden: 128,
  };
  const model = { name: "sayonce", dimensions, vocabulary, thresholds: THRESHOLDS };

  const sentences = [...teacher.vectors.keys()];
  let weights = await distilEncoder(join(work, "encoder.checkpoint"), teacher, dimensions);
  weights = { ...weights, ...initialWeights(judgeShapes(dimensions), new Random(1)) };
  weights = await learnPairs({ ...model, weights }, teacher, {
    checkpoint: join(work, "pairs.checkpoint"),
    mixture: readMixture(sentences),
    seed: 1,
    epochs: 3,
    rates: { judge: 0.002, encoder: 0.0008, table: 0.002 },
  });
  weights = await learnPairs({ ...model, weights }, teacher, {
    checkpoint: join(work, "near-misses.checkpoint"),
    mixture: readNearMisses(sentences),
    seed: 2,
    epochs: 1,
    rates: { judge: 0.001, encoder: 0.0006, table: 0.002 },
  });
  await writeModel(out, packModel(calibrated({ ...model, weights })));
}

void main(process.argv[2], process.argv[3]);
