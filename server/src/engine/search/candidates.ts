// The first pass of a search: every sentence and heading gets a cheap score by meaning and words, and the best go on.
import { NEARBY, type Corpus } from "../../index/corpus";
import type { Page } from "../../index/page";
import { comparePlaces, type Place } from "../../index/places";
import { breathe } from "../../io/pace";
import { identityOf } from "../../prose";
import { english, termsOf, wordsOf } from "../../text";
import { entryText, WordIndex, type PageMatches } from "./wordIndex";

export interface Term {
  readonly term: string;
  /** The word that it comes from. */
  readonly word: string;
  /** BM25's inverse frequency. */
  readonly rarity: number;
  /** Its share of the rarity of all the query's terms. */
  readonly weight: number;
  /** How many sentences and headings have it, and how many pages. */
  readonly entries: number;
  readonly pages: number;
}

export interface Query {
  readonly text: string;
  /** How many sentences and headings were searched. */
  readonly searched: number;
  readonly terms: readonly Term[];
}

/** A sentence, or with an index past the page's last sentence a heading. It holds its texts, since its page may go. */
export interface Candidate extends Place {
  readonly text: string;
  /** The sentences beside it, or a heading's first. */
  readonly neighbours: readonly string[];
  /** The sentence before it in its paragraph, or "". */
  readonly before: string;
  /** The sentences of its paragraph, as far as they are near. */
  readonly paragraph: readonly string[];
  /** The page's name and the headings above it, the outermost first. */
  readonly headings: readonly string[];
  readonly around: Around;
}

/** What the first pass knows of an entry. */
export interface Around {
  /** By the index, which has no vectors of headings. */
  readonly cosine: number | undefined;
  /** A bit for each of the query's terms that stands in its section, or in a heading above. */
  readonly inSection: number;
  readonly inPage: number;
}

export interface Scan {
  readonly count: number;
  /** The entries of a page that are neither found nor count as context. */
  readonly leftOutOf: (page: Page) => ReadonlySet<number>;
  readonly signal?: AbortSignal;
}

interface Entry extends Place {
  /** Equal for copies, of which only the best goes on. */
  readonly key: number | string;
  readonly around: Around;
}

/** A mask has no more bits. */
const MOST_TERMS = 31;
const [K1, B] = [1.2, 0.75];
/** What the shares count beside the cosine, by a fit on the development queries. */
const [CONTEXT_WEIGHT, WIDER_WEIGHT] = [0.7, 0.25];

const indexes = new WeakMap<Corpus, WordIndex>();

/** Keeps the `count` best by one score. */
class Best {
  floor = 0;
  private entries: (readonly [score: number, entry: Entry])[] = [];

  constructor(private readonly count: number) {}

  offer(score: number, entry: Entry): void {
    if (score > 0 && score >= this.floor && this.entries.push([score, entry]) > 4 * this.count) this.take();
  }

  take(): Entry[] {
    const seen = new Set<Entry["key"]>();
    this.entries = this.entries
      .sort((a, b) => b[0] - a[0] || comparePlaces(a[1], b[1]))
      .filter(([, { key }]) => !seen.has(key) && seen.add(key))
      .slice(0, this.count);
    this.floor = this.entries[this.count - 1]?.[0] ?? 0;
    return this.entries.map(([, entry]) => entry);
  }
}

/** Also after a pause, in which an update may have replaced it. */
function isCurrent({ pages }: Corpus, page: Page): boolean {
  return pages.byId[page.id] === page;
}

async function matchWords(
  corpus: Corpus,
  text: string,
  signal: AbortSignal | undefined,
): Promise<{ query: Query; matches: Map<Page, PageMatches>; meanLength: number }> {
  if (!indexes.has(corpus)) indexes.set(corpus, new WordIndex());
  const index = indexes.get(corpus)!;
  // The answer to "How long…" is an amount, and need not say "long".
  const words = wordsOf(text.replace(english.asksAmount, ""));
  const wordOf = new Map(words.flatMap((word) => [...termsOf(word)].map((term) => [term, word] as const)));
  const terms = [...wordOf.keys()].slice(0, MOST_TERMS);
  const ids = terms.map((term) => index.idOf(term));
  const bits = new Int32Array(Math.max(0, ...ids) + 1);
  ids.forEach((id, bit) => (bits[id] = 1 << bit));

  const [matches, counts, pageCounts] = [new Map<Page, PageMatches>(), terms.map(() => 0), terms.map(() => 0)];
  let [entries, length] = [0, 0];
  for (const page of [...corpus.pages.byFile.values()]) {
    await breathe(signal);
    if (!isCurrent(corpus, page)) continue;
    const { masks, lengths } = matches.set(page, index.matchesIn(page, bits)).get(page)!;
    const before = counts.slice();
    entries += masks.length;
    masks.forEach((mask, entry) => {
      length += lengths[entry]!;
      for (let bit = 0; mask >> bit; bit++) counts[bit]! += (mask >> bit) & 1;
    });
    counts.forEach((count, bit) => (pageCounts[bit]! += Number(count > before[bit]!)));
  }
  const rarities = counts.map((count) => Math.log(1 + (entries - count + 0.5) / (count + 0.5)));
  const total = rarities.reduce((sum, rarity) => sum + rarity, 0);
  const weighted = terms.map((term, bit): Term => {
    const [word, rarity] = [wordOf.get(term)!, rarities[bit]!];
    return { term, word, rarity, weight: rarity / total, entries: counts[bit]!, pages: pageCounts[bit]! };
  });
  return { query: { text, searched: entries, terms: weighted }, matches, meanLength: length / entries || 1 };
}

