import { append } from "../collections";
import type { Draft, DraftOccurrence } from "./rule";

function liesIn(own: DraftOccurrence, { page, index, length }: DraftOccurrence): boolean {
  return page === own.page && index <= own.index && own.index + own.length <= index + length;
}

/** Quietens each repetition whose places all lie in the copies of one `drift` that is shown, which tells of them already. */
export function quietInsideDrift(drafts: readonly Draft[]): Draft[] {
  const byPage = new Map<number, Draft[]>();
  for (const drift of drafts.filter(({ kind, quietReason }) => kind === "drift" && !quietReason))
    for (const { page } of drift.occurrences) append(byPage, page, drift);
  return drafts.map((draft) => {
    const { occurrences, quietReason } = draft;
    const holdsAll = (drift: Draft): boolean =>
      occurrences.every((own) => drift.occurrences.some((copy) => liesIn(own, copy)));
    const isTold = !quietReason && !occurrences[0]!.spot && byPage.get(occurrences[0]!.page)?.some(holdsAll);
    return isTold ? { ...draft, quietReason: "drifted" } : draft;
  });
}

/** Drops each draft about one sentence whose places all lie, apart, in one of `others` or in an earlier draft. */
export function uncovered(drafts: readonly Draft[], others: readonly Draft[]): Draft[] {
  // By page and index, for the first place of each draft.
  const holders = new Map<number, Map<number, Draft[]>>();
  for (const { page, index } of drafts.map(({ occurrences }) => occurrences[0]!))
    holders.set(page, (holders.get(page) ?? new Map<number, Draft[]>()).set(index, []));
  const enter = (draft: Draft): void => {
    for (const { page, index, length } of draft.occurrences) {
      const inPage = holders.get(page);
      for (let at = index; inPage && at < index + length; at++) inPage.get(at)?.push(draft);
    }
  };
  const holderOf = ({ occurrences }: Draft, own: DraftOccurrence): number =>
    occurrences.findIndex((holder) => liesIn(own, holder));
  others.forEach(enter);
  return drafts.filter((draft) => {
    const [first, second] = draft.occurrences as [DraftOccurrence, DraftOccurrence];
    const isCovered = holders
      .get(first.page)!
      .get(first.index)!
      .some(
        (other) =>
          (!other.quietReason || draft.quietReason) && ![-1, holderOf(other, first)].includes(holderOf(other, second)),
      );
    if (!isCovered) enter(draft);
    return !isCovered;
  });
}
