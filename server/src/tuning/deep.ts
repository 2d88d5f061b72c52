// Trains the Siamese model's own weights, in TensorFlow.js.
import { join } from "node:path";
import type { Observation } from "../engine/types";
import { sha256 } from "../model/manifest";
import type { Model, Opinion, SidePair, Verdict } from "../model/types";
import { chanceOfRepeat, movedAsJudge } from "../model/verdict";
import { MIN_CHANCE } from "../model/verifiedModel";
import { clearCheckpoints, JOB_NAME_LENGTH } from "./checkpoints";
import type { TrainingOutcome, TrainingRequest } from "./messages";
import { runTrainer, type TrainerOptions } from "./trainerProcess";

/** A job that was stopped resumes from its checkpoints, which go below `cacheDirectory`. */
export async function trainJudge(
  request: Omit<TrainingRequest, "checkpoints">,
  cacheDirectory: string | undefined,
  options: TrainerOptions,
): Promise<TrainingOutcome> {
  const name = sha256(request.base.manifest + JSON.stringify(request.job)).slice(0, JOB_NAME_LENGTH);
  const jobs = cacheDirectory && join(cacheDirectory, "training");
  const outcome = await runTrainer({ ...request, checkpoints: jobs && join(jobs, name) }, options);
  if (jobs) await clearCheckpoints(jobs, name);
  return outcome;
}

/** What `model` observed, as it would be if its judge said `first`. */
export function underJudge(first: Verdict, seen: Observation, model: Model): Observation {
  const opinionOn = (sides: SidePair, known: Opinion): Opinion => {
    if (chanceOfRepeat(first) < MIN_CHANCE) return { ...first, worth: 0 };
    const wasRuledOut = chanceOfRepeat(seen.first) < MIN_CHANCE;
    return movedAsJudge(wasRuledOut ? model.verify([sides], 0)[0]! : known, seen.first, first);
  };
  const { texts, opinion, inPlace } = seen;
  return {
    texts,
    first,
    opinion: opinionOn([{ text: texts[0] }, { text: texts[1] }], opinion),
    inPlace: inPlace && { ...inPlace, opinion: opinionOn(inPlace.sides, inPlace.opinion) },
  };
}
