import type { Reader } from "../passages/reader";

const SLACK = { plain: 0.1, judged: 0 };

/** Evidence is `plain` where it needs no model, as two numbers for one thing do. Its places may be worth a little less. */
export function minWorthOfWarning(evidence: keyof typeof SLACK, { criteria: { thresholds } }: Reader): number {
  return thresholds.warningWorth - SLACK[evidence];
}
