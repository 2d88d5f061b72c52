import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Weights } from "../../server/src/model/matrix";
import { startBackend } from "../../server/src/train/backend";
import { packCheckpoint, unpackCheckpoint } from "../../server/src/train/checkpoint";
import type { Batch } from "../../server/src/train/gradients";
import { train, type TrainingSettings, type TrainingTask } from "../../server/src/train/trainer";
import { writeFileAtomically } from "../../server/src/io/atomic";

const STEPS_PER_REPORT = 100;

export async function startTraining(): Promise<void> {
  const backend = await startBackend("auto", {
    resolveFrom: __filename,
    tfjsNode: process.env.SAYONCE_TFJS_NODE,
    wasmBinary: resolve("dist/tfjs-backend-wasm-simd.wasm"),
  });
  console.error(`Training on the ${backend} back end.`);
}

/** Trains with a checkpoint after each epoch. A stage that has finished returns at once. */
export async function runStage(file: string, task: TrainingTask, settings: TrainingSettings): Promise<Weights> {
  const log = (message: string): void => console.error(`${new Date().toISOString().slice(11, 19)} ${message}`);
  let losses: number[] = [];
  const { weights } = await train(task, settings, {
    resumeFrom: existsSync(file) ? unpackCheckpoint(readFileSync(file)) : undefined,
    onStep(done, loss) {
      if (losses.push(loss) < STEPS_PER_REPORT) return;
      log(`${(100 * done).toFixed(1)}%, loss ${(losses.reduce((a, b) => a + b) / losses.length).toFixed(4)}`);
      losses = [];
    },
    async onEpoch(checkpoint) {
      log(`epoch ${checkpoint.history.length}: ${JSON.stringify(checkpoint.history.at(-1))}`);
      await writeFileAtomically(file, packCheckpoint(checkpoint));
    },
  });
  return weights;
}

export function ratesFor(names: readonly string[], rate: number): Record<string, number> {
  return Object.fromEntries(names.map((name) => [name, rate]));
}

/** Keeps a batch's tokens only for its one step, since those of a whole epoch take gigabytes. */
export function whenNeeded(make: () => Batch): Batch {
  let made: Batch | undefined;
  return {
    get lookup() {
      return (made ??= make()).lookup;
    },
    get skipsJudge() {
      return (made ??= make()).skipsJudge;
    },
    loss(pass) {
      const loss = (made ?? make()).loss(pass);
      made = undefined;
      return loss;
    },
  };
}
