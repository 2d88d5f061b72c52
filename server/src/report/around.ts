// The selection for a few pages, from no more drafts than bear on theirs.
import type { Corpus } from "../index/corpus";
import type { Page } from "../index/page";
import type { Editions } from "../passages/editions";
import type { Draft } from "../rules/rule";
import { Batches } from "./batches";
import type { Selected } from "./select";

type ByCluster = readonly (readonly Draft[])[];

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
function bearingOn(pages: readonly Page[], all: ByCluster, { pages: { byId } }: Corpus, editions: Editions): Draft[] {
  const isOwn = hasPlaceIn(pages);
  const alike = editions.isEmpty ? [] : all.filter((drafts) => drafts.some(isOwn)).flat();
  const isNear = hasPlaceIn(pages.concat(alike.map(({ occurrences }) => byId[occurrences[0]!.page]!)));
  const near: Draft[] = [];
  for (const drafts of all)
    for (const draft of drafts) if (draft.occurrences[0]!.spot || isNear(draft)) near.push(draft);
  return near;
}

/** It is right for the drafts that `concernsAnyOf` picks. Whether one folds rests on all those of its batch. */
export function selectAround(
  pages: ReadonlySet<Page>,
  all: ByCluster,
  select: (drafts: readonly Draft[]) => Selected,
  corpus: Corpus,
  editions: Editions,
): Selected {
  const [selected, batches] = [select(bearingOn([...pages], all, corpus, editions)), new Batches(corpus)];
  const own = new Set(selected.drafts.filter(hasPlaceIn(pages)).flatMap((draft) => batches.of(draft) ?? []));
  const generated = [...own].flatMap((batch) => [...batch.pages]);
  return own.size === 0 ? selected : select(bearingOn([...pages, ...generated], all, corpus, editions));
}

/** Tells the selected drafts with a place in the pages, and those that stand for generated pages in which one folded. */
export function concernsAnyOf(
  pages: ReadonlySet<Page>,
  selected: readonly Draft[],
  corpus: Corpus,
): (draft: Draft) => boolean {
  const hasPlace = hasPlaceIn(pages);
  const folded = selected.filter((draft) => draft.quietReason === "generated" && hasPlace(draft));
  const all = new Batches(corpus);
  const batches = new Set(folded.map((draft) => all.of(draft)));
  return (draft) => hasPlace(draft) || (draft.generated !== undefined && batches.has(all.of(draft)));
}
