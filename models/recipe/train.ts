// Trains one of the two models. models/sayonce/README.md has the whole sequence.
// Usage: npm run model:train -- first|final WORK_DIR [OUT_DIR], where WORK_DIR holds the teachers' output.
import { join } from "node:path";
import { KernelModel } from "../../server/src/model/kernelModel";
import { packModel, type TrainableModel } from "../../server/src/model/modelFile";
import { LABELS } from "../../server/src/model/types";
import { type Calibration, fitCalibration, withCalibration } from "../../server/src/train/calibration";
import type { Target } from "../../server/src/train/losses";
import { shippedModelDirectory, writeModel } from "../../server/src/io/modelStore";
import { readLabelled } from "./data";
import { trainFinalModel } from "./finalModel";
import { trainFirstModel } from "./firstModel";
import { toExample } from "./mixture";
import { startTraining } from "./stage";

/** Real neighbours hardly ever conflict, and a fit to that would have the hover call a plain negation `parallel`. */
function fitSparingConflicts(logits: readonly (readonly number[])[], targets: readonly Target[]): Calibration {
  const { scales, shifts } = fitCalibration(logits, targets);
  return { scales, shifts: shifts.with(LABELS.indexOf("conflict"), shifts[LABELS.indexOf("parallel")]!) };
}

function calibrated(model: TrainableModel, fit: typeof fitCalibration): TrainableModel {
  const development = readLabelled("found-dev");
  const logits = KernelModel.quantised(model).logits(development.map(({ a, b }) => [a, b]));
  const targets = development.map((row) => toExample(row));
  return { ...model, weights: withCalibration(model.weights, fit(logits, targets)) };
}

async function main(which?: string, work?: string, out?: string): Promise<void> {
  if ((which !== "first" && which !== "final") || !work) throw new Error("Name first or final, and the work folder.");
  await startTraining();
  const model = await (which === "first" ? trainFirstModel(work) : trainFinalModel(work));
  const usual = which === "first" ? join(work, "first") : shippedModelDirectory();
  await writeModel(
    out ?? usual,
    packModel(calibrated(model, which === "first" ? fitCalibration : fitSparingConflicts)),
  );
}

void main(...process.argv.slice(2));
