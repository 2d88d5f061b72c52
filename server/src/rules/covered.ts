import { placeKey } from "../index/places";
import type { Draft, DraftOccurrence } from "./rule";

/** Drops each draft about one sentence whose places all lie, apart, in one of `others` or in an earlier draft. */
export function uncovered(drafts: readonly Draft[], others: readonly Draft[]): Draft[] {
  const firsts = new Set(drafts.map(({ occurrences: [first] }) => placeKey(first!.page, first!.index)));
  const holders = new Map<number, Draft[]>();
  const enter = (draft: Draft): void => {
    for (const { page, index, length } of draft.occurrences) {
      for (let key = placeKey(page, index); key < placeKey(page, index + length); key++) {
        if (firsts.has(key)) holders.set(key, [...(holders.get(key) ?? []), draft]);
      }
    }
  };
  const holderOf = ({ occurrences }: Draft, own: DraftOccurrence): number =>
    occurrences.findIndex(
      ({ page, index, length }) => page === own.page && index <= own.index && own.index + own.length <= index + length,
    );
  others.forEach(enter);
  return drafts.filter((draft) => {
    const [first, second] = draft.occurrences as [DraftOccurrence, DraftOccurrence];
    const isCovered = holders
      .get(placeKey(first.page, first.index))
      ?.some(
        (other) =>
          (!other.quietReason || draft.quietReason) && ![-1, holderOf(other, first)].includes(holderOf(other, second)),
      );
    if (!isCovered) enter(draft);
    return !isCovered;
  });
}
