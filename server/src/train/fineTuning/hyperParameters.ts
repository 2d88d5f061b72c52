import type { HyperParameters } from "./types";

export const DEFAULT_EPOCHS = 6;
export const DEFAULT_HYPER_PARAMETERS: HyperParameters = {
  learningRate: 0.0005,
  pull: 0.01,
  dropout: 0.2,
  replayWeight: 1,
};
export const SEARCH_DIMENSIONS = Object.keys(DEFAULT_HYPER_PARAMETERS).length;

/** Maps the unit cube to the search space, whose centre is the defaults. */
export function hyperParametersAt(point: readonly number[]): HyperParameters {
  const { learningRate, pull, dropout, replayWeight } = DEFAULT_HYPER_PARAMETERS;
  const factor = (axis: number, reach: number): number => reach ** (2 * point[axis]! - 1);
  return {
    learningRate: learningRate * factor(0, 8),
    pull: pull * factor(1, 30),
    dropout: dropout * factor(2, 2),
    replayWeight: replayWeight * factor(3, 3),
  };
}
