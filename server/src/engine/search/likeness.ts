// How near the words of a text come to each term of a query.
import type { SiameseModel } from "../../model/types";
import { termsOf, wordsOf } from "../../text";
import { cosineOf, vectorsOfWords, type Vector } from "../vectors";
import type { Term } from "./candidates";

/** From this likeness on, a word stands for a term. */
export const SAME_TERM = 0.8;
/** Words whose cosine is below this have nothing to do with each other. */
const MIN_WORD_COSINE = 0.3;

/** Each list has a number for each term: 1 where it stands, and else how near in meaning the nearest word is. */
export class Likeness {
  readonly vectors: readonly Vector[];
  private readonly words = new Map<string, readonly number[] | undefined>();
  private readonly texts = new Map<string, readonly number[]>();

  constructor(
    private readonly model: SiameseModel,
    private readonly terms: readonly Term[],
  ) {
    this.vectors = vectorsOfWords(
      model,
      terms.map(({ word }) => word),
    );
  }

  /** A list for each word that carries meaning. */
  ofWords(text: string): (readonly number[])[] {
    const words = wordsOf(text);
    const unknown = [...new Set(words)].filter((word) => !this.words.has(word));
    vectorsOfWords(this.model, unknown).forEach((vector, at) => {
      const own = termsOf(unknown[at]!);
      const near = (other: Vector): number =>
        Math.sqrt(Math.max(0, cosineOf(vector, other) - MIN_WORD_COSINE) / (1 - MIN_WORD_COSINE));
      const likenesses = (): number[] => this.terms.map(({ term }, i) => (own.has(term) ? 1 : near(this.vectors[i]!)));
      this.words.set(unknown[at]!, own.size > 0 ? likenesses() : undefined);
    });
    return words.map((word) => this.words.get(word)).filter((list) => list !== undefined);
  }

  ofText(text: string): readonly number[] {
    if (!this.texts.has(text)) this.texts.set(text, this.best(this.ofWords(text)));
    return this.texts.get(text)!;
  }

  best(lists: readonly (readonly number[])[]): number[] {
    return this.terms.map((_, at) => lists.reduce((most, list) => Math.max(most, list[at]!), 0));
  }
}
