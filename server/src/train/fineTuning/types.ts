import type { Label, TextPair, Verdict } from "../../model/types";
import type { EpochResult } from "../checkpoint";
import type { DeepLayers } from "../choices";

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
  readonly layers: DeepLayers;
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

/** Precision and recall are those of the marks, and null where they have no value. */
export interface Quality {
  /** How many pairs it marks or leaves as their labels ask. */
  readonly right: number;
  readonly averagePrecision: number;
  readonly precision: number | null;
  readonly recall: number | null;
  readonly logLoss: number;
}

export interface HeldOutPair extends LabelledPair {
  /** The probability of `same`. */
  readonly before: number;
  readonly after: number;
  /** Whether it would be marked if it had no label. */
  readonly marked: { readonly before: boolean; readonly after: boolean };
}

export interface Assessment {
  readonly heldOut: number;
  readonly threshold: number;
  readonly before: Quality;
  readonly after: Quality;
  readonly better: boolean;
  /** The held-out pairs whose mark comes or goes, the largest move first. */
  readonly changed: readonly HeldOutPair[];
}

/** The verdict on one of the job's pairs, by a judge that was trained without it. */
export interface HeldOutVerdict {
  readonly index: number;
  readonly verdict: Verdict;
  /** The search chose its settings to suit this pair, so it would flatter them. */
  readonly wasSearched: boolean;
}

export interface JudgeTraining {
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
