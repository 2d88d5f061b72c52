import type { Verdict } from "../model/types";
import { factsClash } from "./facts";
import { isTypoFix } from "./typo";

/** The judge's verdict on two texts, or none where the model cannot read them. */
export type VerdictOn = (a: string, b: string) => Verdict | undefined;

export type Change = "typo" | "wording" | "substance";

/** What an edit did to a sentence. */
export function changeOf(before: string, after: string, verdict: Verdict | undefined): Change {
  if (isTypoFix(before, after)) return "typo";
  return factsClash(before, after) || (verdict && verdict.probabilities.same < 0.1) ? "substance" : "wording";
}
