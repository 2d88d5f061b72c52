import { mean } from "../statistics";

/** In per cent. A prediction of 0.5 or more stands for 1. */
export function accuracy(predictions: readonly number[], labels: readonly number[]): number {
  return 100 * mean(predictions.map((prediction, i) => Number(Number(prediction >= 0.5) === labels[i])));
}

export function meanSquaredError(predictions: readonly number[], labels: readonly number[]): number {
  return mean(predictions.map((prediction, i) => (prediction - labels[i]!) ** 2));
}

function covariance(xs: readonly number[], ys: readonly number[]): number {
  const [x, y] = [mean(xs), mean(ys)];
  return mean(xs.map((value, i) => (value - x) * (ys[i]! - y)));
}

export function pearson(xs: readonly number[], ys: readonly number[]): number {
  return covariance(xs, ys) / Math.sqrt(covariance(xs, xs) * covariance(ys, ys));
}

/** The chance that a value of `high` is above a value of `low`: the area under the ROC curve. */
export function separation(high: readonly number[], low: readonly number[]): number {
  return mean(high.flatMap((above) => low.map((below) => (Math.sign(above - below) + 1) / 2)));
}
