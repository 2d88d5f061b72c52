// Whether an edit changed what a sentence says, and not only how. `npm run model:substance` fits the weights.
import { sigmoid } from "../../model/matrix";
import { LABELS, type Verdict } from "../../model/types";
import type { Reader } from "../../passages/reader";
import { differenceOf, namesMissingFrom, termsOf, without, wordsOf } from "../../text";
import fitted from "./substance.json";

/** Keeps a sure verdict from outweighing everything else. */
const PROBABILITY_FLOOR = 0.01;
/** The labelled edits have none that keep more of their words. */
const MAX_FITTED_LIKENESS = 0.8;

export type Signs = Readonly<Record<string, number>>;

export function signsOf(before: string, after: string, { probabilities }: Verdict): Signs {
  const { clashes, likeness } = differenceOf(before, after);
  const [old, current] = [termsOf(before), termsOf(after)];
  const [lost, gained] = [without(old, current).length, without(current, old).length];
  return {
    bias: 1,
    ...Object.fromEntries(LABELS.map((label) => [label, Math.log(probabilities[label] + PROBABILITY_FLOOR)])),
    clashes: Number(clashes),
    likeness: Math.min(likeness, MAX_FITTED_LIKENESS),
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

/** A clash in a light edit needs no model. */
export function isPlainChange(before: string, after: string): boolean {
  const { clashes, isLight } = differenceOf(before, after);
  return clashes && isLight;
}

/** False while the verdict is pending, so that no further one is asked for in vain. */
export function isOfSubstance(before: string, after: string, reader: Reader): boolean {
  if (isPlainChange(before, after)) return true;
  if ([before, after].every((text) => reader.corpus.model.understands(text))) {
    const verdict = reader.verdictOn({ text: before }, { text: after });
    return verdict ? chanceOfSubstance(signsOf(before, after, verdict), fitted.weights) >= fitted.threshold : false;
  }
  // In a language that the model does not read, nothing tells a rewording from a new fact.
  const wordsIn = (text: string): string => wordsOf(text.toLowerCase()).join("");
  return wordsIn(before) !== wordsIn(after);
}
