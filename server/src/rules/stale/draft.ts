import { contentHash } from "../../content";
import type { Page } from "../../index/page";
import { textIn, type Place, type Stretch } from "../../index/places";
import type { Reader } from "../../passages/reader";
import { identityOf, type Span } from "../../prose";
import { termsOf } from "../../text";
import { identitiesIn, occurrenceWithSpot, type Draft, type DraftOccurrence } from "../rule";
import { isDated } from "../subject";

export function spanOf({ page, index, length }: Stretch): Span {
  const { sentences } = page.document();
  return { start: sentences[index]!.start, end: sentences[index + length - 1]!.end };
}

export function sourceAt(page: Page, { start, end }: Span): string {
  return page.document().source.slice(start, end);
}

export function editedAt(after: Stretch, before: Stretch | undefined): DraftOccurrence {
  const previousText = before ? sourceAt(before.page, spanOf(before)) : "";
  return { ...occurrenceWithSpot(after, "edited", after, before ? textIn(before) : ""), previousText };
}

/** False for a twin in another zone, or in a record of its time such as a blog post. */
export function shouldFollow(twin: Pick<Place, "page">, { page }: Pick<Place, "page">, reader: Reader): boolean {
  const zone = reader.zoneOf(page);
  return (
    (zone === undefined || (reader.zoneOf(twin.page) ?? zone) === zone) && (twin.page === page || !isDated(twin.page))
  );
}

/** `edited` come first, and the first of them has the old wording. Nothing is stale where all say the same. */
export function draftOf(occurrences: readonly DraftOccurrence[], reader: Reader, extra: Partial<Draft> = {}): Draft[] {
  const edited = occurrences.filter(({ role }) => role === "edited");
  const wordings = [...new Set(edited.map(({ spot }) => identityOf(spot!.wording)))].sort();
  if (wordings.length === 0 || (wordings.length === 1 && edited.length === occurrences.length)) return [];
  const identities = occurrences.flatMap(({ page, index, spot, source }) =>
    source
      ? identityOf(source.text)
      : identitiesIn({ page: reader.corpus.pages.byId[page]!, index: index + spot!.offset, length: spot!.length }),
  );
  const { against, wording } = edited[0]!.spot!;
  const draft: Draft = {
    id: contentHash(["stale", identityOf(against), ...wordings].join("\n\n")),
    kind: "stale",
    score: 1,
    occurrences,
    sentences: 1,
    words: termsOf(wording || against).size,
    ...extra,
  };
  return [reader.criteria.kept.hasSentences(identities) ? { ...draft, quietReason: "kept" } : draft];
}
