// The second pass of a search: a glance at each candidate's words picks a shortlist, and that is read closely.
import { sumOf } from "../../collections";
import type { Corpus } from "../../index/corpus";
import { breathe } from "../../io/pace";
import type { SiameseModel, Side, Verdict } from "../../model/types";
import { chanceOfRepeat } from "../../model/verdict";
import { identityOf } from "../../prose";
import { headingOf } from "../../rules/sides";
import { english, quantitiesOf, termsOf, wordsOf } from "../../text";
import { cosineOf, vectorsOf, type Vector } from "../vectors";
import { candidatesFor, type Candidate, type Query, type Scan } from "./candidates";
import { Likeness } from "./likeness";

/** Numbers by name. After a change to any, fit the weights anew, as `bench/search/README.md` tells. */
export type Signals = Readonly<Record<string, number>>;

export interface Evidence {
  readonly signals: Signals;
  /** How the place answers to each of the query's terms. */
  readonly matches: readonly Signals[];
}

/** The first pass hands on this many for each place on the shortlist. */
const WIDENING = 4;
/** Rounded from a linear fit on the development queries. */
const GLANCE = { cosine: 9, underHeadings: 6, inParagraph: 5, inSection: 1, inPage: 2.65, isHeading: -3 };
const MIN_CHANCE = 1e-3;
/** The weights were fitted on no fewer. */
const MIN_SEARCHED = 50;

function wordPairsOf(text: string): string[] {
  const words = wordsOf(text.toLowerCase());
  return words.slice(1).map((word, at) => `${words[at]!} ${word}`);
}

/** What the verifier is told of a place. A page's first heading says more than its name. */
export function sideOf({ text, headings, before }: Candidate): Side {
  const titles = headings.length > 1 ? headings.slice(1) : headings;
  return { text, heading: headingOf(titles.toSpliced(1, titles.length - 2)), before };
}

/** Reads candidates against one query. */
export class Reading {
  readonly likeness: Likeness;
  /** What tells how much each term matters. */
  readonly traits: readonly Signals[];
  private readonly vector: Vector;
  private readonly identity: string;
  private readonly isUnderstood: boolean;

  constructor(
    private readonly model: SiameseModel,
    readonly query: Query,
  ) {
    const { text, terms } = query;
    [this.identity, this.isUnderstood] = [identityOf(text), model.understands(text)];
    this.vector = vectorsOf(model, [text])[0]!;
    this.likeness = new Likeness(model, terms);
    this.traits = terms.map(({ word, rarity, entries, pages }, at) => ({
      rarity: Math.log(rarity),
      isAbsent: Number(entries === 0),
      // A subject comes up again and again on its pages.
      clumping: Math.log((1 + entries) / (1 + pages)),
      cosineToQuery: cosineOf(this.likeness.vectors[at]!, this.vector),
      isPart: Number(termsOf(word).size > 1),
      hasCapital: Number(/\p{Lu}/u.test(text.startsWith(word) ? word.slice(1) : word)),
      position: at / terms.length,
      length: Math.log(word.length),
    }));
  }

  isCopy({ text }: Candidate): boolean {
    return identityOf(text) === this.identity;
  }

  /** A rough score, which encodes no sentence. */
  glanceAt(candidate: Candidate): number {
    const { text, paragraph, headings, around } = candidate;
    const [near, cosine] = [this.nearnessFor(text), around.cosine ?? this.cosineTo(text)];
    return (
      GLANCE.cosine * cosine +
      GLANCE.underHeadings * this.shareOf(near([text, ...headings])) +
      GLANCE.inParagraph * this.shareOf(near([text, ...headings, ...paragraph])) +
      GLANCE.inSection * this.shareOf(this.bitsOf(around.inSection)) +
      GLANCE.inPage * this.shareOf(this.bitsOf(around.inPage)) +
      (around.cosine === undefined ? GLANCE.isHeading : 0)
    );
  }

  /** The encoder is faster on many texts at once. */
  evidenceOf(candidates: readonly Candidate[]): Evidence[] {
    const views = candidates.map(({ text, headings, neighbours }) => [
      text,
      [...headings.slice(-2), text].join(": "),
      [text, ...neighbours].join(" "),
    ]);
    const vectors = vectorsOf(this.model, views.flat());
    const verdicts = this.model.judge(candidates.map(({ text }) => [this.query.text, text]));
    return candidates.map((one, at) => this.read(one, vectors.splice(0, views[at]!.length), verdicts[at]!));
  }

  cosineTo(text: string): number {
    return cosineOf(vectorsOf(this.model, [text])[0]!, this.vector);
  }

