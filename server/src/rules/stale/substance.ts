// Whether an edit changed what a sentence says, and not only how. `npm run model:substance` fits the weights.
import { sigmoid } from "../../model/matrix";
import { LABELS, type Verdict } from "../../model/types";
import type { Reader } from "../../passages/reader";
import { differenceOf, english, inUnitsOf, namesMissingFrom, termsOf, without, wordsOf } from "../../text";
import fitted from "./substance.json";

/** Keeps a sure verdict from outweighing everything else. */
const PROBABILITY_FLOOR = 0.01;

export type Signs = Readonly<Record<string, number>>;

export function signsOf(before: string, after: string, { probabilities }: Verdict): Signs {
  const { clashes, likeness } = differenceOf(before, after);
  const [old, current] = [termsOf(before), termsOf(after)];
  const [lost, gained] = [without(old, current).length, without(current, old).length];
  return {
    bias: 1,
    ...Object.fromEntries(LABELS.map((label) => [label, Math.log(probabilities[label] + PROBABILITY_FLOOR)])),
    clashes: Number(clashes),
    likeness,
    termsReplaced: Math.log1p(Math.min(lost, gained)),
    termsLost: Math.log1p(Math.max(0, lost - gained)),
    termsGained: Math.log1p(Math.max(0, gained - lost)),
    losesName: Number(namesMissingFrom(after, before).length > 0),
    gainsName: Number(namesMissingFrom(before, after).length > 0),
  };
}

export function chanceOfSubstance(signs: Signs, weights: Signs): number {
  return sigmoid(Object.entries(signs).reduce((sum, [name, value]) => sum + value * weights[name]!, 0));
}

/** `shorter` has no term of its own, and none of one of the other's clauses. */
function lacksClauseOf(longer: string, shorter: string): boolean {
  const terms = termsOf(shorter);
  if (without(terms, termsOf(longer)).length > 0) return false;
  return [...longer.matchAll(english.subordinateClause)].some(([, clause]) => {
    const own = termsOf(clause!);
    return own.size > 0 && without(own, terms).length === own.size;
  });
}

/** A clash in a light edit needs no model, and nor does a whole clause that has come or gone. */
export function isPlainChange(before: string, after: string): boolean {
  const { clashes, isLight } = differenceOf(before, after);
  return (clashes && isLight) || lacksClauseOf(before, after) || lacksClauseOf(after, before);
}

/** False while the verdict is pending, so that no further one is asked for in vain. */
export function isOfSubstance(before: string, edited: string, reader: Reader): boolean {
  if (isPlainChange(before, edited)) return true;
  const after = inUnitsOf(before, edited);
  if (after === before) return false;
  if ([before, after].every((text) => reader.corpus.model.understands(text))) {
    const verdict = reader.verdictOn({ text: before }, { text: after });
    if (!verdict) return false;
    // The labelled edits have no light ones. Where so little differs, the verifier is to be trusted as it is.
    if (differenceOf(before, after).isLight) return verdict.probabilities.same < 0.5;
    return chanceOfSubstance(signsOf(before, after, verdict), fitted.weights) >= fitted.threshold;
  }
  // In a language that the model does not read, nothing tells a rewording from a new fact.
  const wordsIn = (text: string): string => wordsOf(text.toLowerCase()).join("");
  return wordsIn(before) !== wordsIn(after);
}
