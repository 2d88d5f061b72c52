import { append, groupBy, type Steps } from "../collections";

/** A stretch of `length` tokens that stands at each of `starts`, which ascend. */
export interface Repeat {
  readonly starts: readonly number[];
  readonly length: number;
}

/**
 * The maximal repeats: those that cannot grow at either end without losing an occurrence. No repeat crosses an
 * `undefined`. Between two of those no token may come twice, so occurrences never overlap.
 */
export function* maximalRepeats<Token>(tokens: readonly (Token | undefined)[]): Steps<Repeat[]> {
  const startsByToken = new Map<Token, number[]>();
  for (const [start, token] of tokens.entries()) {
    if (token === undefined) continue;
    append(startsByToken, token, start);
    yield;
  }
  const agreeAt = (starts: readonly number[], offset: number): boolean => {
    const token = tokens[starts[0]! + offset];
    return token !== undefined && starts.every((start) => tokens[start + offset] === token);
  };

  const repeats: Repeat[] = [];
  const stack = [...startsByToken.values()].map((starts) => ({ starts, length: 1 }));
  for (let repeat = stack.pop(); repeat; repeat = stack.pop()) {
    const { starts } = repeat;
    // If all can grow to the left, so can every part of them, and the token on the left will find it.
    if (starts.length < 2 || agreeAt(starts, -1)) continue;
    while (agreeAt(starts, repeat.length)) repeat.length++;
    repeats.push(repeat);
    const { length } = repeat;
    for (const [token, part] of groupBy(starts, (start) => tokens[start + length])) {
      if (token !== undefined) stack.push({ starts: part, length: length + 1 });
    }
    yield;
  }
  return repeats;
}

/** Leaves out each repeat whose occurrences all lie under longer ones. */
export function* uncoveredRepeats(repeats: readonly Repeat[], tokenCount: number): Steps<Repeat[]> {
  const longestOver = new Int32Array(tokenCount);
  const uncovered: Repeat[] = [];
  for (const repeat of repeats.toSorted((a, b) => b.length - a.length)) {
    let isNeeded = false;
    for (const start of repeat.starts) {
      for (let at = start; at < start + repeat.length; at++) {
        if (longestOver[at]! > repeat.length) continue;
        longestOver[at] = repeat.length;
        isNeeded = true;
      }
    }
    if (isNeeded) uncovered.push(repeat);
    yield;
  }
  return uncovered;
}
