import type { Matrix, Weights } from "../model/matrix";
import { readTensors, type Tensor, writeTensors } from "../model/safetensors";
import type { Moments } from "./adam";

export interface EpochResult {
  readonly trainingLoss: number;
  readonly validation?: Validation;
}

export interface Validation {
  readonly loss: number;
  /** Higher is better. Early stopping follows it. */
  readonly score: number;
}

/** All that a run needs to go on from the end of an epoch. The weights are those being trained, not the frozen ones. */
export interface Checkpoint {
  readonly steps: number;
  readonly history: readonly EpochResult[];
  readonly current: Weights;
  readonly best: Weights;
  readonly moments: Moments;
}

const PROGRESS = "progress";

export function packCheckpoint({ steps, history, current, best, moments }: Checkpoint): Uint8Array {
  const progress = new TextEncoder().encode(JSON.stringify({ steps, history }));
  const tensors = new Map<string, Tensor>([[PROGRESS, { shape: [progress.length], data: progress }]]);
  for (const [group, weights] of Object.entries({ current, best, ...moments })) {
    for (const [name, { rows, columns, values }] of Object.entries(weights)) {
      tensors.set(`${group}/${name}`, { shape: [rows, columns], data: values });
    }
  }
  return writeTensors(tensors);
}

export function unpackCheckpoint(bytes: Uint8Array): Checkpoint {
  const tensors = readTensors(bytes);
  const group = (prefix: string): Weights => {
    const weights: Record<string, Matrix> = {};
    for (const [key, { shape, data }] of tensors) {
      if (!key.startsWith(`${prefix}/`)) continue;
      weights[key.slice(prefix.length + 1)] = { rows: shape[0]!, columns: shape[1]!, values: data as Float32Array };
    }
    return weights;
  };
  const progress = new TextDecoder().decode(tensors.get(PROGRESS)?.data);
  const { steps, history } = JSON.parse(progress) as Pick<Checkpoint, "steps" | "history">;
  const moments = { first: group("first"), second: group("second") };
  return { steps, history, current: group("current"), best: group("best"), moments };
}
