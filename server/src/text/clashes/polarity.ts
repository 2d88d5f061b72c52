import { changeOf, HEAVY_EDIT, LIGHT_EDIT, type Change } from "../change";
import { english } from "../english";
import { carriesMeaning, sharedNeighbours, type Reading, type Sides, type Word } from "../reading";
import { stemOf } from "../words";

const opposites = new Map<string, string[]>();
for (const [words, others] of english.opposites.flatMap((sides) => [sides, sides.toReversed()])) {
  for (const stem of words!.map(stemOf)) opposites.set(stem, [...(opposites.get(stem) ?? []), ...others!.map(stemOf)]);
}

function isNegatedForm(long: string, short: string): boolean {
  if (long.length <= short.length || !long.endsWith(short)) return false;
  return english.negatingPrefix.exec(long)?.[0].length === long.length - short.length;
}

function oppositesIn({ onlyA, onlyB }: Sides): [Word, Word][] {
  const pairs: [Word, Word][] = [];
  for (const a of onlyA) {
    const stems = opposites.get(a.stem);
    for (const b of onlyB) {
      if (stems?.includes(b.stem) || isNegatedForm(a.stem, b.stem) || isNegatedForm(b.stem, a.stem)) pairs.push([a, b]);
    }
  }
  return pairs;
}

function negationsIn({ words }: Reading): Word[] {
  return words.filter(({ role }) => role === "negation");
}

/** A negation of something that `plain` says too. `ownWords` are those that only `plain` has. */
function unmatchedNegation(
  negated: Reading,
  plain: Reading,
  ownWords: readonly Word[],
  likeness: number,
): Word | undefined {
  if (ownWords.some(({ token }) => english.impliedNegation.test(token.key))) return undefined;
  return negationsIn(negated).find(({ token, previous, next }) => {
    // A prefix negates its own word, which may be a number.
    const after = negated.tokens.slice(negated.tokens.indexOf(token) + 1).find(({ type }) => type !== "mark");
    if (token.key === english.negatingWord && !plain.tokens.some(({ key }) => key === after?.key)) return false;
    if (negationsIn(plain).some((other) => other.next === next)) return false;
    if (next === "") return likeness >= LIGHT_EDIT && !ownWords.some(carriesMeaning);
    return plain.words.some((word) => word.stem === next && (likeness >= HEAVY_EDIT || word.previous === previous));
  });
}

/** Negations and opposites count together, so "not enabled" agrees with "disabled". */
export function polarityClashes(sides: Sides): Change[] {
  const { a, b, onlyA, onlyB, likeness } = sides;
  const surplus = negationsIn(a).length - negationsIn(b).length;
  const pairs = oppositesIn(sides);
  if (surplus === 0) {
    const minNeighbours = (word: Word): number =>
      likeness < HEAVY_EDIT ? 2 : likeness >= LIGHT_EDIT && carriesMeaning(word) ? 0 : 1;
    return pairs
      .filter(([one, other]) => sharedNeighbours(one, other) >= minNeighbours(one))
      .map(([one, other]) => changeOf("polarity", one, other));
  }
  if (pairs.length > 0) return [];
  const negation = surplus > 0 ? unmatchedNegation(a, b, onlyB, likeness) : unmatchedNegation(b, a, onlyA, likeness);
  if (!negation) return [];
  return [surplus > 0 ? changeOf("polarity", negation) : changeOf("polarity", undefined, negation)];
}
