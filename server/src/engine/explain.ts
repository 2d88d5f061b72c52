// Which of the model's words a writer should look at: those that make a difference, and those that answer to each other.
import type { ExplainedWord, Explanation, Label, SiameseModel } from "../model/types";
import type { Span } from "../prose/types";
import { differenceOf, isName, likenessOf, termsOf, tokensOf, type Change } from "../text";
import { cosineOf, vectorsOfWords } from "./vectors";

export interface MarkedWord extends ExplainedWord {
  /** It and the word that it is `alignedWith` choose each other, and mean much the same. */
  readonly hasPartner: boolean;
}

export interface MarkedWords extends Pick<Explanation, "cosine"> {
  readonly a: readonly MarkedWord[];
  readonly b: readonly MarkedWord[];
}

/** Past this share of a sentence's words, the terms of its own are its wording, and marking them all says nothing. */
const MAX_MARKED_SHARE = 1 / 3;
const MIN_PARTNER_COSINE = 0.4;

function touches(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** The judge aligns every word with something, however unrelated. */
function withPartners(
  model: SiameseModel,
  own: readonly ExplainedWord[],
  other: readonly ExplainedWord[],
): MarkedWord[] {
  return own.map((word, index) => {
    const partner = other[word.alignedWith];
    const [terms, otherTerms] = [termsOf(word.text), termsOf(partner?.text ?? "")];
    if (partner?.alignedWith !== index || terms.size === 0 || otherTerms.size === 0)
      return { ...word, hasPartner: false };
    if (likenessOf(terms, otherTerms) === 1) return { ...word, hasPartner: true };
    const [one, another] = vectorsOfWords(model, [word.text, partner.text]);
    return { ...word, hasPartner: cosineOf(one!, another!) >= MIN_PARTNER_COSINE };
  });
}

/** Facts that clash always differ. A term that the other lacks does if it is one of few, a name, or what one says more. */
function marked(
  text: string,
  words: MarkedWord[],
  changes: readonly Change[],
  side: "a" | "b",
  label: Label,
): MarkedWord[] {
  const spansOf = (isTerm: boolean): Span[] =>
    changes.flatMap((change) => ((change.kind === "term") === isTerm ? change[side] : []));
  const [clashes, terms, tokens] = [spansOf(false), spansOf(true), tokensOf(text)];
  const names = tokens.filter(isName);
  const isIn = (spans: readonly Span[], word: Span): boolean => spans.some((span) => touches(span, word));
  const own = words.filter((word) => word.differs && isIn(terms, word) && termsOf(word.text).size > 0);
  const areFew = own.length <= MAX_MARKED_SHARE * tokens.filter(({ type }) => type !== "mark").length;
  const matters = (word: MarkedWord): boolean =>
    areFew || isIn(names, word) || (label === "overlap" && !word.hasPartner);
  return words.map((word) => ({ ...word, differs: isIn(clashes, word) || (own.includes(word) && matters(word)) }));
}

/** `label` is how the two relate. Where they do not, no word has a partner, and none differs more than the rest. */
export function explain(model: SiameseModel, a: string, b: string, label: Label): MarkedWords {
  const { cosine, a: wordsA, b: wordsB } = model.explain(a, b);
  const { changes, isLight } = differenceOf(a, b);
  if (label === "different" && !isLight) {
    const plain = (word: ExplainedWord): MarkedWord => ({ ...word, differs: false, hasPartner: false });
    return { cosine, a: wordsA.map(plain), b: wordsB.map(plain) };
  }
  return {
    cosine,
    a: marked(a, withPartners(model, wordsA, wordsB), changes, "a", label),
    b: marked(b, withPartners(model, wordsB, wordsA), changes, "b", label),
  };
}
