// A verdict as bare numbers: the probability of each label, then of `stock`.
import { type Label, LABELS, type Opinion, type Verdict } from "./types";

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

/** What a team has taught the judge moves the verifier's log odds as far as it moved the judge's. */
export function movedAsJudge(opinion: Opinion, base: Verdict, tuned: Verdict): Opinion {
  const moved = (shareOf: (verdict: Verdict) => number): number =>
    (shareOf(opinion) * (shareOf(tuned) + Number.EPSILON)) / (shareOf(base) + Number.EPSILON);
  const shares = LABELS.map((label) => moved(({ probabilities }) => probabilities[label]));
  const total = shares.reduce((a, b) => a + b);
  const [same = 0, overlap = 0, conflict = 0, parallel = 0, different = 0] = shares.map((share) => share / total);
  // "Not the same" lets the judge choose any other label, and that must not turn a match into a warning.
  const excess = Math.max(0, conflict - opinion.probabilities.conflict);
  const [stock, rest] = [moved((one) => one.stock), moved((one) => 1 - one.stock)];
  const values = [same, overlap, conflict - excess, parallel + excess, different, stock / (stock + rest)];
  return { ...unpackVerdict(values), worth: opinion.worth };
}

/** The judge takes many a heavy rewording for a conflict, so that counts too. */
export function chanceOfRepeat({ probabilities: { same, overlap, conflict } }: Verdict): number {
  return same + overlap + conflict;
}
