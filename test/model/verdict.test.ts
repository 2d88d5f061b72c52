import { expect, test } from "vitest";
import { movedAsJudge, unpackVerdict } from "../../server/src/model/verdict";

test("a tuned judge can take a match away, and makes no conflict of it", () => {
  const base = unpackVerdict([0.9, 0.02, 0.04, 0.02, 0.02, 0.1]);
  const tuned = unpackVerdict([0.02, 0.02, 0.92, 0.02, 0.02, 0.1]);
  const { label, probabilities } = movedAsJudge({ ...base, worth: 1 }, base, tuned);
  expect(label).toBe("parallel");
  expect([probabilities.same, probabilities.conflict]).toEqual([expect.closeTo(0.02), expect.closeTo(0.04)]);
});
