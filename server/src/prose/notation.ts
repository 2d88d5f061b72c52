// Markup that changes what words say, and so stays in a sentence's text.

/** Stands on both sides of words that are struck out. */
export const STRUCK = "~~";

const MAX_IMAGE_SOURCE = 1000;
const [LEVEL, RAISED] = ["0123456789+-()nikmx", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵐˣ"];
/** An exponent or a note's number, as against an ordinal's ending or a trade mark. */
const EXPONENT = /^(?!.*[a-z]{2})[\d+−()nikmx-]{1,12}$/;
const NOTATION = new RegExp(`${STRUCK}|[${RAISED}]`, "g");
/** An image inside a sentence, as its text has it. */
export const ICON = /!\[[\w-]{1,40}\]/;
const ICONS = new RegExp(ICON, "g");
const IMAGE_FILE = /([\w-]{1,40})\.(?:png|svg|gif|jpe?g|webp|avif)\b/i;
const IMAGE_NAME = /^(?:icon:|!\[)([\w -]{1,40})/;

/** Names an image by its file, which is the same from any folder and under any caption. "" if it has no name. */
export function iconFor(source: string): string {
  const name = (IMAGE_FILE.exec(source.slice(0, MAX_IMAGE_SOURCE)) ?? IMAGE_NAME.exec(source))?.[1];
  return name ? `![${name.replaceAll(" ", "-")}]` : "";
}

/** A superscript in characters of its own, one for each: `10<sup>3</sup>` is not 103. */
export function raised(text: string): string {
  return EXPONENT.test(text) ? text.replace(/./g, (character) => RAISED[LEVEL.indexOf(character)] ?? character) : text;
}

export function withoutNotation(text: string): string {
  const words = text.includes("![") ? text.replace(ICONS, "").replace(/ {2,}/g, " ").trimEnd() : text;
  return words.replace(NOTATION, (found) => (found === STRUCK ? "" : LEVEL[RAISED.indexOf(found)]!));
}
