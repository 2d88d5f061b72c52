import { expect, test } from "vitest";
import { atThreshold, averagePrecision, scoredRows } from "../../server/src/model/metrics";

test("average precision is the mean precision at each positive, with overlap left out", () => {
  const rows = scoredRows(["same", "overlap", "parallel", "same", "not-same"], [0.9, 0.85, 0.8, 0.7, 0.1]);
  expect(averagePrecision(rows)).toBeCloseTo((1 + 2 / 3) / 2);
  expect(atThreshold(rows, 0.75)).toEqual({ threshold: 0.75, precision: 0.5, recall: 0.5 });
});

test("tied scores give the share of positives, in any row order", () => {
  for (const labels of [
    ["same", "different", "different", "different"],
    ["different", "different", "different", "same"],
  ]) {
    expect(averagePrecision(scoredRows(labels, [0.5, 0.5, 0.5, 0.5]))).toBe(0.25);
  }
});
