import type { Reader } from "../passages/reader";
import { differenceOf, namesMissingFrom, termsOf, without } from "../text";

/** An edit that only adds this many terms, or touches little, is one of substance if the judge doubts that it is the same. */
const MIN_NEW_TERMS = 3;
const DOUBTFUL = 0.3;

// Set on real edits, by `bench/stale.ts`.
const WEIGHTS = { conflict: 0.3, clash: 1, likeness: 4 };
const MIN_EVIDENCE = 3.25;

/** True if an edit changed what the sentence says, and not only how. */
export function isOfSubstance(before: string, after: string, reader: Reader): boolean {
  const { clashes, isLight, likeness } = differenceOf(before, after);
  if (isLight && (clashes || namesMissingFrom(before, after).length > 0)) return true;
  const verdict = reader.verdictOn({ text: before }, { text: after });
  if (!verdict) return clashes;

  const { same, conflict } = verdict.probabilities;
  const [old, current] = [termsOf(before), termsOf(after)];
  const onlyAdds = without(old, current).length === 0 && without(current, old).length >= MIN_NEW_TERMS;
  if ((isLight || onlyAdds) && same < DOUBTFUL) return true;
  // In a sentence that was rewritten, no one sign is to be trusted alone.
  const evidence =
    Math.log((1 - same) / same) +
    WEIGHTS.conflict * Math.log(conflict) +
    WEIGHTS.clash * Number(clashes) +
    WEIGHTS.likeness * likeness;
  return evidence > MIN_EVIDENCE;
}
