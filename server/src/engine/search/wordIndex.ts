// The terms of each page as numbers. Nothing is built until someone searches, and an edit costs only its own page.
import type { Page } from "../../index/page";
import { titleOf } from "../../rules/subject";
import { termsOf, wordsOf } from "../../text";

/** A page's entries are its sentences, then its headings, and last its name. Entry n has the terms up to `ends[n]`. */
interface PageTerms {
  readonly terms: Int32Array;
  readonly ends: Int32Array;
}

/** For each entry, its number of terms, and a bit for each of the query's terms that it has. */
export interface PageMatches {
  readonly lengths: Uint16Array;
  readonly masks: Int32Array;
}

export function entryText(page: Page, entry: number): string {
  if (entry < page.length) return page.textAt(entry);
  return page.headings[entry - page.length]?.title ?? titleOf(page).replace(/[-_]+/g, " ");
}

export class WordIndex {
  private readonly ids = new Map<string, number>();
  private readonly idsOfWord = new Map<string, readonly number[]>();
  private readonly pages = new WeakMap<Page, PageTerms>();

  idOf(term: string): number {
    if (!this.ids.has(term)) this.ids.set(term, this.ids.size);
    return this.ids.get(term)!;
  }

  /** `bits` has a bit at the id of each of the query's terms. The page must be in the index. */
  matchesIn(page: Page, bits: Int32Array): PageMatches {
    if (!this.pages.has(page)) this.pages.set(page, this.read(page));
    const { terms, ends } = this.pages.get(page)!;
    const [lengths, masks] = [new Uint16Array(ends.length), new Int32Array(ends.length)];
    for (let entry = 0, at = 0; entry < ends.length; entry++) {
      lengths[entry] = ends[entry]! - at;
      for (; at < ends[entry]!; at++) if (terms[at]! < bits.length) masks[entry]! |= bits[terms[at]!]!;
    }
    return { lengths, masks };
  }

  private read(page: Page): PageTerms {
    const terms: number[] = [];
    const ends = Int32Array.from({ length: page.length + page.headings.length + 1 }, (_, entry) => {
      for (const word of wordsOf(entryText(page, entry))) for (const id of this.idsOf(word)) terms.push(id);
      return terms.length;
    });
    return { terms: Int32Array.from(terms), ends };
  }

  private idsOf(word: string): readonly number[] {
    let ids = this.idsOfWord.get(word);
    if (!ids) this.idsOfWord.set(word, (ids = [...termsOf(word)].map((term) => this.idOf(term))));
    return ids;
  }
}
