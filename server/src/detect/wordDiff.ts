import { diffArrays } from "diff";
import type { Span } from "../prose/types";

interface Token extends Span {
  readonly key: string;
  readonly isWord: boolean;
}

const TOKEN = /(`[^`]+`|[\p{L}\p{M}\p{N}]+(?:['._][\p{L}\p{M}\p{N}]+)*)|\S/gu;

function tokensOf(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map(({ 0: token, 1: word, index }) => ({
    key: token.startsWith("`") ? token.slice(1, -1) : token.toLowerCase(),
    isWord: word !== undefined,
    start: index,
    end: index + token.length,
  }));
}

/** The tokens of `own` that are outside the longest sequence common to both. */
function unmatched(own: Token[], other: Token[]): Token[] {
  const changes = diffArrays(own, other, { comparator: (a, b) => a.key === b.key });
  return changes.flatMap(({ removed, value }) => (removed ? value : []));
}

/** How many more times each word comes in `a` than in `b`. */
function surplusOf(a: readonly Token[], b: readonly Token[]): Map<string, number> {
  const surplus = new Map<string, number>();
  for (const { key, isWord } of a) if (isWord) surplus.set(key, (surplus.get(key) ?? 0) + 1);
  for (const { key, isWord } of b) if (isWord) surplus.set(key, (surplus.get(key) ?? 0) - 1);
  return surplus;
}

/** What `text` has and `other` lacks. Moved words and punctuation count only where nothing else differs. */
export function differingWords(text: string, other: string): Span[] {
  if (text === other) return [];
  const [a, b] = [tokensOf(text), tokensOf(other)];
  const surplus = surplusOf(a, b);
  if ([...surplus.values()].every((count) => count === 0)) return unmatched(a, b);
  return unmatched(a, b).filter(({ key }) => {
    const count = surplus.get(key) ?? 0;
    surplus.set(key, count - 1);
    return count > 0;
  });
}
