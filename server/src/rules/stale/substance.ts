// Whether an edit changed what a sentence says, and not only how.
import type { Reader } from "../../passages/reader";
import { differenceOf, english, inUnitsOf, termsOf, without, wordsOf, type Difference } from "../../text";

/** Of the verifier's `changes`, chosen on the development sites' edits. Nearly any heavy rewording shifts something. */
const MIN_CHANGE = { light: 0.5, heavy: 0.9 };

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
function isPlainChange(before: string, after: string, { clashes, isLight }: Difference): boolean {
  return (clashes && isLight) || lacksClauseOf(before, after) || lacksClauseOf(after, before);
}

/** False while the verdict is pending, so that no further one is asked for in vain. */
export function isOfSubstance(before: string, edited: string, reader: Reader): boolean {
  const difference = differenceOf(before, edited);
  if (isPlainChange(before, edited, difference)) return true;
  const after = inUnitsOf(before, edited);
  if (after === before) return false;
  if ([before, after].every((text) => reader.corpus.model.understands(text))) {
    const changes = reader.verdictOn({ text: before }, { text: after })?.changes ?? 0;
    return changes >= (difference.isLight ? MIN_CHANGE.light : MIN_CHANGE.heavy);
  }
  // In a language that the model does not read, nothing tells a rewording from a new fact.
  const wordsIn = (text: string): string => wordsOf(text.toLowerCase()).join("");
  return wordsIn(before) !== wordsIn(after);
}
