import { wordingOf, wordingsClash } from "./guard";
import { numbersOf } from "./numbers";
import { likenessOfTexts, wordsOf } from "./words";

const LIGHT_EDIT = 0.8;

const NEGATION = /\b(?:not|no|never|cannot|none|neither|without)\b|n't\b/gi;
const OBLIGATIONS = [/\b(?:must|required|mandatory)\b/i, /\b(?:should|recommended)\b/i, /\b(?:may|optional)\b/i];
/** A capital inside it, or a dot, an underscore or a digit between its letters. */
const IDENTIFIER = /.\p{Lu}|\p{L}{2}[._]\p{L}|\p{L}\p{N}/u;

function namesOf(text: string): string[] {
  const code = text.match(/`[^`]+`/g) ?? [];
  return [...code, ...wordsOf(text.replace(/`[^`]+`/g, " ")).filter((word) => IDENTIFIER.test(word))];
}

/** Between spaces, so that `includes` finds whole words. */
function spelledOut(text: string): string {
  return ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;
}

/** The names in `text` that `other` does not mention, with or without markup. */
export function namesMissingFrom(other: string, text: string): string[] {
  const mentioned = spelledOut(other);
  return namesOf(text).filter((name) => !mentioned.includes(spelledOut(name.replace(/(?<=\p{Lu})'?s$/u, ""))));
}

/** In a heavier edit, a "not" or a name that comes or goes is as often a turn of phrase. */
export function isLightEdit(a: string, b: string): boolean {
  return likenessOfTexts(a, b) >= LIGHT_EDIT;
}

function stanceDiffers(a: string, b: string): boolean {
  if ((a.match(NEGATION)?.length ?? 0) !== (b.match(NEGATION)?.length ?? 0)) return true;
  const hasOwnObligation = (one: string, other: string): boolean =>
    OBLIGATIONS.some((words) => words.test(one) && !words.test(other));
  return hasOwnObligation(a, b) && hasOwnObligation(b, a);
}

/** True if the two disagree in a way that needs no model: a number, a name, a negation or an obligation. */
export function factsClash(a: string, b: string): boolean {
  if (numbersOf(a) !== numbersOf(b) || wordingsClash(wordingOf(a), wordingOf(b))) return true;
  const [onlyA, onlyB] = [namesMissingFrom(b, a).length, namesMissingFrom(a, b).length];
  if (onlyA > 0 && onlyB > 0) return true;
  // Where the other has no name at all, it may just say "it".
  const listsMore = onlyA + onlyB > 0 && namesOf(a).length > 0 && namesOf(b).length > 0;
  return isLightEdit(a, b) && (listsMore || stanceDiffers(a, b));
}
