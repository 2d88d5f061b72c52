import type { Span } from "../../prose/types";
import { changeOf, type Change } from "../change";
import { english } from "../english";
import { carriesMeaning, type Reading, type Sides } from "../reading";
import { stemOf, type Token } from "../words";

const MAX_PHRASE_WORDS = 6;

function wordsIn({ tokens }: Reading): Token[] {
  return tokens.filter(({ type, key }) => type !== "mark" && !(type === "word" && english.articles.has(key)));
}

function spanOf(tokens: readonly Token[], from: number, length: number): Span {
  return { start: tokens[from]!.start, end: tokens[from + length - 1]!.end };
}

/** A comma or a word such as "and" follows the one, and comes before the other. */
function areListed({ tokens }: Reading, one: Token, other: Token): boolean {
  const after = tokens[tokens.indexOf(one) + 1]!;
  const before = tokens.slice(0, tokens.indexOf(other)).findLast(({ key }) => !english.articles.has(key))!;
  return [after, before].every(({ key }) => key === "," || english.listing.has(key));
}

/** Two phrases have traded places, and nothing else has changed. */
export function exchanges(sides: Sides): Change[] {
  if (sides.onlyA.some(carriesMeaning) || sides.onlyB.some(carriesMeaning)) return [];
  const [a, b] = [wordsIn(sides.a), wordsIn(sides.b)];
  if (a.length !== b.length) return [];
  const [stemsA, stemsB] = [a.map(({ key }) => stemOf(key)), b.map(({ key }) => stemOf(key))];
  const differs = (stem: string, at: number): boolean => stem !== stemsB[at];
  const [start, end] = [stemsA.findIndex(differs), stemsA.findLastIndex(differs) + 1];
  if (start < 0) return [];
  const agree = (atA: number, atB: number, length: number): boolean =>
    stemsA.slice(atA, atA + length).every((stem, offset) => stem === stemsB[atB + offset]);
  // `first` and `second` are the lengths of the phrases, in the order in which `a` has them.
  for (let first = 1; first <= MAX_PHRASE_WORDS; first++) {
    for (let second = 1; second <= MAX_PHRASE_WORDS && start + first + second < end; second++) {
      if (!agree(start, end - first, first) || !agree(end - second, start, second)) continue;
      const between = a.slice(start + first, end - second);
      if (!agree(start + first, start + second, between.length)) continue;
      const isSymmetric = between.every(({ key }) => english.symmetric.has(key));
      if (isSymmetric || areListed(sides.a, a[start + first - 1]!, a[end - second]!)) return [];
      return [
        changeOf("exchange", spanOf(a, start, first), spanOf(b, start, second)),
        changeOf("exchange", spanOf(a, end - second, second), spanOf(b, end - first, first)),
      ];
    }
  }
  return [];
}
