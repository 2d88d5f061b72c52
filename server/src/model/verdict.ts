// A verdict as bare numbers: the probability of each label, then of `stock`.
import { type Label, LABELS, type Verdict } from "./types";

export function packVerdict({ probabilities, stock }: Verdict): number[] {
  const { same, overlap, conflict, parallel, different } = probabilities;
  return [same, overlap, conflict, parallel, different, stock];
}

export function unpackVerdict(values: readonly number[]): Verdict {
  const probabilities = { same: 0, overlap: 0, conflict: 0, parallel: 0, different: 0 };
  let label: Label = LABELS[0];
  LABELS.forEach((next, at) => {
    probabilities[next] = values[at]!;
    if (probabilities[next] > probabilities[label]) label = next;
  });
  return { label, probabilities, stock: values[LABELS.length]! };
}

/** The judge takes many a heavy rewording for a conflict, so that counts too. */
export function chanceOfRepeat({ probabilities: { same, overlap, conflict } }: Verdict): number {
  return same + overlap + conflict;
}
