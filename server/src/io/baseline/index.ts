export { recordedCopies } from "./allowances";
export { acceptedBy, unusedEntries } from "./apply";
export { baselineOf, withEditable } from "./record";
export { baselinePath, loadBaseline, saveBaseline } from "./store";
export type { Baseline, BaselineEntry } from "./types";
