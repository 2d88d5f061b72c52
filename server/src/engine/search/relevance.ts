// The second pass of a search: a closer look at each candidate, weighed into the chance that it is what was sought.
import { sumOf } from "../../collections";
import { sigmoid } from "../../model/matrix";
import type { SiameseModel } from "../../model/types";
import { chanceOfRepeat } from "../../model/verdict";
import { likenessOf, termsOf, wordsOf } from "../../text";
import { cosineOf, vectorsOf, vectorsOfWords, type Vector } from "../vectors";
import type { Candidate, Query } from "./candidates";

/** `npm run bench:search -- --fit` prints these and the bias. A share is of the weight of the query's terms. */
export const WEIGHTS = {
  /** The encoder's cosine, with the sentence after its headings, and before its neighbours. */
  cosineUnderHeadings: 5.83,
  cosineWithNeighbours: 4.12,
  /** The logarithm of the judge's chance that it repeats the query. */
  repeats: 0.6,
  /** The share that a word of like meaning answers to, in the sentence, its headings and more. */
  nearUnderHeadings: 6,
  nearWithNeighbours: 2,
  nearInParagraph: 2.88,
  /** The share that stands there to the letter. */
  shareInSection: 0.64,
  shareInPage: 2.65,
  isHeading: -4.21,
  /** Logarithms of the numbers of terms. */
  length: -0.54,
  queryLength: 3.44,
  /** The logarithm of the number of places, since a likeness by chance is rarer among few. */
  searched: -0.79,
};
const BIAS = -9.42;

export type Signals = Record<keyof typeof WEIGHTS, number>;

/** Words whose cosine is below this have nothing to do with each other. */
const MIN_WORD_COSINE = 0.3;
const MIN_CHANCE = 1e-3;
/** The weights were fitted on no fewer. */
const MIN_SEARCHED = 50;
/** From this likeness on, a word stands for a term. */
export const SAME_TERM = 0.8;
const MIN_ROOT_LENGTH = 6;
/**
 * The weights come from queries of several words that seek a sentence. These are the chances by themselves of a place
 * that has all the query's terms, and of a heading that has no others.
 */
const [ALL_TERMS, NAMED_HEADING] = [0.5, 0.999];

/** As "encrypt" and "encryption" do, which the encoder knows only in pieces. */
function shareRoot(a: string, b: string): boolean {
  return Math.min(a.length, b.length) >= MIN_ROOT_LENGTH && (a.startsWith(b) || b.startsWith(a));
}

/** The chance that at least one of two independent reasons holds. */
export function eitherOf(a: number, b: number): number {
  return 1 - (1 - a) * (1 - b);
}

/** Reads candidates against one query. */
export class Reading {
  private readonly vector: Vector;
  private readonly wordVectors: readonly Vector[];
  private readonly likenesses = new Map<string, number[]>();

  constructor(
    private readonly model: SiameseModel,
    private readonly query: Query,
  ) {
    this.vector = vectorsOf(model, [query.text])[0]!;
    this.wordVectors = vectorsOfWords(
      model,
      query.terms.map(({ word }) => word),
    );
  }

  relevanceOf(candidate: Candidate): number {
    const signals = this.signalsOf(candidate);
    const logit = BIAS + sumOf(Object.entries(WEIGHTS), ([name, weight]) => weight * signals[name as keyof Signals]);
    const { text, terms } = this.query;
    const [own, likenesses] = [termsOf(candidate.text), this.likenessesOf(wordsOf(candidate.text))];
    const has = (term: string, at: number): boolean =>
      likenesses.some((word) => word[at]! >= SAME_TERM) || [...own].some((other) => shareRoot(term, other));
    const hasAll = terms.length > 0 && terms.every(({ term }, at) => has(term, at));
    const isNamed = signals.isHeading && likenessOf(own, termsOf(text)) === 1;
    return eitherOf(sigmoid(logit), isNamed ? NAMED_HEADING : hasAll ? ALL_TERMS : 0);
  }

  signalsOf({ page, index, text, neighbours, paragraph, headings, shares }: Candidate): Signals {
    const { model, query } = this;
    // To the model, all text in another language looks alike, so there only the words count.
    const isRead = model.understands(query.text) || model.understands(text);
    const cosine = (other: string): number => (isRead ? this.cosineTo(other) : shares.inContext);
    const near = (...texts: string[]): number => this.shareNear(texts.flatMap(wordsOf), isRead);
    return {
      cosineUnderHeadings: cosine([...headings.slice(-2), text].join(": ")),
      cosineWithNeighbours: cosine([text, ...neighbours].join(" ")),
      repeats: Math.log(MIN_CHANCE + (isRead ? chanceOfRepeat(model.judge([[query.text, text]])[0]!) : 0)),
      nearUnderHeadings: near(text, ...headings),
      nearWithNeighbours: near(text, ...headings, ...neighbours),
      nearInParagraph: near(text, ...headings, ...paragraph),
      shareInSection: shares.inSection,
      shareInPage: shares.inPage,
      isHeading: Number(index >= page.length),
      length: Math.log1p(termsOf(text).size),
      queryLength: Math.log1p(query.terms.length),
      searched: Math.log(Math.max(MIN_SEARCHED, query.searched)),
    };
  }

  cosineTo(text: string): number {
    return cosineOf(vectorsOf(this.model, [text])[0]!, this.vector);
  }

  /** For each word and each of the query's terms: 1 if the word has it, and else how near it is in meaning. */
  likenessesOf(words: readonly string[]): number[][] {
    const unknown = words.filter((word) => !this.likenesses.has(word));
    vectorsOfWords(this.model, unknown).forEach((vector, at) => {
      const terms = termsOf(unknown[at]!);
      const likenesses = this.query.terms.map(({ term }, i) => {
        if (terms.size === 0 || terms.has(term)) return Math.sign(terms.size);
        return Math.sqrt(Math.max(0, cosineOf(vector, this.wordVectors[i]!) - MIN_WORD_COSINE) / (1 - MIN_WORD_COSINE));
      });
      this.likenesses.set(unknown[at]!, likenesses);
    });
    return words.map((word) => this.likenesses.get(word)!);
  }

  private shareNear(words: readonly string[], byMeaning: boolean): number {
    const likenesses = byMeaning
      ? this.likenessesOf(words)
      : words.map(termsOf).map((own) => this.query.terms.map(({ term }) => Number(own.has(term))));
    const best = (term: number): number => likenesses.reduce((most, own) => Math.max(most, own[term]!), 0);
    return sumOf([...this.query.terms.entries()], ([at, { weight }]) => weight * best(at));
  }
}
