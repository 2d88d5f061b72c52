import type { Corpus } from "../index/corpus";
import type { Position } from "../index/document";
import { comparePlaces, type Place } from "../index/places";
import { breathe } from "../io/pace";
import { identityOf, sentencesOf } from "../prose";
import { sourceOf } from "../report/present";
import { verdictOn } from "../rules/verdict";
import { numbersOf } from "../text";
import type { SearchHit, SearchOptions } from "./types";

export const DEFAULT_LIMIT = 10;
/** The model judges this many more than are asked for, since it ranks better than the cosine does. */
const SPARE_CANDIDATES = 8;
const MAX_QUERY_SENTENCES = 20;
/** Below this the scores tell only that nothing matches, and the cosine says what is closest. */
const MIN_TELLING_SCORE = 0.1;

type Rating = Pick<SearchHit, "score" | "label" | "cosine">;

function isBefore(a: Position, b: Position): boolean {
  return a.line < b.line || (a.line === b.line && a.character < b.character);
}

function isExcepted(place: Place, except: SearchOptions["except"]): boolean {
  if (place.page.facts.file !== except?.file) return false;
  const { start, end } = sourceOf(place.page.document(), place.index, 1).range;
  return isBefore(start, except.range.end) && isBefore(except.range.start, end);
}

export function compareRatings(a: Rating, b: Rating): number {
  return Math.max(b.score, MIN_TELLING_SCORE) - Math.max(a.score, MIN_TELLING_SCORE) || b.cosine - a.cosine;
}

/** By identity, since an update may run meanwhile. */
async function rate(corpus: Corpus, query: string, count: number, signal?: AbortSignal): Promise<Map<string, Rating>> {
  const { model, nodes, statements } = corpus;
  const numbers = numbersOf(query);
  const near = (corpus.isComparable(query) ? nodes.nearest(model.embed([query]), count) : []).map(
    ({ members, cosine }) => {
      const texts = members.map((member) => statements.textFor(member));
      return { text: texts.find((text) => numbersOf(text) === numbers) ?? texts[0], cosine };
    },
  );
  const ratings = new Map<string, Rating>();
  for (const { text, cosine } of near) {
    if (!text) continue;
    const { label, probabilities } = verdictOn(model, [query, text]);
    ratings.set(identityOf(text), { score: probabilities.same, label, cosine });
    await breathe(signal);
  }
  return ratings.set(identityOf(query), { score: 1, label: "same", cosine: 1 });
}

/** Each sentence of the text is looked up, and a hit is rated against the one that it matches best. */
export async function search(corpus: Corpus, text: string, options: SearchOptions): Promise<SearchHit[]> {
  const { limit = DEFAULT_LIMIT, except, signal } = options;
  signal?.throwIfAborted();
  const best = new Map<string, Rating>();
  for (const query of sentencesOf(text, "markdown").slice(0, MAX_QUERY_SENTENCES)) {
    for (const [identity, rating] of await rate(corpus, query, limit + SPARE_CANDIDATES, signal)) {
      if (compareRatings(rating, best.get(identity) ?? rating) <= 0) best.set(identity, rating);
    }
  }
  return [...best]
    .flatMap(([identity, rating]) =>
      corpus.pages.placesOf(corpus.statements.withIdentity(identity)).map((place) => ({ place, rating })),
    )
    .filter(({ place }) => !isExcepted(place, except))
    .sort((a, b) => compareRatings(a.rating, b.rating) || comparePlaces(a.place, b.place))
    .slice(0, limit)
    .map(({ place: { page, index }, rating }) => {
      const indexes = { start: index, end: index + 1 };
      return { file: page.facts.file, indexes, ...sourceOf(page.document(), index, 1), ...rating };
    });
}
