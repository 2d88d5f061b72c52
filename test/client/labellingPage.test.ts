import { expect, test } from "vitest";
import { pairHtml } from "../../client/src/tuning/labellingPage";
import { lackingIn } from "../../server/src/train/fineTuning/advice";

const PAIR = { a: { text: "One." }, b: { text: "Other." } };
const times = (count, answer) => Array(count).fill(answer);

test.each([
  [times(3, "same"), "needs 11 more."],
  [[...times(14, "same"), "overlap", "skip", "parallel"], "needs 4 more “No”."],
  [times(14, "not-same"), "needs 1 more “Yes”."],
  [["same", ...times(13, "not-same")], "<button data-train>"],
])("the labelling panel offers fine-tuning as soon as it can run: %#", (answered, offer) => {
  const stored = [...times(4, "same"), ...times(2, "overlap")].map((label) => ({ label }));
  const queue = { pairs: times(answered.length, PAIR), labelled: stored.length, lacking: lackingIn(stored) };
  expect(pairHtml(queue, answered)).toContain(offer);
});
