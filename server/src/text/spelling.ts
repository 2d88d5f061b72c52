import { changeOf, type Change } from "./change";
import { english } from "./english";
import type { Reading, Sides } from "./reading";
import type { Token } from "./words";

const MAX_RESPELT_WORDS = 2;
/** Lower-case prose. A changed name, acronym or number is never taken for a slip. */
const PLAIN_WORD = /^\p{LC}[\p{Ll}']*$/u;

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

export function isRespelling(a: Token, b: Token): boolean {
  if (![a, b].every(({ type, text }) => type === "word" && PLAIN_WORD.test(text))) return false;
  if (english.nearWords.test(a.key) && english.nearWords.test(b.key)) return false;
  return isOneSlipApart(a.key, b.key) || isOneSlipApart(withoutDoubles(a.key), withoutDoubles(b.key));
}

function wordsIn({ tokens }: Reading): Token[] {
  return tokens.filter(({ type }) => type !== "mark");
}

function isDoubled(word: Token, at: number, words: readonly Token[]): boolean {
  return word.key === words[at - 1]?.key;
}

/** The changes, if the two differ only in the spelling of a word or two outside code, or by a doubled word. */
export function respellingsOf(sides: Sides): Change[] {
  let [a, b] = [wordsIn(sides.a), wordsIn(sides.b)];
  const changes: Change[] = [];
  if (a.length > b.length) {
    changes.push(...a.filter(isDoubled).map((word) => changeOf("spelling", word)));
    a = a.filter((...word) => !isDoubled(...word));
  } else if (b.length > a.length) {
    changes.push(...b.filter(isDoubled).map((word) => changeOf("spelling", undefined, word)));
    b = b.filter((...word) => !isDoubled(...word));
  }
  if (a.length !== b.length) return [];
  const changed = [...a.keys()].filter((at) => a[at]!.key !== b[at]!.key);
  if (changed.length > MAX_RESPELT_WORDS || !changed.every((at) => isRespelling(a[at]!, b[at]!))) return [];
  return [...changes, ...changed.map((at) => changeOf("spelling", a[at], b[at]))];
}
