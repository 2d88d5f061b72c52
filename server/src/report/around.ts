// The selection for a few pages, from no more drafts than bear on theirs.
import type { Corpus } from "../index/corpus";
import type { Page } from "../index/page";
import type { Editions } from "../passages/editions";
import type { Draft } from "../rules/rule";
import { Batches } from "./batches";
import type { Selected } from "./select";
import type { Wanted } from "./wanted";

/** By cluster: at least those with a draft in the pages, and those with a stored draft that has a spot. */
export type DraftsAround = (pages: readonly Page[]) => readonly (readonly Draft[])[];

function hasPlaceIn(pages: Iterable<Page>): (draft: Draft) => boolean {
  const ids = Array.from(pages, ({ id }) => id);
  const isAmong = new Uint8Array(1 + ids.reduce((most, id) => Math.max(most, id), 0));
  for (const id of ids) isAmong[id] = 1;
  return ({ occurrences }) => occurrences.some(({ page }) => page < isAmong.length && isAmong[page]);
}

/**
 * A repetition gives way only to drafts that hold all its places, and to its like in another edition, which is in the
 * same cluster. Drafts with spots are joined across pages, but are few.
 */
function bearingOn(pages: readonly Page[], around: DraftsAround, corpus: Corpus, editions: Editions): Draft[] {
  const isOwn = hasPlaceIn(pages);
  const own = around(pages);
  const alike = editions.isEmpty ? [] : own.flatMap((drafts) => (drafts.some(isOwn) ? drafts : []));
  const near = new Set([...pages, ...alike.map(({ occurrences }) => corpus.pages.byId[occurrences[0]!.page]!)]);
  const [isNear, all] = [hasPlaceIn(near), near.size > pages.length ? around([...near]) : own];
  return all.flatMap((drafts) => drafts.filter((draft) => draft.occurrences[0]!.spot ?? isNear(draft)));
}

/** It is right for the drafts that `bearsOn` picks. Whether one folds rests on all those of its batch. */
export function selectAround(
  wanted: Wanted,
  around: DraftsAround,
  select: (drafts: readonly Draft[]) => Selected,
  corpus: Corpus,
  editions: Editions,
): Selected {
  const { pages } = wanted;
  const [selected, batches] = [select(bearingOn([...pages], around, corpus, editions)), new Batches(corpus)];
  const own = new Set(
    selected.drafts.filter((draft) => wanted.concerns(draft)).flatMap((draft) => batches.of(draft) ?? []),
  );
  const generated = [...own].flatMap((batch) => [...batch.pages]);
  return own.size === 0
    ? selected
    : select(bearingOn([...new Set([...pages, ...generated])], around, corpus, editions));
}

/** Tells the selected drafts that are wanted, and those that stand for generated pages in which one folded. */
export function bearsOn(wanted: Wanted, selected: readonly Draft[], corpus: Corpus): (draft: Draft) => boolean {
  const folded = selected.filter((draft) => draft.quietReason === "generated" && wanted.concerns(draft));
  const all = new Batches(corpus);
  const batches = new Set(folded.map((draft) => all.of(draft)));
  return (draft) => wanted.concerns(draft) || (draft.generated !== undefined && batches.has(all.of(draft)));
}