function neighboursOf(page: Page, entry: number): number[] {
  if (entry < page.length) return [entry - 1, entry + 1].filter((other) => page.inOneRun(entry, other));
  const first = page.firstSentenceOf(entry - page.length);
  return page.sectionAt(first) === entry - page.length ? [first] : [];
}

function paragraphOf(page: Page, entry: number): number[] {
  return Array.from({ length: 2 * NEARBY + 1 }, (_, at) => entry - NEARBY + at).filter((other) =>
    page.inOneBlock(entry, other),
  );
}

/** The entries of the page's name and of the headings above, the outermost first. */
function headingsAbove(page: Page, entry: number): number[] {
  const above: number[] = [];
  let section = entry < page.length ? page.sectionAt(entry) : page.headings[entry - page.length]!.parent;
  for (; section >= 0; section = page.headings[section]!.parent) above.unshift(page.length + section);
  return [page.length + page.headings.length, ...above];
}

/** The terms in each entry's paragraph, and by a section's index plus 1, those in it and in its headings. */
function unionsIn(page: Page, masks: Int32Array): { paragraphs: Int32Array; sections: Int32Array; above: Int32Array } {
  const paragraphs = masks.slice();
  const [sections, above] = [new Int32Array(page.headings.length + 1), new Int32Array(page.headings.length + 1)];
  for (let at = 1; at < page.length; at++) if (page.inOneBlock(at - 1, at)) paragraphs[at]! |= paragraphs[at - 1]!;
  for (let at = page.length - 1; at >= 0; at--) {
    if (page.inOneBlock(at + 1, at)) paragraphs[at] = paragraphs[at + 1]!;
    sections[page.sectionAt(at) + 1]! |= masks[at]!;
  }
  above[0] = masks.at(-1)!;
  page.headings.forEach(({ parent }, at) => (above[at + 1] = above[parent + 1]! | masks[page.length + at]!));
  return { paragraphs, sections, above };
}

/** The places that are worth a closer look: the best by meaning and words together, and by words alone. */
export async function candidatesFor(
  corpus: Corpus,
  text: string,
  { count, leftOutOf, signal }: Scan,
): Promise<{ query: Query; candidates: Candidate[] }> {
  const { query, matches, meanLength } = await matchWords(corpus, text, signal);
  const cosineTo = corpus.nodes.cosinesTo(corpus.model.embed([text]));
  const copy = corpus.statements.withIdentity(identityOf(text));
  const known = new Map<number, number>();
  const shareOf = (mask: number): number => {
    if (!known.has(mask))
      known.set(
        mask,
        query.terms.reduce((sum, { weight }, bit) => sum + weight * ((mask >> bit) & 1), 0),
      );
    return known.get(mask)!;
  };

  const [byBoth, byWords] = [new Best(count), new Best(Math.ceil(count / 2))];
  for (const [page, { masks, lengths }] of matches) {
    await breathe(signal);
    if (!isCurrent(corpus, page)) continue;
    const leftOut = leftOutOf(page);
    for (const entry of leftOut) masks[entry] = 0;
    const { paragraphs, sections, above } = unionsIn(page, masks);
    const inPage = masks.reduce((all, mask) => all | mask, 0);
    const pageShare = shareOf(inPage);

    for (let index = 0; index < masks.length - 1; index++) {
      if (leftOut.has(index)) continue;
      const isSentence = index < page.length;
      const section = 1 + (isSentence ? page.sectionAt(index) : index - page.length);
      const statement = isSentence ? page.statementAt(index) : 0;
      const bm25 = (shareOf(masks[index]!) * (K1 + 1)) / (1 + K1 * (1 - B + (B * lengths[index]!) / meanLength));
      const [inContext, inSection] = [
        shareOf(paragraphs[index]! | above[section]!),
        sections[section]! | above[section]!,
      ];
      const shares = CONTEXT_WEIGHT * inContext + WIDER_WEIGHT * (shareOf(inSection) + pageShare);
      const both = statement && statement === copy ? Infinity : cosineTo(statement) + shares;
      const words = bm25 && bm25 + inContext;
      if (both < byBoth.floor && words < byWords.floor) continue;
      const around = { cosine: isSentence ? cosineTo(statement) : undefined, inSection, inPage };
      const entry = { page, index, around, key: statement || `${page.id} ${index}` };
      byBoth.offer(both, entry);
      byWords.offer(words, entry);
    }
  }

  const entries = [...new Set([...byBoth.take(), ...byWords.take()])].filter(({ page }) => isCurrent(corpus, page));
  const candidates = entries.map(({ page, index, around }): Candidate => {
    const leftOut = leftOutOf(page);
    const [neighbours, paragraph, headings] = [neighboursOf, paragraphOf, headingsAbove].map((entriesOf) =>
      entriesOf(page, index).flatMap((other) => (leftOut.has(other) ? [] : entryText(page, other))),
    ) as [string[], string[], string[]];
    const before = page.inOneBlock(index - 1, index) && !leftOut.has(index - 1) ? page.textAt(index - 1) : "";
    return { page, index, text: entryText(page, index), neighbours, before, paragraph, headings, around };
  });
  return { query, candidates };
}
