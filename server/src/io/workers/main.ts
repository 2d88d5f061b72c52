// A worker thread. It answers each job in turn; any failure ends the thread, which the pool hears of.
import { parentPort, workerData } from "node:worker_threads";
import { loadModel } from "../modelStore";
import { runJob, type Job, type WorkerSetup } from "./jobs";

async function serve({ modelDirectory, judgeId }: WorkerSetup): Promise<void> {
  const model = await loadModel(modelDirectory);
  if (model.judgeId !== judgeId) throw new Error(`the model in ${modelDirectory} has changed`);
  parentPort!.on("message", (job: Job) => parentPort!.postMessage(runJob(model, job)));
}

serve(workerData as WorkerSetup).catch((error: unknown) => {
  // A rejection might only be logged, depending on Node's flags. An exception always ends the thread.
  setImmediate(() => {
    throw error;
  });
});
