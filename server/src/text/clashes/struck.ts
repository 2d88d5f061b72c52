import { changeOf, type Change } from "../change";
import type { Reading, Sides } from "../reading";
import type { Token } from "../words";

/** The struck-out words of one that the other still says. */
function withdrawn(own: Reading, other: Reading): Token[] {
  const countIn = (tokens: readonly Token[], key: string): number => tokens.filter((token) => token.key === key).length;
  const words = own.struck.filter(({ type }) => type !== "mark");
  return words.every(({ key }) => countIn(other.tokens, key) > countIn(own.tokens, key)) ? words : [];
}

export function struckClashes({ a, b }: Sides): Change[] {
  return [
    ...withdrawn(a, b).map((word) => changeOf("polarity", word)),
    ...withdrawn(b, a).map((word) => changeOf("polarity", undefined, word)),
  ];
}
