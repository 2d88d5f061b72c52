import { diffArrays } from "diff";
import { identityOf } from "../prose";
import type { Span } from "../prose/types";
import { tokensOf, type Token } from "./words";

/** A stretch of one text, and what stands for it in the other. One of them may be empty. */
export interface Replacement {
  readonly a: Span;
  readonly b: Span;
}

function spanOf(tokens: readonly Token[], from: number, to: number): Span {
  const at = tokens[from - 1]?.end ?? 0;
  return to > from ? { start: tokens[from]!.start, end: tokens[to - 1]!.end } : { start: at, end: at };
}

/** The least changes of whole words that turn `a` into `b`, in order. The style of quotes and dashes is no change. */
export function replacementsOf(a: string, b: string): Replacement[] {
  const [old, fresh] = [tokensOf(a), tokensOf(b)];
  const openers = new Set(
    [old, fresh].flatMap((all) => all.filter((_token, at) => /^[.!?]$/.test(all[at - 1]?.text ?? "."))),
  );
  // A word that comes to start a sentence, or ceases to, changes its capital.
  const comparator = (one: Token, other: Token): boolean =>
    one.key === other.key && (one.text === other.text || openers.has(one) === openers.has(other));
  const replacements: Replacement[] = [];
  let [fromA, toA, fromB, toB] = [0, 0, 0, 0];
  const flush = (): void => {
    const whole = { a: spanOf(old, fromA, toA), b: spanOf(fresh, fromB, toB) };
    const folded = (text: string, { start, end }: Span): string => identityOf(`x ${text.slice(start, end)} x`);
    if (fromA > 0 && fromB > 0 && folded(a, whole.a) === folded(b, whole.b)) return;
    const isSpacedAlike = old
      .slice(fromA + 1, toA)
      .every(({ start }, at) => (a[start - 1] === " ") === (b[(fresh[fromB + at + 1]?.start ?? 0) - 1] === " "));
    // Word for word where that is possible, so that markup between the words can stay.
    if (toA - fromA !== toB - fromB || !isSpacedAlike) return void replacements.push(whole);
    for (let at = 0; at < toA - fromA; at++) {
      replacements.push({ a: spanOf(old, fromA + at, fromA + at + 1), b: spanOf(fresh, fromB + at, fromB + at + 1) });
    }
  };
  for (const { added, removed, count } of diffArrays(old, fresh, { comparator })) {
    if (removed) toA += count;
    else if (added) toB += count;
    else {
      flush();
      fromA = toA += count;
      fromB = toB += count;
    }
  }
  flush();
  return replacements;
}
