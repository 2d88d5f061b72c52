import { join } from "node:path";
import { runStage } from "../../models/recipe/stage";
import type { Weights } from "../../server/src/model/matrix";
import { type Experiment, planOf } from "./experiment";

/** Delete it to train anew. */
const CHECKPOINTS = ".tools/papers";

/** Goes on from the run's last epoch, so a finished run costs nothing. */
export function weightsOf(run: string, experiment: Experiment): Promise<Weights> {
  console.error(run);
  return runStage(join(CHECKPOINTS, `${run}.checkpoint`), ...planOf(experiment));
}
