import type { Pair } from "../detect/candidates";
import { append, type Steps } from "../detect/collections";
import type { Corpus } from "../detect/corpus";
import { findingsOf } from "../detect/findings";
import { matchesOf } from "../detect/groups";
import type { Finding } from "../detect/types";
import { zoneOf } from "../workspace/configuration";
import { paced } from "../workspace/pace";
import type { Detector } from "./detector";
import type { Settings } from "./settings";
import type { Analysis, RunOptions } from "./types";

type Report = Pick<Analysis, "findings" | "findingsIn">;

/** From judged pairs to findings, under the settings as they now stand. */
function* reportOf(
  corpus: Corpus,
  pairs: readonly Pair[],
  { configuration, labels, kept, loaded }: Settings,
): Steps<Report> {
  const { thresholds } = loaded.model;
  const { severity, minimumWords, sensitivity, threshold = thresholds.same[sensitivity] } = configuration;
  // With paraphrases off, one reworded copy must not take the verbatim copies beside it out of the report.
  const matches = yield* matchesOf(pairs, corpus, labels, severity.paraphrase === "off" ? Infinity : threshold);
  const findings = yield* findingsOf(corpus.pages.values(), matches, {
    minimumWords,
    kept,
    stock: thresholds.stock,
    isReported: (kind) => severity[kind] !== "off",
    zoneOf: (name) => zoneOf(configuration, name),
  });

  const byFile = new Map<string, Finding[]>();
  for (const finding of findings) {
    for (const { file } of finding.occurrences) if (byFile.get(file)?.at(-1) !== finding) append(byFile, file, finding);
    yield;
  }
  return { findings, findingsIn: (file) => byFile.get(file) ?? [] };
}

/** Gives the last report again while nothing that it rests on has changed, as when a file is opened or saved. */
export class Reporter {
  private last: { readonly inputs: readonly unknown[]; readonly report: Report } | undefined;

  async report(detector: Detector, settings: Settings, run: RunOptions): Promise<Report> {
    const { corpus } = detector;
    const inputs = [detector, corpus.revision, settings.configuration, settings.labels, settings.kept];
    if (this.last?.inputs.every((input, index) => input === inputs[index])) return this.last.report;
    const report = await paced(reportOf(corpus, await detector.match(run), settings), run.signal);
    this.last = { inputs, report };
    return report;
  }
}
