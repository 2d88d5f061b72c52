// Bayesian optimisation by tree-structured Parzen estimators (Bergstra and others, 2011), over the unit cube.
import type { Random } from "./random";

export interface Trial {
  readonly point: readonly number[];
  readonly loss: number;
}

const RANDOM_TRIALS = 5;
const GOOD_SHARE = 0.2;
const CANDIDATES = 32;

/** Narrows as the trials pile up. */
function bandwidth(trials: number): number {
  return Math.max(0.03, 0.45 / Math.sqrt(trials));
}

/** A Gaussian on each trial, and a uniform prior that counts as one more. */
function density(point: readonly number[], trials: readonly Trial[], spread: number): number {
  const bump = ({ point: centre }: Trial): number =>
    point.reduce(
      (product, x, i) =>
        (product * Math.exp(-0.5 * ((x - centre[i]!) / spread) ** 2)) / (spread * Math.sqrt(2 * Math.PI)),
      1,
    );
  return trials.reduce((sum, trial) => sum + bump(trial), 1) / (trials.length + 1);
}

/** The next point to try: the one likeliest among the good trials, relative to the others. */
export function suggest(trials: readonly Trial[], dimensions: number, random: Random): number[] {
  if (trials.length < RANDOM_TRIALS) return Array.from({ length: dimensions }, () => random.next());
  const ranked = trials.toSorted((a, b) => a.loss - b.loss);
  const good = ranked.slice(0, Math.ceil(GOOD_SHARE * ranked.length));
  const others = ranked.slice(good.length);
  const spread = bandwidth(trials.length);
  const near = (centre: number): number => {
    const x = centre + spread * random.normal();
    return x < 0 || x > 1 ? near(centre) : x;
  };
  const candidates = Array.from({ length: CANDIDATES }, () => random.pick(good).point.map(near));
  const promise = candidates.map((point) => density(point, good, spread) / density(point, others, spread));
  return candidates[promise.indexOf(Math.max(...promise))]!;
}
