import { parsePage, type ParsedPage } from "../../index/page";
import { runScan, type ScanJob } from "../../index/scan";
import type { Question } from "../../index/verdicts";
import { messageOf } from "../../errors";
import type { Model, Opinion, TextPair, Verdict } from "../../model/types";
import { type Format, ProseLimitError } from "../../prose";

/** What a source holds, or why it cannot be read. */
export type Parsed = ParsedPage | { readonly skipReason: string };

export type Job =
  | { readonly kind: "parse"; readonly sources: readonly (readonly [source: string, format: Format])[] }
  | { readonly kind: "embed"; readonly texts: readonly string[] }
  | { readonly kind: "scan"; readonly scan: ScanJob }
  | { readonly kind: "judge"; readonly pairs: readonly TextPair[] }
  | { readonly kind: "verify"; readonly questions: readonly Question[] };

export type ResultOf<Done extends Job> = {
  parse: Parsed[];
  embed: Int8Array;
  scan: Float64Array;
  judge: Verdict[];
  verify: Opinion[];
}[Done["kind"]];

export interface WorkerSetup {
  readonly modelDirectory: string;
  /** The folder may have changed since the main thread read it. */
  readonly judgeId: string;
}

function parse(source: string, format: Format): Parsed {
  try {
    return parsePage(source, format);
  } catch (error) {
    // A fault in a parser must not cost the other files their check.
    return { skipReason: error instanceof ProseLimitError ? error.message : `internal error: ${messageOf(error)}` };
  }
}

/** The same code runs on a worker and on the main thread, so the number of threads cannot change a result. */
export function runJob(model: Model, job: Job): ResultOf<Job> {
  switch (job.kind) {
    case "parse":
      return job.sources.map(([source, format]) => parse(source, format));
    case "embed":
      return model.embed(job.texts);
    case "scan":
      return runScan(job.scan);
    case "judge":
      return model.judge(job.pairs);
    case "verify":
      return job.questions.flatMap(({ sides, minChance }) => model.verify([sides], minChance));
  }
}
