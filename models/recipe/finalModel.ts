// The final model goes on from the first, with more labels and the pair teacher's verdicts.
import { join } from "node:path";
import { KernelModel } from "../../server/src/model/kernelModel";
import { toTrainable, type TrainableModel } from "../../server/src/model/modelFile";
import type { Thresholds } from "../../server/src/model/types";
import { readModel } from "../../server/src/io/modelStore";
import { turnedTo } from "./alignment";
import { readFinalMixture } from "./finalMixture";
import { readGeneralPairs } from "./generalPairs";
import { readTaught } from "./ownData";
import { learnPairs, type Style } from "./pairs";
import { readTeacher } from "./teacher";

/** Chosen on the development pairs and workspaces. The model's card says how. */
const THRESHOLDS: Thresholds = { same: { low: 0.85, normal: 0.7, high: 0.5 }, stock: 0.5, hamming: 80, cosine: 0.6 };
const STYLE: Style = {
  batchSize: 96,
  losses: { stock: 0.3, distillation: 0, contrastive: 0.1, separation: 0.2 },
  rehearsal: { share: 0.35, weight: 3 },
  dropout: { input: 0, recurrent: 0, dense: 0.05 },
};
// A table that moves faster learns the training sites' words, and does worse on other sites.
const RATES = { judge: 0.002, encoder: 0.0014, table: 0.0015 };

export async function trainFinalModel(work: string): Promise<TrainableModel> {
  const first = { ...toTrainable((await readModel(join(work, "first"))).stored), thresholds: THRESHOLDS };
  const firstKernel = KernelModel.quantised(first);
  const vectors = turnedTo(firstKernel, readTeacher(join(work, "final-vectors")).vectors);
  const stage = { style: STYLE, rates: RATES };

  const broadWeights = await learnPairs(first, vectors, {
    ...stage,
    checkpoint: join(work, "broad.checkpoint"),
    // Read within its one epoch, so that a run that resumes past this stage does not thin the pairs for nothing.
    mixture: (random) => [...readGeneralPairs(), ...readFinalMixture(firstKernel, [])(random)],
    seed: 4,
    epochs: 1,
  });
  const broad = { ...first, weights: broadWeights };

  const weights = await learnPairs(broad, vectors, {
    ...stage,
    checkpoint: join(work, "taught.checkpoint"),
    mixture: readFinalMixture(KernelModel.quantised(broad), readTaught()),
    seed: 3,
    epochs: 2,
  });
  return { ...first, weights };
}
