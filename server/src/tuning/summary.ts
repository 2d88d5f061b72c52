// The wording that the terminal's report and the page share.
import type { HeldOutPair, Quality } from "../train/fineTuning/types";
import type { TuningResult } from "./tune";

export function describeRun({ report, backend, baseModel }: TuningResult): string {
  const layers = report.layers === "all" ? "the encoder and the judge" : "the judge";
  const replay = report.replayed > 0 ? `, replaying ${report.replayed} of the workspace's own` : "";
  const search = report.trials.length > 0 ? ` The settings are the best of ${report.trials.length} trials.` : "";
  return `Trained ${layers} of ${baseModel} on ${report.pairs} labelled pairs${replay}, on the ${backend} back end.${search}`;
}

export function describeVerdict({ report }: TuningResult): string {
  return `On ${report.heldOut} held-out pairs the tuned model is ${report.better ? "better" : "not clearly better"}.`;
}

export function qualityRows({ report }: TuningResult): [measure: string, before: string, after: string][] {
  const row = (measure: string, key: keyof Quality): [string, string, string] => [
    measure,
    report.before[key]?.toFixed(3) ?? "n/a",
    report.after[key]?.toFixed(3) ?? "n/a",
  ];
  return [
    row("Average precision", "averagePrecision"),
    row(`Precision at ${report.threshold}`, "precision"),
    row(`Recall at ${report.threshold}`, "recall"),
    row("Log loss (lower is better)", "logLoss"),
  ];
}

export function describeChange({ label, before, after }: HeldOutPair): string {
  const isReported = after > before;
  const judgement = label === "overlap" ? "" : isReported === (label === "same") ? ", rightly" : ", wrongly";
  return `${isReported ? "Now" : "No longer"} a duplicate${judgement}: ${before.toFixed(2)} → ${after.toFixed(2)}, labelled ${label}`;
}
