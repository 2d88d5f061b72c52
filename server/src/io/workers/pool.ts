import { existsSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Job, ResultOf, WorkerSetup } from "./jobs";

/** A worker holds a copy of the model, which is worth giving back once a burst of work is over. */
const IDLE_MILLISECONDS = 3000;

/** The worker's bundle lies beside the other bundles. The sources, run by tests, use the last build's. */
function workerScript(): string {
  const bundled = join(__dirname, "worker.js");
  return existsSync(bundled) ? bundled : join(__dirname, "../../../../dist/worker.js");
}

/**
 * Starts workers as they are needed. Idle ones do not keep the process alive. Piscina and Tinypool cannot serve: they
 * never settle a job whose worker stops before it is ready.
 */
export class Pool {
  private readonly all = new Set<Worker>();
  private readonly idle = new Map<Worker, NodeJS.Timeout>();

  constructor(private readonly setup: WorkerSetup) {}

  /** Rejects if the worker dies. The caller decides how many jobs run at once. */
  run(job: Job): Promise<ResultOf<Job>> {
    const worker = this.take();
    return new Promise((resolve, reject) => {
      const onError = (error: Error): void => reject(error);
      const onExit = (code: number): void => reject(new Error(`it stopped with code ${code}`));
      worker.once("error", onError).once("exit", onExit);
      worker.once("message", (result: ResultOf<Job>) => {
        worker.off("error", onError).off("exit", onExit);
        this.release(worker);
        resolve(result);
      });
      worker.postMessage(job);
    });
  }

  async dispose(): Promise<void> {
    await Promise.all([...this.all].map((worker) => this.stop(worker)));
  }

  private take(): Worker {
    const worker = this.idle.keys().next().value ?? this.start();
    this.leaveIdle(worker);
    worker.ref();
    return worker;
  }

  private start(): Worker {
    // The parent's flags, such as a debugger's port or `--input-type`, are not meant for workers.
    const worker = new Worker(workerScript(), {
      workerData: this.setup,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 6 },
    });
    const forget = (): void => {
      this.all.delete(worker);
      this.leaveIdle(worker);
    };
    this.all.add(worker.on("error", forget).on("exit", forget));
    return worker;
  }

  private release(worker: Worker): void {
    worker.unref();
    this.idle.set(worker, setTimeout(() => void this.stop(worker), IDLE_MILLISECONDS).unref());
  }

  private leaveIdle(worker: Worker): void {
    clearTimeout(this.idle.get(worker));
    this.idle.delete(worker);
  }

  private async stop(worker: Worker): Promise<void> {
    this.leaveIdle(worker);
    await worker.terminate();
  }
}