  /** The vectors are of its text, of that after its headings, and of that before its neighbours. */
  private read(candidate: Candidate, vectors: readonly Vector[], verdict: Verdict): Evidence {
    const { page, index, text, neighbours, paragraph, headings, around } = candidate;
    const { query, likeness } = this;
    const [isRead, near] = [this.reads(text), this.nearnessFor(text)];
    const [own, withNeighbours] = [near([text]), near([text, ...headings, ...neighbours])];
    const [inHeadings, underHeadings] = [near(headings), near([text, ...headings])];
    const inParagraph = near([text, ...headings, ...paragraph]);
    const [inSection, inPage] = [this.bitsOf(around.inSection), this.bitsOf(around.inPage)];
    const cosine = (view: number): number =>
      isRead ? cosineOf(vectors[view]!, this.vector) : this.shareOf(inParagraph);
    const [pairs, ownPairs] = [wordPairsOf(query.text), new Set(wordPairsOf(text))];
    const givesAmount = (): boolean => quantitiesOf(text).some(({ isLoose, dimension }) => !isLoose || dimension);
    const asked = (heading = ""): number => {
      const words = isRead ? likeness.ofWords(heading) : [];
      return sumOf(words, (list) => Math.max(0, ...list)) / (words.length || 1);
    };

    const signals = {
      cosineUnderHeadings: cosine(1),
      cosineWithNeighbours: cosine(2),
      repeats: Math.log(MIN_CHANCE + (isRead ? chanceOfRepeat(verdict) : 0)),
      wordPairs: pairs.filter((pair) => ownPairs.has(pair)).length / (pairs.length || 1),
      // A heading with words that the query lacks is about something narrower.
      titleAsked: asked(headings[0]),
      headingAsked: asked(headings.slice(1).at(-1)),
      givesAmount: Number(english.asksAmount.test(query.text) && givesAmount()),
      isHeading: Number(index >= page.length),
      length: Math.log1p(termsOf(text).size),
      queryLength: Math.log1p(query.terms.length),
      // A likeness by chance is rarer among few.
      searched: Math.log(Math.max(MIN_SEARCHED, query.searched)),
    };
    const matches = likeness.vectors.map((term, at) => {
      const termCosine = (view: number): number => (isRead ? cosineOf(vectors[view]!, term) : inParagraph[at]! / 2);
      return {
        inText: own[at]!,
        inHeadings: inHeadings[at]!,
        underHeadings: underHeadings[at]!,
        withNeighbours: withNeighbours[at]!,
        inParagraph: inParagraph[at]!,
        inSection: Math.max(inSection[at]!, withNeighbours[at]!),
        inPage: Math.max(inPage[at]!, withNeighbours[at]!),
        cosineToText: termCosine(0),
        cosineUnderHeadings: termCosine(1),
        cosineWithNeighbours: termCosine(2),
      };
    });
    return { signals, matches };
  }

  /** To the model, all text in another language looks alike, so there only the words count. */
  private reads(text: string): boolean {
    return this.isUnderstood || this.model.understands(text);
  }

  private nearnessFor(text: string): (texts: readonly string[]) => number[] {
    const { likeness, query } = this;
    const exactly = (other: string): number[] => {
      const own = termsOf(other);
      return query.terms.map(({ term }) => Number(own.has(term)));
    };
    const isRead = this.reads(text);
    return (texts) => likeness.best(texts.map((other) => (isRead ? likeness.ofText(other) : exactly(other))));
  }

  private bitsOf(mask: number): number[] {
    return this.query.terms.map((_, bit) => (mask >> bit) & 1);
  }

  private shareOf(likenesses: readonly number[]): number {
    return this.query.terms.reduce((sum, { weight }, at) => sum + weight * likenesses[at]!, 0);
  }
}

/** The `scan.count` places that are worth reading closely. */
export async function shortlistFor(
  corpus: Corpus,
  text: string,
  scan: Scan,
): Promise<{ reading: Reading; candidates: Candidate[] }> {
  const { query, candidates } = await candidatesFor(corpus, text, { ...scan, count: WIDENING * scan.count });
  const [reading, scores] = [new Reading(corpus.model, query), new Map<Candidate, number>()];
  await breathe(scan.signal);
  // One batch for the encoder, rather than one for each text.
  reading.likeness.ofWords(
    candidates.flatMap(({ text, paragraph, headings }) => [text, ...paragraph, ...headings]).join(" "),
  );
  for (const candidate of candidates) {
    await breathe(scan.signal);
    scores.set(candidate, reading.isCopy(candidate) ? Number.MAX_VALUE : reading.glanceAt(candidate));
  }
  return { reading, candidates: candidates.sort((a, b) => scores.get(b)! - scores.get(a)!).slice(0, scan.count) };
}
