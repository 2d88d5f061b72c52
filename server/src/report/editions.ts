import { groupBy } from "../collections";
import { compareText } from "../content";
import type { Editions } from "../passages/editions";
import type { Draft } from "../rules/rule";
import type { PageOf } from "./rank";

/** What several versions or translations have is shown once, for the main docs if they have it. A snapshot shows nothing. */
export function shownOnce(drafts: readonly Draft[], editions: Editions, pageOf: PageOf): readonly Draft[] {
  if (editions.isEmpty) return drafts;
  const nameOf = ({ occurrences }: Draft): string => pageOf(occurrences[0]!.page).name;
  const contentOf = ({ kind, occurrences }: Draft): string => {
    const wordings = occurrences.map(({ page, index, length }) =>
      Array.from({ length }, (_, at) => pageOf(page).statementAt(index + at)).join(),
    );
    return [kind, ...new Set(wordings.sort())].join(" ");
  };
  const hidden = new Set(drafts.filter((draft) => editions.isSnapshot(nameOf(draft))));
  const live = drafts.filter((draft) => !hidden.has(draft) && draft.kind !== "stale");
  for (const alike of groupBy(live, contentOf).values()) {
    const zones = alike.map((draft) => editions.zoneOf(nameOf(draft)));
    const shown = zones.includes("") ? "" : zones.toSorted(compareText).at(-1);
    for (const [at, draft] of alike.entries()) if (zones[at] !== shown) hidden.add(draft);
  }
  return drafts.map((draft) => (hidden.has(draft) ? { ...draft, quietReason: draft.quietReason ?? "version" } : draft));
}

/** A translation mostly repeats what its original does, and that is where to end it. */
export function mainDocsFirst(editions: Editions, pageOf: PageOf): (draft: Draft) => number {
  if (editions.isEmpty) return () => 0;
  const zones = new Map<number, string>();
  return ({ kind, quietReason, baselined, occurrences }) => {
    const { page } = occurrences[0]!;
    if (!zones.has(page)) zones.set(page, editions.zoneOf(pageOf(page).name));
    return quietReason || baselined ? 2 : Number(kind !== "stale" && zones.get(page) !== "");
  };
}
