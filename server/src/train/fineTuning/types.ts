import type { Label, TextPair } from "../../model/types";
import type { EpochResult } from "../checkpoint";
import type { LayerChoice, Layers } from "../choices";

export interface LabelledPair {
  readonly a: string;
  readonly b: string;
  readonly label: Label | "not-same";
  readonly stock?: boolean;
}

export interface FineTuningJob {
  readonly pairs: readonly LabelledPair[];
  /** Unlabelled pairs from the workspace, on which the model should keep its present opinion. */
  readonly replay: readonly TextPair[];
  readonly layers: LayerChoice;
  readonly seed: number;
  /** How many trials of hyper-parameter search come first. */
  readonly search: number;
  readonly epochs?: number;
}

export interface HyperParameters {
  readonly learningRate: number;
  /** The strength of the L2 pull toward the base model's weights. */
  readonly pull: number;
  readonly dropout: number;
  readonly replayWeight: number;
}

/** Precision and recall are at the model's normal threshold, and null where they have no value. */
export interface Quality {
  readonly averagePrecision: number;
  readonly precision: number | null;
  readonly recall: number | null;
  readonly logLoss: number;
}

export interface HeldOutPair extends LabelledPair {
  /** The probability of `same`. */
  readonly before: number;
  readonly after: number;
}

export interface Assessment {
  readonly heldOut: number;
  readonly threshold: number;
  readonly before: Quality;
  readonly after: Quality;
  readonly better: boolean;
  /** The held-out pairs that crossed the threshold, the largest move first. */
  readonly changed: readonly HeldOutPair[];
}

export interface FineTuningReport extends Assessment {
  readonly pairs: number;
  readonly replayed: number;
  readonly layers: Layers;
  readonly seed: number;
  readonly hyperParameters: HyperParameters;
  readonly trials: readonly { readonly hyperParameters: HyperParameters; readonly loss: number }[];
  /** One for each model that was trained. */
  readonly curves: readonly (readonly EpochResult[])[];
}

export interface FineTuningHost {
  /** Checkpoints, by name. What an interrupted run of the same job saved is picked up. */
  load(name: string): Promise<Uint8Array | undefined>;
  save(name: string, contents: Uint8Array): Promise<void>;
  /** `done` runs from 0 to 1. */
  onProgress(done: number): void | Promise<void>;
}
