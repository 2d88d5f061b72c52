const WORD = /[\p{L}\p{M}\p{N}]+(?:['._][\p{L}\p{M}\p{N}]+)*/gu;
const PART = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+/gu;

const FUNCTION_WORDS = new Set(
  `a about also an and any are as at be been but by can do does for from has have how if in into is it it's its just of
   on or our so such than that the their them then there these they this those to use used using was we what when where
   which while will with would you your`.split(/\s+/),
);

/** As written. A dotted or underscored name is one word. */
export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

function stemOf(word: string): string {
  return word.length > 3 ? word.replace(/(?:ies|ing|es|ed|'s|[sey])$/, "") : word;
}

/** The words that carry meaning, less their endings. `useLayoutEffect` gives itself, "layout" and "effect". */
export function termsOf(text: string): Set<string> {
  const terms = new Set<string>();
  for (const word of wordsOf(text)) {
    for (const part of [word, ...(word.match(PART) ?? [])]) {
      const term = part.toLowerCase();
      if (!FUNCTION_WORDS.has(term)) terms.add(stemOf(term));
    }
  }
  return terms;
}

export function without(terms: Iterable<string>, others: ReadonlySet<string>): string[] {
  return [...terms].filter((term) => !others.has(term));
}

export function vocabularyOf(text: string): Set<string> {
  return new Set(wordsOf(text.toLowerCase()));
}

/** Dice's coefficient: 1 for the same words, 0 for none in common. */
export function likenessOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return (2 * shared) / (a.size + b.size || 1);
}

export function likenessOfTexts(a: string, b: string): number {
  return likenessOf(vocabularyOf(a), vocabularyOf(b));
}
