import { changeOf, changesOf, HEAVY_EDIT, LIGHT_EDIT, type Change } from "../change";
import { english } from "../english";
import { isCommonWord } from "../lexicon";
import { sharedNeighbours, type Reading, type Sides, type Word } from "../reading";
import { isRespelling } from "../spelling";
import { isName, mentionsIn } from "../words";

/** From this likeness, two different pieces of code clash wherever they stand. */
const MIN_LIKENESS_FOR_CODE = 0.5;

function hasNameRole({ role }: Word): boolean {
  return role === "name";
}

function isCode({ token }: Word): boolean {
  return token.type !== "word";
}

/** Capitalised inside a clause. */
function isProperNoun({ token, previous, role }: Word): boolean {
  return role === "term" && previous !== "" && /^\p{Lu}/u.test(token.text);
}

/** Only English has a lexicon, and only a word that it lacks can be told for a name without a capital inside a clause. */
function isRare({ token, role }: Word, { words }: Reading): boolean {
  return (
    role === "term" &&
    /^\p{L}+$/u.test(token.key) &&
    !isCommonWord(token) &&
    2 * words.filter((word) => isCommonWord(word.token)).length >= words.length
  );
}

/** One rare word stands in the place of another, as "bcrypt" for "scrypt". */
function rareWordClashes({ a, b, onlyA, onlyB }: Sides): Change[] {
  return onlyA.flatMap((one) => {
    const other = onlyB.find((word) => sharedNeighbours(one, word) === 2 && isRare(word, b));
    if (!other || !isRare(one, a) || isRespelling(one.token, other.token)) return [];
    return changeOf("name", one, other);
  });
}

/** Only commas and words such as "and" lie between it and another name. */
function isListed({ token }: Word, { tokens }: Reading): boolean {
  const at = tokens.indexOf(token);
  return [tokens.slice(0, at).reverse(), tokens.slice(at + 1)].some((side) => {
    const gap = side.findIndex(({ key }) => key !== "," && !english.listing.has(key));
    return gap > 0 && isName(side[gap]!);
  });
}

/** One is the other with its owner or its brackets: `rewrite` and `context.rewrite()`. */
function isSameCode(a: Word, b: Word): boolean {
  const [one, other] = [a, b].map(({ token }) => `.${token.text.replace(/\(\)$/, "")}`) as [string, string];
  return one.endsWith(other) || other.endsWith(one);
}

/**
 * Between two pieces of code, every character counts, though a rewording may quote more of the same code. In prose, a
 * name may be spelt in several ways.
 */
function missingNames(own: Reading, other: Reading, isLight: boolean): Word[] {
  const lacking = ({ words }: Reading, { tokens }: Reading): Word[] =>
    words.filter((word) => hasNameRole(word) && !tokens.some(({ text }) => text === word.token.text));
  const names = lacking(own, other);
  if (names.length === 0) return names;
  const isMentioned = mentionsIn(other.text);
  const otherCode = lacking(other, own).filter(isCode);
  return names.filter((name) =>
    isCode(name) && otherCode.length > 0
      ? !otherCode.some((code) => isSameCode(name, code)) && (isLight || !other.text.includes(name.token.text))
      : !isMentioned(name.token.text),
  );
}

export function nameClashes(sides: Sides): Change[] {
  const { a, b, onlyA, onlyB, likeness } = sides;
  const isLight = likeness >= LIGHT_EDIT;
  const [namesA, namesB] = [missingNames(a, b, isLight), missingNames(b, a, isLight)];
  const [allA, allB] = [namesA.concat(onlyA.filter(isProperNoun)), namesB.concat(onlyB.filter(isProperNoun))];
  const areRivals = (one: Word, other: Word): boolean => {
    const shared = sharedNeighbours(one, other);
    if (!hasNameRole(one) || !hasNameRole(other)) return shared === 2;
    return shared > 0 || likeness >= (isCode(one) && isCode(other) ? MIN_LIKENESS_FOR_CODE : LIGHT_EDIT);
  };
  if (allA.some((one) => allB.some((other) => areRivals(one, other)))) return changesOf("name", allA, allB);
  const rare = likeness >= HEAVY_EDIT ? rareWordClashes(sides) : [];
  if (rare.length > 0 || !isLight || !a.words.some(hasNameRole) || !b.words.some(hasNameRole)) return rare;
  // A name that only one has counts in a list, or in the place of another. Elsewhere the other may just say "it".
  const counting = (names: Word[], own: Reading, other: Reading): Word[] =>
    names.filter(
      (name) =>
        isListed(name, own) || other.words.some((word) => hasNameRole(word) && sharedNeighbours(name, word) === 2),
    );
  return changesOf("name", counting(namesA, a, b), counting(namesB, b, a));
}
