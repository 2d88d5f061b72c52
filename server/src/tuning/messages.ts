// What the training process and its parent say to each other.
import type { ModelFiles } from "../model/modelFile";
import type { Backend, BackendChoice } from "../train/choices";
import type { FineTuningJob, HeldOutVerdict, JudgeTraining } from "../train/fineTuning/types";

export interface TrainingRequest {
  readonly job: FineTuningJob;
  readonly base: ModelFiles;
  readonly backend: BackendChoice;
  readonly tfjsNode?: string;
  /** Where checkpoints go, or undefined for nowhere. */
  readonly checkpoints?: string;
}

export interface TrainingOutcome {
  readonly files: ModelFiles;
  readonly training: JudgeTraining;
  readonly heldOut: readonly HeldOutVerdict[];
  readonly backend: Backend;
}

export type TrainerMessage =
  | { readonly type: "progress"; readonly done: number }
  | { readonly type: "finished"; readonly outcome: TrainingOutcome }
  | { readonly type: "failed"; readonly message: string; readonly isInputError: boolean };
