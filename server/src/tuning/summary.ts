// The wording that the terminal's report and the page share.
import { counted } from "../rules/phrases";
import type { HeldOutPair, Quality } from "../train/fineTuning/types";
import type { MarkChanges } from "./marks";
import type { TuningResult } from "./tune";

const LAYERS = { last: "the output layers", judge: "the layers that compare sentences", all: "all layers" };

export function describeRun({ report, backend, baseModel }: TuningResult): string {
  const dismissed = report.dismissed > 0 ? ` and ${counted(report.dismissed, "kept or ignored repetition")}` : "";
  const where = backend === "none" ? "" : `, on the ${backend} back end`;
  const search =
    report.trials.length > 0 ? ` The settings are the best of ${counted(report.trials.length, "trial")}.` : "";
  return `Trained ${LAYERS[report.layers]} of ${baseModel} on ${counted(report.pairs, "label")}${dismissed}${where}.${search}`;
}

export function describeVerdict({ report, isFromShipped }: TuningResult): string {
  const { better, before, after, heldOut } = report;
  // Not "before", which a team that has tuned already would take for the model in use.
  const base = isFromShipped ? "the shipped model" : "the model that it started from";
  const counts = `it gets ${after.right} of your ${heldOut} labels right, against ${before.right} for ${base}`;
  if (better && after.right === before.right) return `The tuned model scores your pairs better, and ${counts}.`;
  if (better) return `The tuned model is better: ${counts}.`;
  return `The tuned model is ${after.right > before.right ? "not clearly better" : "no better"}: ${counts}.`;
}

export const HOW_TESTED = "Each label was tested on a model that had not seen it.";

export function qualityRows({ report }: TuningResult): string[][] {
  const row = (measure: string, cell: (quality: Quality) => string): string[] => [
    measure,
    cell(report.before),
    cell(report.after),
  ];
  const percent = (share: number | null): string => (share === null ? "–" : `${Math.round(100 * share)}%`);
  return [
    row("Labels that it gets right", ({ right }) => `${right} of ${report.heldOut}`),
    row("Your duplicates that it marks", ({ recall }) => percent(recall)),
    row("Its marks that you agree with", ({ precision }) => percent(precision)),
  ];
}

export function describeMarks({ pages, allPages, now, come, go }: MarkChanges): string {
  const where = pages < allPages ? `A sample of ${pages} of your ${allPages} pages` : "Your docs";
  const change = come.length + go.length === 0 ? "none changes" : `they lose ${go.length} and gain ${come.length}`;
  return `${where} had ${counted(now, "mark")}. With this model, ${change}.`;
}

export function describeChange({ label, marked }: HeldOutPair): string {
  const judgement = label === "overlap" ? "" : marked.after === (label === "same") ? ", rightly" : ", wrongly";
  return `${marked.after ? "Now" : "No longer"} marked${judgement}: you said "${label}"`;
}
