import type { Verdict } from "../model/types";
import { factsClash, isLightEdit, namesMissingFrom } from "./facts";
import { isTypoFix } from "./typo";
import { likenessOfTexts, termsOf, without } from "./words";

/** The judge's verdict on two texts, or none where the model cannot read them. */
export type VerdictOn = (a: string, b: string) => Verdict | undefined;

export type Change = "typo" | "wording" | "substance";

/** An edit that only adds this many terms, or touches little, is one of substance if the judge doubts that it is the same. */
const LEAST_NEW_TERMS = 3;
const DOUBTFUL = 0.3;

// Set on real edits, by `bench/stale.ts`.
const WEIGHTS = { conflict: 0.3, clash: 1, likeness: 4 };
const LEAST_EVIDENCE = 3.25;

function isOfSubstance(before: string, after: string, verdict: Verdict | undefined): boolean {
  const [clashes, isLight] = [factsClash(before, after), isLightEdit(before, after)];
  if (isLight && (clashes || namesMissingFrom(before, after).length > 0)) return true;
  if (!verdict) return clashes;

  const { same, conflict } = verdict.probabilities;
  const [old, current] = [termsOf(before), termsOf(after)];
  const onlyAdds = without(old, current).length === 0 && without(current, old).length >= LEAST_NEW_TERMS;
  if ((isLight || onlyAdds) && same < DOUBTFUL) return true;
  // In a sentence that was rewritten, no one sign is to be trusted alone.
  const evidence =
    Math.log((1 - same) / same) +
    WEIGHTS.conflict * Math.log(conflict) +
    WEIGHTS.clash * Number(clashes) +
    WEIGHTS.likeness * likenessOfTexts(before, after);
  return evidence > LEAST_EVIDENCE;
}

/** What an edit did to a sentence. */
export function changeOf(before: string, after: string, verdict: Verdict | undefined): Change {
  if (isTypoFix(before, after)) return "typo";
  return isOfSubstance(before, after, verdict) ? "substance" : "wording";
}
