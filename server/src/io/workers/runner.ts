import { messageOf } from "../../errors";
import type { Model } from "../../model/types";
import { breathe } from "../pace";
import { runJob, type Job, type ResultOf } from "./jobs";
import { Pool } from "./pool";

/** The same work for many items, to be cut into jobs. */
export interface Work<Item, Done extends Job> {
  readonly items: readonly Item[];
  /** About how many items one core does in ten milliseconds. */
  readonly itemsPerSlice: number;
  jobFor(items: readonly Item[]): Done;
  /** Jobs finish in any order. */
  onResult(items: readonly Item[], result: ResultOf<Done>): void | Promise<void>;
}

/** Less work than this is done before a worker would have started. */
const SLICES_WORTH_WORKERS = 25;
const SLICES_PER_JOB = 12;
const DEATHS_IN_A_ROW = 4;

/** Runs large work on worker threads, and small work on this thread in short slices. */
export class Runner {
  private readonly pool: Pool;
  private deaths = 0;

  constructor(
    readonly model: Model,
    modelDirectory: string,
    private threads: number,
    private readonly warn: (message: string) => void,
  ) {
    this.pool = new Pool({ modelDirectory, judgeId: model.judgeId });
  }

  /** After an abort, the jobs under way still finish and are handed in, so none outlives the call. */
  async run<Item, Done extends Job>(work: Work<Item, Done>, signal?: AbortSignal): Promise<void> {
    const { items } = work;
    const slice = Math.max(1, Math.floor(work.itemsPerSlice));
    const failed: Item[] = [];
    let next = 0;
    const take = (count: number): Item[] =>
      failed.length > 0 ? failed.splice(0, count) : items.slice(next, (next += count));
    const hasMore = (): boolean => !signal?.aborted && (next < items.length || failed.length > 0);

    const feedWorker = async (): Promise<void> => {
      while (hasMore() && this.threads > 0) {
        const share = take(Math.ceil(work.itemsPerSlice * SLICES_PER_JOB));
        const result = await this.onWorker(work.jobFor(share));
        if (result) await work.onResult(share, result as ResultOf<Done>);
        else for (const item of share) failed.push(item);
      }
    };
    if (items.length > work.itemsPerSlice * SLICES_WORTH_WORKERS) {
      const ends = await Promise.allSettled(Array.from({ length: this.threads }, feedWorker));
      for (const end of ends) if (end.status === "rejected") throw end.reason;
    }
    while (hasMore()) {
      const share = take(slice);
      // Cloned as a worker's result is, or each sentence would be a slice that keeps its whole source alive.
      await work.onResult(share, structuredClone(runJob(this.model, work.jobFor(share))) as ResultOf<Done>);
      await breathe();
    }
    signal?.throwIfAborted();
  }

  dispose(): Promise<void> {
    return this.pool.dispose();
  }

  /** Returns nothing if the worker died. */
  private async onWorker(job: Job): Promise<ResultOf<Job> | undefined> {
    try {
      const result = await this.pool.run(job);
      this.deaths = 0;
      return result;
    } catch (error) {
      if (++this.deaths >= DEATHS_IN_A_ROW && this.threads > 0) {
        this.threads = 0;
        this.warn(`Carrying on without worker threads, which keep failing: ${messageOf(error)}`);
      }
      return undefined;
    }
  }
}
