// One sentence says all that another does and more, or they share a long clause.
import { uncovered } from "./covered";
import { checkPairs } from "./pairs";
import { andOthers, percent } from "./phrases";
import type { Rule } from "./rule";

export const overlap: Rule = {
  kind: "overlap",
  title: "Overlap",
  meaning: "Two sentences share a statement, and one says more",
  advice: "Say the shared part once, and keep what only one of them says.",
  severity: "hint",
  canBeBaselined: true,
  check: checkPairs,
  merge: uncovered,
  headline: () => "a statement in 2 places, of which one says more",
  message: ({ name, others, finding }) =>
    `Partly repeats ${andOthers(name, others, "other place")} (${percent(finding.score)}).`,
};
