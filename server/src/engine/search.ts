import { compareText } from "../content";
import type { Statement } from "../detect/corpus";
import { occurrenceAt, type Place } from "../detect/places";
import { numbersOf } from "../detect/numbers";
import type { Position } from "../rules/finding";
import { identityOf } from "../prose";
import { breathe } from "../io/pace";
import type { Detector } from "./detector";
import { sentencesOf } from "./texts";
import type { SearchHit, SearchOptions } from "./types";

export const DEFAULT_LIMIT = 10;
/** The judge sees this many more than are asked for, since it ranks better than the cosine does. */
const SPARE_CANDIDATES = 8;
const MOST_QUERY_SENTENCES = 20;
/** Below this the judge's scores tell only that nothing matches, and the cosine says what is closest. */
const LEAST_TELLING_SCORE = 0.1;

type Rating = Pick<SearchHit, "score" | "label" | "cosine">;

function isBefore(a: Position, b: Position): boolean {
  return a.line < b.line || (a.line === b.line && a.character < b.character);
}

function isExcepted(place: Place, except: SearchOptions["except"]): boolean {
  if (place.page.text.file !== except?.file) return false;
  const { start, end } = occurrenceAt(place, 1).range;
  return isBefore(start, except.range.end) && isBefore(except.range.start, end);
}

export function compareRatings(a: Rating, b: Rating): number {
  return Math.max(b.score, LEAST_TELLING_SCORE) - Math.max(a.score, LEAST_TELLING_SCORE) || b.cosine - a.cosine;
}

async function rate(
  { corpus, candidates, runner: { model } }: Detector,
  query: string,
  count: number,
  signal?: AbortSignal,
): Promise<Map<Statement, Rating>> {
  const ratings = new Map<Statement, Rating>();
  const numbers = numbersOf(query);
  for (const { members, cosine } of model.understands(query) ? candidates.nearest(model.embed([query]), count) : []) {
    const statement = members.find((member) => member.numbers === numbers) ?? members[0];
    if (!statement) continue;
    const { label, probabilities } = model.judge([[query, statement.text]])[0]!;
    ratings.set(statement, { score: probabilities.same, label, cosine });
    await breathe();
    signal?.throwIfAborted();
  }
  const verbatim = corpus.find(identityOf(query));
  return verbatim ? ratings.set(verbatim, { score: 1, label: "same", cosine: 1 }) : ratings;
}

/** Each sentence of the text is looked up, and a hit is rated against the one that it matches best. */
export async function search(detector: Detector, text: string, options: SearchOptions): Promise<SearchHit[]> {
  const { limit = DEFAULT_LIMIT, except, signal } = options;
  signal?.throwIfAborted();
  const best = new Map<Statement, Rating>();
  for (const query of sentencesOf(text, "markdown").slice(0, MOST_QUERY_SENTENCES)) {
    for (const [statement, rating] of await rate(detector, query, limit + SPARE_CANDIDATES, signal)) {
      if (compareRatings(rating, best.get(statement) ?? rating) <= 0) best.set(statement, rating);
    }
  }
  return detector.corpus
    .placesOf(new Set(best.keys()))
    .filter((place) => !isExcepted(place, except))
    .map((place) => ({ place, rating: best.get(place.page.statements[place.index]!)! }))
    .sort((a, b) => compareRatings(a.rating, b.rating) || compareText(a.place.page.name, b.place.page.name))
    .slice(0, limit)
    .map(({ place, rating }) => ({ ...occurrenceAt(place, 1), ...rating }));
}
