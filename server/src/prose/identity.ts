import { normalise } from "./normalise";
import { withoutNotation } from "./notation";

/** Goes up whenever the same source would get another identity. Stored hashes carry it. */
export const IDENTITY_VERSION = 2;

/** Most sentences are only words, single spaces and plain marks, and need no more than lower case. */
const PLAIN = /^[\w,'()/]+(?:[ -][\w,'()/]+)*[.:]$/;
/** A far longer text would overflow the expression's stack. */
const MAX_PLAIN_LENGTH = 1000;
/** Where letter case is a fact: in a flag, a path or an address, and a unit such as Mb, which is not MB. */
const CASED =
  /((?<![^\s("'])(?:--?[A-Za-z]|(?:https?:\/|~|\.\.?)?\/\w)[^\s"')]*|(?<=\d ?)(?:[KMGT](?:b|Bps)|M[WV]?)\b)/;

function foldProse(text: string): string {
  if (!/["…–—]|--/.test(text)) return text.toLowerCase();
  return text
    .toLowerCase()
    .replaceAll('"', "'")
    .replaceAll("…", "...")
    .replace(/ ?[–—] ?| -{2,3} |(?<=\w)-{2,3}(?=\w)/g, " - ");
}

function foldAroundCased(text: string): string {
  return text
    .split(CASED)
    .map((part, index) => (index % 2 === 1 ? part : foldProse(part)))
    .join("");
}

/**
 * The key that verbatim copies share. Backticks, the style of quotes and dashes, a final full stop or colon, and letter
 * case in plain words make no difference to it.
 */
export function identityOf(text: string): string {
  return CASED.test(text) ? fold(text, foldAroundCased) : foldQuickly(text);
}

/** The identity under normalisation 1, which had no notation, and letter case only in inline code. */
export function firstIdentityOf(text: string): string {
  return foldQuickly(withoutNotation(text));
}

function foldQuickly(text: string): string {
  if (text.length < MAX_PLAIN_LENGTH && PLAIN.test(text)) return text.slice(0, -1).toLowerCase();
  return fold(text, foldProse);
}

function fold(text: string, foldPart: (prose: string) => string): string {
  return normalise(text)
    .trim()
    .replace(/ ?[.:。：](["')]?)$/, "$1")
    .split("`")
    .map((part, index) => (index % 2 === 1 ? part : foldPart(part)))
    .join("");
}

/** What files stored by the first release call the sentence. It read struck-out text and superscripts as plain, and no icons. */
export function formerIdentityOf(identity: string): string {
  return withoutNotation(identity);
}

export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
let wordSegmenter: Intl.Segmenter | undefined;

/** A stretch of inline code counts as one word, and punctuation as none. */
export function countWords(text: string): number {
  const prose = text.replace(/`[^`]*`/g, "x");
  if (!/[^ -~]/.test(prose)) return prose.match(/[A-Za-z\d]\S*/g)?.length ?? 0;
  let count = 0;
  for (const token of prose.split(/\s/)) {
    if (UNSPACED.test(token)) {
      wordSegmenter ??= new Intl.Segmenter("en", { granularity: "word" });
      for (const { isWordLike } of wordSegmenter.segment(token)) if (isWordLike) count++;
    } else if (/[\p{L}\p{N}]/u.test(token)) count++;
  }
  return count;
}

/** The words in a run of letters, which are several only in a script that has no spaces. */
export function splitUnspaced(run: string): string[] {
  if (!UNSPACED.test(run)) return [run];
  wordSegmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  return Array.from(wordSegmenter.segment(run), ({ segment }) => segment);
}
