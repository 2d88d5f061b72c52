import type { Verdict } from "../model/types";
import { pairKey } from "../io/pairs";

export interface Candidate {
  readonly a: string;
  readonly b: string;
  readonly verdict: Verdict;
}

export interface PairToLabel extends Candidate {
  /** `unsure` pairs lie at the threshold. `unreported` ones lie below it, and are where recall is won. */
  readonly reason: "unsure" | "unreported";
}

const UNREPORTED_EVERY = 3;
/** The unreported pairs start this far down, as a share of the threshold, to differ from the unsure ones. */
const UNREPORTED_BELOW = 0.5;

/** The pairs most worth a label. No sentence comes twice, which spreads the labels over the docs. */
export function pairsToLabel(
  candidates: Iterable<Candidate>,
  labelled: readonly { a: string; b: string }[],
  { same: threshold, stock }: { same: number; stock: number },
  limit: number,
): PairToLabel[] {
  const done = new Set(labelled.map(pairKey));
  const open = [...candidates].filter((pair) => !done.has(pairKey(pair)) && pair.verdict.stock < stock);
  const score = ({ verdict }: Candidate): number => verdict.probabilities.same;
  const isFarBelow = (pair: Candidate): boolean => score(pair) < UNREPORTED_BELOW * threshold;
  // The best comes last, to be popped.
  const queues = {
    unsure: open
      .filter((pair) => !isFarBelow(pair))
      .sort((x, y) => Math.abs(score(y) - threshold) - Math.abs(score(x) - threshold)),
    unreported: open.filter(isFarBelow).sort((x, y) => score(x) - score(y)),
  };

  const chosen: PairToLabel[] = [];
  const seen = new Set<string>();
  while (chosen.length < limit && queues.unsure.length + queues.unreported.length > 0) {
    const isTurn = chosen.length % UNREPORTED_EVERY === UNREPORTED_EVERY - 1;
    const reason = queues.unsure.length === 0 || (isTurn && queues.unreported.length > 0) ? "unreported" : "unsure";
    const pair = queues[reason].pop()!;
    if (seen.has(pair.a) || seen.has(pair.b)) continue;
    seen.add(pair.a).add(pair.b);
    chosen.push({ ...pair, reason });
  }
  return chosen;
}
