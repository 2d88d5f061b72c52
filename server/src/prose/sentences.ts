import { matchAt } from "./search";
import type { Span } from "./types";

/** Stands for a forced line break, which ends a sentence unless the next line plainly continues it. */
export const LINE_BREAK = "\u2028";

const words = (list: string): Set<string> => new Set(list.split(" "));
const NEVER_LAST = words("e.g eg i.e ie cf vs viz a.k.a aka w.r.t mr mrs dr prof approx incl excl esp resp z.b bzw");
const BEFORE_NUMBER = words(
  "no nos nr fig figs eq sec sect ch chap vol p pp ver v rev ca art ex jan feb mar apr jun jul aug sep sept oct nov dec",
);
const SOMETIMES_LAST = words("etc al inc ltd co corp jr sr min max misc dept est avg std ref ext sec ms ex");
/** After an initial, these show that a new sentence starts, and not a name. */
const COMMON_OPENERS = words(
  "A After All Also An And As At Because Before But By Do Each For However If In It Its Note Now On Once Otherwise See " +
    "Since So Some That The Then There These They This To Use We When While With You Your",
);

const CANDIDATE = /`[^`]*`|[(\u2028]|[.!?…؟।]+["'”’»)\]]*|[。！？]+[」』）”]*/g;
const LABEL = /(?:note|warning|tip|important|caution|hint|info|danger|attention) ?:\s+(?=\S)/iy;
const SPACE = /[\s\u00ad\u200b\u200e\u200f\u2060]*/y;
const NEXT_WORD = /["'“‘«([¿¡]{0,3}(\p{L}{1,20}|[^])/uy;
/** An aside, whose own stops do not end the sentence around it. */
const ASIDE = /\((?:[^()`]|`[^`]{0,200}`|\([^()`]{0,100}\)){0,300}?(?=[.!?]?\))/y;

function skipSpace(text: string, offset: number): number {
  return offset + matchAt(SPACE, text, offset)![0].length;
}

function wordBefore(text: string, offset: number): string {
  let start = offset;
  while (start > 0 && offset - start < 30 && !/[\s(["'“‘—/]/.test(text[start - 1]!)) start--;
  return text.slice(start, offset);
}

function endsSentence(text: string, stop: string, offset: number, next: number): boolean {
  if (/^[。！？]/.test(stop)) return true;
  if (stop !== LINE_BREAK && next === offset + stop.length) return false;
  const following = matchAt(NEXT_WORD, text, next)?.[1] ?? "";
  const continues = /^[\p{Ll},;:)]/u.test(following);
  if (stop === LINE_BREAK) return !continues && !/[,;]$/.test(wordBefore(text, offset));

  const previous = wordBefore(text, offset);
  const isCapitalised = /^[\p{Lu}\p{Lo}]/u.test(following);
  if (stop !== ".") {
    if (/^(\.\.|…)/.test(stop) || /^\s/.test(text.charAt(offset - 1))) return COMMON_OPENERS.has(following);
    return isCapitalised || (!continues && /^[.!?]$|^\./.test(stop) && !SOMETIMES_LAST.has(previous));
  }
  const word = previous.toLowerCase();
  if (matchAt(/e\.g\.|i\.e\./y, text, next)) return false;
  if (NEVER_LAST.has(word)) return false;
  if (BEFORE_NUMBER.has(word) && /\d/.test(following)) return false;
  if (/^(\p{Lu}|(\p{L}\.)+\p{L})$/u.test(previous)) return COMMON_OPENERS.has(following) || following === "`";
  if (SOMETIMES_LAST.has(word)) return isCapitalised;
  // Names such as npm and iOS start sentences in lower case.
  return !continues || (/\p{L}/u.test(following) && /\p{L}{2}$|[`)]$/u.test(previous));
}

/** Splits the text of one block, in which backticks mark inline code, into trimmed sentences. */
export function splitSentences(text: string): Span[] {
  const sentences: Span[] = [];
  let start = skipSpace(text, 0);
  const endAt = (end: number): void => {
    const { length } = text.slice(start, end).trimEnd();
    if (length > 0) sentences.push({ start, end: start + length });
    start = skipSpace(text, Math.max(start, end));
  };

  const label = matchAt(LABEL, text, start);
  if (label) endAt(start + label[0].length);
  for (let offset = start, match; (match = matchAt(CANDIDATE, text, offset));) {
    const { 0: mark, index } = match;
    offset = index + mark.length;
    if (mark === "(") {
      const aside = index > start && matchAt(ASIDE, text, index);
      if (aside) offset = index + aside[0].length;
    } else if (!mark.startsWith("`")) {
      const next = skipSpace(text, offset);
      const isForced = mark !== LINE_BREAK && text.slice(offset, next).includes(LINE_BREAK);
      const ends = endsSentence(text, mark, index, next) || (isForced && endsSentence(text, LINE_BREAK, offset, next));
      if (ends) endAt(offset);
      offset = next;
    }
  }
  endAt(text.length);
  return sentences;
}
