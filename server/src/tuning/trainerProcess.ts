import { fork } from "node:child_process";
import { join } from "node:path";
import { InputError } from "../errors";
import { packageDirectory } from "../io/packageDirectory";
import type { TrainerMessage, TrainingOutcome, TrainingRequest } from "./messages";

export interface TrainingProgress {
  /** From 0 to 1. */
  readonly done: number;
  readonly secondsLeft?: number;
}

export interface TrainerOptions {
  readonly onProgress?: (progress: TrainingProgress) => void;
  /** Aborting ends the process. Its checkpoints stay. */
  readonly signal?: AbortSignal;
}

const ESTIMATE_AFTER_MS = 1500;

/** Measures from the first report, since a resumed run starts part of the way through. */
function timeEstimator(): (done: number) => TrainingProgress {
  let first: { done: number; time: number } | undefined;
  return (done) => {
    first ??= { done, time: Date.now() };
    const elapsed = Date.now() - first.time;
    if (elapsed < ESTIMATE_AFTER_MS || done <= first.done) return { done };
    return { done, secondsLeft: Math.ceil(((elapsed / 1000) * (1 - done)) / (done - first.done)) };
  };
}

export function describeTimeLeft({ secondsLeft }: TrainingProgress): string {
  if (secondsLeft === undefined) return "";
  return secondsLeft < 90 ? `about ${secondsLeft} s left` : `about ${Math.round(secondsLeft / 60)} min left`;
}

export async function runTrainer(
  request: TrainingRequest,
  { onProgress, signal }: TrainerOptions,
): Promise<TrainingOutcome> {
  signal?.throwIfAborted();
  const child = fork(join(packageDirectory(), "dist", "trainer.js"), {
    execArgv: [],
    serialization: "advanced",
    // Standard output may be carrying LSP or JSON.
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    signal,
  });
  let lastWords = "";
  child.stderr?.on("data", (chunk: Buffer) => (lastWords = (lastWords + chunk.toString()).slice(-300)));
  const estimate = timeEstimator();
  try {
    return await new Promise<TrainingOutcome>((resolve, reject) => {
      child.on("error", reject);
      child.on("close", (code, killedBy) => {
        const cause = `${killedBy ?? `exit status ${code}`} ${lastWords.replace(/\s+/g, " ")}`.trim();
        reject(new InputError(`The training process ended early (${cause}). Run it again to resume.`));
      });
      child.on("message", (message: TrainerMessage) => {
        if (message.type === "progress") onProgress?.(estimate(message.done));
        else if (message.type === "finished") resolve(message.outcome);
        else reject(message.isInputError ? new InputError(message.message) : new Error(message.message));
      });
      child.send(request);
    });
  } finally {
    child.kill();
  }
}
