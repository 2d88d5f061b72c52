// The training process. It alone loads TensorFlow.js, and it writes nothing but checkpoints.
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { InputError, messageOf } from "../errors";
import { startBackend } from "../train/backend";
import { fineTune } from "../train/fineTuning/fineTune";
import { checkpointStore } from "./checkpoints";
import type { TrainerMessage, TrainingRequest } from "./messages";

function send(message: TrainerMessage): void {
  if (process.connected) process.send?.(message);
}

async function run({ job, base, backend: choice, tfjsNode, checkpoints }: TrainingRequest): Promise<void> {
  const wasmBinary = join(__dirname, "tfjs-backend-wasm-simd.wasm");
  const backend = await startBackend(choice, { tfjsNode, wasmBinary, resolveFrom: __filename });
  const trained = await fineTune(base, job, {
    ...checkpointStore(checkpoints),
    async onProgress(done) {
      send({ type: "progress", done });
      // Lets the message out, and lets us hear that the parent has gone.
      await setImmediate();
    },
  });
  send({ type: "finished", outcome: { ...trained, backend } });
}

process.on("disconnect", () => process.exit());
process.once("message", (request: TrainingRequest) => {
  run(request).catch((error: unknown) => {
    send({ type: "failed", message: messageOf(error), isInputError: error instanceof InputError });
  });
});
