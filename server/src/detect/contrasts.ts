// The model reads two sentences alone. Where they stand can show that their few different words are the point.
import { sentenceAt, type Place } from "./places";
import { namesOwnSubject } from "./subject";
import { likenessOfTexts, termsOf, without } from "./words";

/** Of the training pairs that are this alike and stand within a few lines, one in fifteen is `same`. */
const LEAST_LIKENESS = 0.6;
/** In sentences. */
const SIDE_BY_SIDE = 4;

function standSideBySide(a: Place, b: Place): boolean {
  if (a.page !== b.page || Math.abs(a.index - b.index) > SIDE_BY_SIDE) return false;
  const [one, other] = [sentenceAt(a), sentenceAt(b)];
  const areItems = one.container === "item" && other.container === "item" && one.run === other.run;
  return areItems || one.block.start === other.block.start;
}

/** Two sentences follow one pattern with other terms, in one list or paragraph, or each with its own heading's. */
export function areContrasted(a: Place, b: Place): boolean {
  const [textA, textB] = [sentenceAt(a).text, sentenceAt(b).text];
  if (textA === textB || likenessOfTexts(textA, textB) < LEAST_LIKENESS) return false;
  const [termsA, termsB] = [termsOf(textA), termsOf(textB)];
  if (without(termsA, termsB).length === 0 || without(termsB, termsA).length === 0) return false;
  return standSideBySide(a, b) || (namesOwnSubject(textA, a, textB, b) && namesOwnSubject(textB, b, textA, a));
}
