// Search by meaning and words: candidates → shortlist → relevance → one hit a paragraph → the verifier on the best.
import type { Corpus } from "../../index/corpus";
import { comparePlaces, type Place } from "../../index/places";
import { breathe } from "../../io/pace";
import { identityOf, sentencesOf } from "../../prose";
import type { Span } from "../../prose/types";
import { GATE_CHANCE } from "../../rules/link";
import { rulingOn, type Grounds, type Ruling } from "../../rules/ruling";
import { chanceOf } from "../../rules/verdict";
import { tokensOf } from "../../text";
import type { SearchHit, SearchOptions } from "../types";
import type { Candidate, Scan } from "./candidates";
import { leavingOut, passageAt, sourceAt } from "./hits";
import { SAME_TERM } from "./likeness";
import { type Reading, shortlistFor, sideOf } from "./reading";
import { eitherOf, ratingOf, relevanceOf, type Rating } from "./relevance";

export const DEFAULT_LIMIT = 10;
export const MIN_SHORTLIST = 20;
/** The verifier reads at least this many, so that a low limit does not change the first hits. */
const MIN_VERIFIED = 10;
const MAX_QUERY_SENTENCES = 20;

interface Found extends Candidate {
  /** The index of the query's sentence that found it. */
  readonly offset: number;
  readonly reading: Reading;
  readonly rating: Rating;
  readonly relevance: number;
}

function byRelevance(a: Found, b: Found): number {
  return b.relevance - a.relevance || comparePlaces(a, b);
}

async function find(corpus: Corpus, text: string, offset: number, scan: Scan): Promise<Found[]> {
  const { reading, candidates } = await shortlistFor(corpus, text, scan);
  const found: Found[] = [];
  while (candidates.length > 0) {
    await breathe(scan.signal);
    const batch = candidates.splice(0, MIN_SHORTLIST);
    reading.evidenceOf(batch).forEach((evidence, at) => {
      const rating = ratingOf(batch[at]!, evidence, reading);
      found.push({ ...batch[at]!, offset, reading, rating, relevance: relevanceOf(rating) });
    });
  }
  return found;
}

/** The best of each paragraph, and of each set of copies. */
function distinct(found: readonly Found[], count: number): Found[] {
  const [kept, identities] = [[] as Found[], new Set<string>()];
  for (const one of found.toSorted(byRelevance)) {
    if (kept.length === count) break;
    const { page, index, text } = one;
    const identity = index < page.length ? identityOf(text) : `${page.id} ${index}`;
    if (identities.has(identity) || kept.some((other) => other.page === page && page.inOneBlock(other.index, index)))
      continue;
    identities.add(identity);
    kept.push(one);
  }
  return kept;
}

/** Whoever asks whether a sentence has been said wants every place that says it. */
function placesOf(found: Found, ruling: Ruling, { pages, statements }: Corpus, scan: Scan, limit: number): Place[] {
  if (ruling.label !== "same" || found.index >= found.page.length) return [found];
  const places: Place[] = [];
  for (const place of pages.placesOf(statements.withIdentity(identityOf(found.text)))) {
    if (places.length < limit && !scan.leftOutOf(place.page).has(place.index)) places.push(place);
  }
  return places.length > 0 ? places : [found];
}

function matchesIn(text: string, reading: Reading): Span[] {
  const matches = (token: string): boolean => Math.max(...reading.likeness.ofText(token)) >= SAME_TERM;
  return tokensOf(text).flatMap(({ text, start, end }) => (matches(text) ? { start, end } : []));
}

/** Each sentence of the text is looked up, and a hit is rated against the one that it matches best. */
export async function search(
  corpus: Corpus,
  grounds: Grounds,
  text: string,
  options: SearchOptions,
): Promise<SearchHit[]> {
  const { limit = DEFAULT_LIMIT, signal } = options;
  signal?.throwIfAborted();
  const queries = sentencesOf(text, "markdown").slice(0, MAX_QUERY_SENTENCES);
  const scan = {
    count: Math.max(MIN_SHORTLIST, 2 * limit),
    leftOutOf: leavingOut(options.except),
    signal,
  };
  const found: Found[] = [];
  for (const [offset, query] of queries.entries()) found.push(...(await find(corpus, query, offset, scan)));

  const judged: (Found & { ruling: Ruling })[] = [];
  for (const one of distinct(found, Math.max(limit, MIN_VERIFIED))) {
    await breathe(signal);
    const query = queries[one.offset]!;
    const ruling = rulingOn(corpus.model, [query, one.text], { ...grounds, minChance: GATE_CHANCE });
    const asAnswer = relevanceOf(one.rating, corpus.model.answers(query, sideOf(one)));
    // What repeats the text is relevant, whatever else speaks against it.
    const relevance = eitherOf(asAnswer, chanceOf("overlap", ruling.probabilities));
    for (const { page, index } of placesOf(one, ruling, corpus, scan, limit))
      judged.push({ ...one, page, index, relevance, ruling });
  }

  const hits: SearchHit[] = [];
  for (const one of judged.sort(byRelevance).slice(0, limit)) {
    await breathe(signal);
    const [{ relevance, ruling, reading, text }, source] = [one, sourceAt(one)];
    const passage = queries.length === 1 ? source.range : passageAt(one, one.offset, queries.length);
    const [cosine, matches] = [reading.cosineTo(text), matchesIn(source.sentences[0]!.text, reading)];
    hits.push({
      ...source,
      relevance,
      cosine,
      score: ruling.probabilities.same,
      label: ruling.label,
      isCopy: ruling.basis === "copy",
      matches,
      passage,
    });
  }
  return hits;
}
