// What compares findings with each other. It runs afresh after every change, and so reads no more than the drafts.
import { groupBy } from "../collections";
import { compareText } from "../content";
import type { Corpus } from "../index/corpus";
import type { Pages } from "../index/pages";
import type { Editions } from "../passages/editions";
import { KINDS, RULES } from "../rules";
import { quietInsideDrift } from "../rules/covered";
import type { Kind, Severity } from "../rules/finding";
import type { Draft } from "../rules/rule";
import { spotKey } from "../rules/spots";
import { mainDocsFirst, shownOnce } from "./editions";
import { folded } from "./generated";
import { ranked, type PageOf } from "./rank";

export interface Selected {
  /** In no set order. */
  readonly drafts: readonly Draft[];
  readonly rank: (drafts: readonly Draft[]) => Draft[];
}

function byPlace(pages: Pages): (a: Draft, b: Draft) => number {
  return (a, b) => {
    for (let at = 0; at < Math.min(a.occurrences.length, b.occurrences.length); at++) {
      const [one, other] = [a.occurrences[at]!, b.occurrences[at]!];
      const order =
        one.page === other.page
          ? spotKey(one) - spotKey(other) || one.index - other.index || one.length - other.length
          : pages.compare(one.page, other.page);
      if (order !== 0) return order;
    }
    return compareText(a.id, b.id) || a.words - b.words;
  };
}

/** To sort each page's drafts apart spares comparing the pages' names. */
function inOrderOfPlace(drafts: readonly Draft[], pages: Pages): Draft[] {
  const [byPage, order] = [groupBy(drafts, ({ occurrences }) => occurrences[0]!.page), byPlace(pages)];
  return [...byPage.keys()].sort((a, b) => pages.compare(a, b)).flatMap((id) => byPage.get(id)!.sort(order));
}

export function select(
  all: Iterable<Draft>,
  corpus: Corpus,
  severity: Readonly<Record<Kind, Severity>>,
  editions: Editions,
): Selected {
  const pages = corpus.pages.byId.slice();
  const pageOf: PageOf = (id) => pages[id]!;
  const byKind = groupBy(all, ({ kind }) => kind);
  let merged: Draft[] = [];
  // A kind that is off must not stand for another.
  for (const kind of KINDS.filter((one) => severity[one] !== "off")) {
    const [own = [], { merge }] = [byKind.get(kind), RULES[kind]];
    merged = merged.concat(merge ? merge(inOrderOfPlace(own, corpus.pages), merged, pageOf) : own);
  }
  const drafts = shownOnce(quietInsideDrift(merged), editions, pageOf);
  const groupOf = mainDocsFirst(editions, pageOf);
  return { drafts: folded(drafts, corpus), rank: (some) => ranked(some, groupOf) };
}
