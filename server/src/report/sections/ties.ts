// What the drafts say of single sentences: which one of a page answers to which of another.
import { compareText } from "../../content";
import type { Page } from "../../index/page";
import type { Draft, DraftOccurrence } from "../../rules/rule";
import type { PageOf } from "../rank";
import type { Relation } from "./types";

/** Two sentences, by their indexes. With no relation, the draft is about something that one side lacks there. */
export interface Tie {
  readonly a: number;
  readonly b: number;
  readonly relation: Relation | undefined;
  readonly draft: Draft;
}

/** What stands in more places is a formula of the site, and tells nothing of any two of them. */
const MOST_PLACES = 8;

/** Visits each two places of the draft, in the order of the pages' names. */
export function forEachTwo(
  { occurrences, generated }: Draft,
  pageOf: PageOf,
  visit: (a: DraftOccurrence, b: DraftOccurrence) => void,
): void {
  if (generated || occurrences.length > MOST_PLACES) return;
  for (let at = 1; at < occurrences.length; at++) {
    for (let before = 0; before < at; before++) {
      const [a, b] = [occurrences[before]!, occurrences[at]!];
      if (a.spot && a.spot.wording === b.spot!.wording) continue;
      // Twins that an edit has left behind have no quarrel with each other.
      if (a.role !== "edited" && b.role !== "edited" && occurrences[0]!.role === "edited") continue;
      const order = a.page === b.page ? a.index - b.index : compareText(pageOf(a.page).name, pageOf(b.page).name);
      if (order <= 0) visit(a, b);
      else visit(b, a);
    }
  }
}

/** The sentences that the place is about. An empty spot has the one that it clings to, and code the one before it. */
function sentencesAt({ index, length, spot, source }: DraftOccurrence, page: Page): { first: number; length: number } {
  if (!spot) return { first: index, length };
  const first = index + spot.offset - Number(source ? index > 0 : spot.length === 0 && spot.offset > 0);
  return { first: Math.min(first, page.length - 1), length: Math.max(1, spot.length) };
}

export function tiesOf(draft: Draft, one: DraftOccurrence, other: DraftOccurrence, pageOf: PageOf): Tie[] {
  const [pageA, pageB] = [pageOf(one.page), pageOf(other.page)];
  if (pageA.length === 0 || pageB.length === 0) return [];
  const [from, to] = [sentencesAt(one, pageA), sentencesAt(other, pageB)];
  const relationOf = (a: number, b: number): Relation | undefined => {
    if (one.spot) return one.spot.length > 0 && other.spot!.length > 0 ? "conflict" : undefined;
    // A partial passage does not tell which of its reworded sentences says more.
    const saysMore = draft.kind === "overlap" || (draft.partial && pageA.spellingAt(a) !== pageB.spellingAt(b));
    return saysMore ? "overlap" : "same";
  };
  const ties: Tie[] = [];
  for (let at = 0; at < Math.max(from.length, to.length); at++) {
    const a = from.first + Math.min(at, from.length - 1);
    const b = to.first + Math.min(at, to.length - 1);
    ties.push({ a, b, relation: relationOf(a, b), draft });
  }
  return ties;
}

/** Where two drafts tie one sentence, the first of these counts. */
export const RELATIONS: readonly Relation[] = ["conflict", "same", "overlap"];
