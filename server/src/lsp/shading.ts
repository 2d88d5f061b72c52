import type { MarkedWord } from "../engine/explain";
import type { ExplainedWord } from "../model/types";
import { termsOf } from "../text";
import { SHADE_COLORS, type ShadedSentence } from "./protocol";

/** Where most words are shaded, none stands out. */
const MAX_SHADED_SHARE = 1 / 4;

/** Shades the most attended terms, relative to the strongest, so that long and short sentences read alike. */
export function shade(text: string, words: readonly (ExplainedWord & Partial<MarkedWord>)[]): ShadedSentence {
  const shaded = words
    .filter((word) => word.attention > 0 && termsOf(word.text).size > 0)
    .sort((a, b) => b.attention - a.attention)
    .slice(0, Math.ceil(MAX_SHADED_SHARE * words.length));
  return {
    text,
    words: words.map((word) => {
      const { start, end, attention, differs, alignedWith, hasPartner } = word;
      const level = shaded.includes(word) ? Math.round((SHADE_COLORS.length * attention) / shaded[0]!.attention) : 0;
      return { start, end, attention, shade: level, differs, alignedWith: hasPartner ? alignedWith : -1 };
    }),
  };
}
