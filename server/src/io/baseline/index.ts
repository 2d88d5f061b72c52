export { recordedCopies } from "./allowances";
export { acceptedBy, MAX_NEW_SHARE, unusedEntries } from "./apply";
export { baselineBefore, baselineOf } from "./record";
export { baselinePath, loadBaseline, saveBaseline } from "./store";
export type { Baseline, BaselineEntry } from "./types";
