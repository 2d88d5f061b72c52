import { type SiameseModel, LABELS } from "../../server/src/model/types";
import { probabilityOf } from "../../server/src/train/losses";
import type { TextExample } from "./data";
import type { Mixture } from "./mixture";

/** A pair on which the model is this far out is always drawn. */
const LARGE_ERROR = 0.3;
const LEAST_CHANCE = 0.2;
/** How much the other labels count beside `same`. */
const OTHER_LABELS = 0.1;
const JUDGED_TOGETHER = 1000;

/** Draws the pairs that the model already gets right less often, and weighs them more, so the mean gradient holds. */
export function thinned(examples: readonly TextExample[], model: SiameseModel): Mixture {
  const chances: number[] = [];
  for (let first = 0; first < examples.length; first += JUDGED_TOGETHER) {
    const some = examples.slice(first, first + JUDGED_TOGETHER);
    model.judge(some.map(({ a, b }) => [a, b])).forEach(({ probabilities }, at) => {
      const errors = LABELS.map((label) => Math.abs(probabilities[label] - probabilityOf(label, some[at]!)));
      const error = errors.reduce((sum, own, i) => sum + own * (LABELS[i] === "same" ? 1 : OTHER_LABELS), 0);
      chances.push(Math.min(1, Math.max(LEAST_CHANCE, error / LARGE_ERROR)));
    });
  }
  return (random) =>
    examples.flatMap((example, at) =>
      random.next() < chances[at]! ? [{ ...example, weight: example.weight / chances[at]! }] : [],
    );
}
