import { groupBy } from "../../collections";
import { compareText, contentHash } from "../../content";
import type { Page } from "../../index/page";
import type { Reader } from "../../passages/reader";
import { countWords, identityOf } from "../../prose";
import type { Draft, DraftOccurrence } from "../rule";
import { isRecord } from "../subject";

/** The pages whose values are kept up to date. */
export function livingPages({ corpus, criteria }: Reader, pages?: Iterable<Page>): Page[] {
  return [...(pages ?? corpus.pages.byFile.values())].filter(
    (page) => !isRecord(page) && !criteria.editions.isSnapshot(page.name),
  );
}

/** The groups that have an item in a wanted page. */
export function reaching<Item extends { readonly page: Page }>(groups: Item[][], wanted?: ReadonlySet<Page>): Item[][] {
  return wanted ? groups.filter((group) => group.some(({ page }) => wanted.has(page))) : groups;
}

/** What `check` finds among the items of each zone together with those of none. */
export function inEachZone<Item extends { readonly page: Page }>(
  items: readonly Item[],
  reader: Reader,
  check: (items: readonly Item[]) => DraftOccurrence[][],
): Draft[] {
  const byZone = groupBy(items, ({ page }) => reader.zoneOf(page));
  return [...byZone].flatMap(([zone, own]) => {
    const isOwn = ({ page }: DraftOccurrence): boolean => reader.zoneOf(reader.corpus.pages.byId[page]!) === zone;
    const all = zone === undefined ? own : own.concat(byZone.get(undefined) ?? []);
    return check(all.toSorted((a, b) => compareText(a.page.name, b.page.name))).flatMap((places) =>
      places.some(isOwn) ? draftOf(places, zone, { score: 1 }, reader) : [],
    );
  });
}

export function draftOf(
  places: readonly DraftOccurrence[],
  zone: string | undefined,
  rating: Pick<Draft, "score" | "worth">,
  reader: Reader,
): Draft {
  const identities = [...new Set(places.map(({ spot }) => identityOf(spot!.wording)))].sort();
  return {
    id: contentHash(["conflict", zone ?? "", ...identities].join("\n\n")),
    kind: "conflict",
    ...rating,
    quietReason: reader.criteria.kept.hasSentences(identities) ? "kept" : undefined,
    occurrences: places.map((place, at) => ({ ...place, role: at === 0 ? "original" : "copy" })),
    sentences: 1,
    words: countWords(places[0]!.spot!.wording),
  };
}
