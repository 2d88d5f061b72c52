import { wordsOf } from "./words";

const MOST_CORRECTED_WORDS = 2;
/** Lower-case prose. A changed name, acronym or number is never taken for a slip. */
const PLAIN_WORD = /^\p{L}[\p{Ll}']*$/u;
/** One letter apart, and both right. */
const NEAR_WORDS = /^(?:no[tw]?|https?|a?sync(?:hronous(?:ly)?)?|can'?t?|sixt[hy]|eight[hy]?|ninet?y?)$/;

function withoutDoubles(word: string): string {
  return word.replace(/(.)\1+/gu, "$1");
}

/** One letter added, dropped or changed, or two swapped. */
function isOneSlipApart(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const restAgrees = (skipA: number, skipB: number): boolean => a.slice(at + skipA) === b.slice(at + skipB);
  if (a[at] === b[at + 1] && a[at + 1] === b[at] && restAgrees(2, 2)) return true;
  return at > 0 && (restAgrees(1, 0) || restAgrees(0, 1) || (a.length > 3 && restAgrees(1, 1)));
}

function isRespelling(before: string, after: string): boolean {
  if (!PLAIN_WORD.test(before) || !PLAIN_WORD.test(after)) return false;
  const [a, b] = [before.toLowerCase(), after.toLowerCase()];
  if (NEAR_WORDS.test(a) && NEAR_WORDS.test(b)) return false;
  return isOneSlipApart(a, b) || isOneSlipApart(withoutDoubles(a), withoutDoubles(b));
}

function codeOf(text: string): string {
  return text.match(/`[^`]+`/g)?.join("") ?? "";
}

/** True if the edit only respells a word or two outside inline code, or drops a doubled word. */
export function isTypoFix(before: string, after: string): boolean {
  if (codeOf(before) !== codeOf(after)) return false;
  const [written, b] = [wordsOf(before), wordsOf(after)];
  const a = written.length === b.length ? written : written.filter((word, at) => word !== written[at - 1]);
  if (a.length !== b.length) return false;
  const changed = [...a.keys()].filter((at) => a[at]!.toLowerCase() !== b[at]!.toLowerCase());
  if (changed.length === 0) return written.length > a.length;
  return changed.length <= MOST_CORRECTED_WORDS && changed.every((at) => isRespelling(a[at]!, b[at]!));
}
