import { runScan, type ScanJob } from "../../detect/scan";
import type { Model, TextPair, Verdict } from "../../model/types";

export type Job =
  | { readonly kind: "embed"; readonly texts: readonly string[] }
  | { readonly kind: "scan"; readonly scan: ScanJob }
  | { readonly kind: "judge"; readonly pairs: readonly TextPair[] };

export type ResultOf<Done extends Job> = { embed: Int8Array; scan: Float64Array; judge: Verdict[] }[Done["kind"]];

export interface WorkerSetup {
  readonly modelDirectory: string;
  /** The folder may have changed since the main thread read it. */
  readonly modelId: string;
}

/** The same code runs on a worker and on the main thread, so the number of threads cannot change a result. */
export function runJob(model: Model, job: Job): ResultOf<Job> {
  switch (job.kind) {
    case "embed":
      return model.embed(job.texts);
    case "scan":
      return runScan(job.scan);
    case "judge":
      return model.judge(job.pairs);
  }
}
