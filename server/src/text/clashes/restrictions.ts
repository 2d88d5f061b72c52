import { changeOf, LIGHT_EDIT, type Change } from "../change";
import { english } from "../english";
import type { Reading, Sides, Word } from "../reading";

/** An "only" that the other text has nothing in place of. `otherWords` are those that only the other has. */
function unmatchedRestriction({ words }: Reading, own: readonly Word[], otherWords: readonly Word[]): Word | undefined {
  if (otherWords.some(({ token, role }) => role === "negation" || english.impliedRestriction.test(token.key)))
    return undefined;
  return own.find(
    (word) => english.restriction.test(word.token.key) && words[words.indexOf(word) - 1]?.role !== "negation",
  );
}

export function restrictionClashes({ a, b, onlyA, onlyB, likeness }: Sides): Change[] {
  if (likeness < LIGHT_EDIT) return [];
  const [one, other] = [unmatchedRestriction(a, onlyA, onlyB), unmatchedRestriction(b, onlyB, onlyA)];
  return (one ?? other) ? [changeOf("logic", one, other)] : [];
}
