import { diffArrays } from "diff";
import { remembering } from "../collections";
import type { Span } from "../prose/types";
import { changesOf, LIGHT_EDIT, type Change } from "./change";
import { clashesOf } from "./clashes";
import { carriesMeaning, sidesOf, type Word } from "./reading";
import { respellingsOf } from "./spelling";
import { tokensOf, type Token } from "./words";

export interface Difference {
  /** The share of their words that the two have in common, from 0 to 1. */
  readonly likeness: number;
  /** Few words differ. In a heavier edit, a word that comes or goes is as often a turn of phrase. */
  readonly isLight: boolean;
  /** They disagree in a way that needs no model, so they are no copies of each other, whatever it says. */
  readonly clashes: boolean;
  /** They differ only in the spelling of a word or two, or by a doubled word. */
  readonly isTypo: boolean;
  /** The clashes, and then the terms that only one of the two has. For a typo, the respelt words. */
  readonly changes: readonly Change[];
}

const REMEMBERED_PAIRS = 2000;

function mirrored(difference: Difference): Difference {
  return { ...difference, changes: difference.changes.map(({ kind, a, b }) => ({ kind, a: b, b: a })) };
}

/** Several rules ask about one pair, and each edit near a sentence asks about the same ones again. */
const remembered = remembering(REMEMBERED_PAIRS, (pair) => compare(...(JSON.parse(pair) as [string, string])));

/** Compares the words of two sentences, as `Sentence.text` gives them. Their order makes no difference. */
export function differenceOf(a: string, b: string): Difference {
  return a > b ? mirrored(differenceOf(b, a)) : remembered(JSON.stringify([a, b]));
}

function compare(a: string, b: string): Difference {
  const sides = sidesOf(a, b);
  const { likeness, onlyA, onlyB } = sides;
  const clashes = clashesOf(sides);
  const respellings = clashes.length > 0 ? [] : respellingsOf(sides);
  const otherTerms = (words: readonly Word[], side: "a" | "b"): Word[] =>
    words.filter(
      (word) =>
        carriesMeaning(word) && !clashes.some(({ [side]: span }) => span.start <= word.start && word.start < span.end),
    );
  const isTypo = respellings.length > 0;
  const changes = isTypo
    ? respellings
    : [...clashes, ...changesOf("term", otherTerms(onlyA, "a"), otherTerms(onlyB, "b"))];
  return { likeness, isLight: likeness >= LIGHT_EDIT, clashes: clashes.length > 0, isTypo, changes };
}

/** How many more times each word comes in `a` than in `b`. */
function surplusOf(a: readonly Token[], b: readonly Token[]): Map<string, number> {
  const surplus = new Map<string, number>();
  for (const { key, type } of a) if (type !== "mark") surplus.set(key, (surplus.get(key) ?? 0) + 1);
  for (const { key, type } of b) if (type !== "mark") surplus.set(key, (surplus.get(key) ?? 0) - 1);
  return surplus;
}

/** The words to mark in `text`: those that `other` lacks. Moved words and marks count only where nothing else differs. */
export function differingWords(text: string, other: string): Span[] {
  if (text === other) return [];
  const [a, b] = [tokensOf(text), tokensOf(other)];
  const surplus = surplusOf(a, b);
  const hasSameWords = [...surplus.values()].every((count) => count === 0);
  return diffArrays(a, b, { comparator: (one, another) => one.key === another.key })
    .flatMap(({ removed, value }) => (removed ? value : []))
    .filter(({ key }) => {
      const count = surplus.get(key) ?? 0;
      surplus.set(key, count - 1);
      return hasSameWords || count > 0;
    })
    .map(({ start, end }) => ({ start, end }));
}
