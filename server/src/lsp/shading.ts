import type { ExplainedWord } from "../model/types";
import { SHADE_COLORS, type ShadedSentence } from "./protocol";

/** Shades are relative to the sentence's strongest word, so that long and short sentences read alike. */
export function shade(text: string, words: readonly ExplainedWord[]): ShadedSentence {
  const strongest = Math.max(Number.MIN_VALUE, ...words.map(({ attention }) => attention));
  return {
    text,
    words: words.map(({ start, end, attention, differs, alignedWith }) => {
      const level = Math.round((SHADE_COLORS.length * attention) / strongest);
      return { start, end, attention, shade: level, differs, alignedWith };
    }),
  };
}
