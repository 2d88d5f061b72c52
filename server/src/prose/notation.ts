// Markup that changes what words say, and so stays in a sentence's text.

/** Stands on both sides of words that are struck out. */
export const STRUCK = "~~";

const [LEVEL, RAISED] = ["0123456789+-()nikmx", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵐˣ"];
/** An exponent or a note's number, as against an ordinal's ending or a trade mark. */
const EXPONENT = /^(?!.*[a-z]{2})[\d+−()nikmx-]{1,12}$/;
const NOTATION = new RegExp(`${STRUCK}|[${RAISED}]`, "g");

/** A superscript in characters of its own, one for each: `10<sup>3</sup>` is not 103. */
export function raised(text: string): string {
  return EXPONENT.test(text) ? text.replace(/./g, (character) => RAISED[LEVEL.indexOf(character)] ?? character) : text;
}

export function withoutNotation(text: string): string {
  return text.replace(NOTATION, (found) => (found === STRUCK ? "" : LEVEL[RAISED.indexOf(found)]!));
}
