import { identityOf, type Mark, type Sentence, type Span } from "../prose";
import type { Page, Sites } from "../site";
import { leadingTermOf, tokensOf } from "../text";
import { borrow, portableKeysOf, type Words } from "./borrow";
import { checked, keyOf } from "./check";
import { termOf } from "./link";
import { needsNeighbours } from "./meaning";
import {
  bodyOf,
  holds,
  isLink,
  marksIn,
  overlaps,
  paired,
  rangeOfMark,
  sentencesIn,
  sliceOf,
  sourceOfWords,
} from "./spans";
import { firstOffered, type Edit, type Outcome } from "./types";

/** An end other than a plain full stop or colon. */
const OWN_END = /(?:[?!…]|\.\.\.)["')]?$|\.["')]$/;

/** Whether a link or emphasis holds the last words together with the full stop. */
function hasStopInMarkup(page: Page, sentence: Sentence): boolean {
  const { length } = sentence.text;
  const [stop, all] = [length - 1, 0].map((start) => page.sourceOf(sentence, { start, end: length })) as [Span, Span];
  const isInMark = ({ words }: Mark): boolean => words !== undefined && holds(words, stop) && !holds(words, all);
  return bodyOf(sentence).end < length && marksIn(page, sentence).some(isInMark);
}

/** Where the same words stand in a text, if they do just once. */
function onlyPlaceOf(words: string, text: string): Span | undefined {
  const tokens = tokensOf(text);
  const [starts, ends] = [new Set(tokens.map(({ start }) => start)), new Set(tokens.map(({ end }) => end))];
  const places = [...starts].filter((start) => text.startsWith(words, start) && ends.has(start + words.length));
  return places.length === 1 ? { start: places[0]!, end: places[0]! + words.length } : undefined;
}

/** Our own links and emphasis, at the places where the twin has their words. */
function graftsOf(page: Page, ours: Sentence, span: Span, theirs: Words, sites: Sites): Edit[] {
  const twinMarks = marksIn(theirs.page, theirs.sentence);
  const brought = new Set(twinMarks.map((mark) => keyOf(mark, theirs.page, sites)));
  const grafts: Edit[] = [];
  for (const mark of marksIn(page, span)) {
    const isStyle = mark.kind === "style";
    const range = isStyle || !brought.has(keyOf(mark, page, sites)) ? rangeOfMark(page, ours, mark) : undefined;
    const place = range && mark.kind !== "code" && onlyPlaceOf(sliceOf(ours.text, range), theirs.sentence.text);
    if (!place || !holds(theirs.range, place) || grafts.some((graft) => overlaps(graft, place))) continue;
    const there = theirs.page.sourceOf(theirs.sentence, place);
    if (isStyle && twinMarks.some((other) => overlaps(other, there))) continue;
    grafts.push({ ...place, newText: sliceOf(page.source, mark) });
  }
  return grafts.sort((a, b) => a.start - b.start);
}

/** Gives our sentences the twin's words. Each keeps its own links, its notes and its final full stop or colon. */
export function useWording(ourPage: Page, here: Span, twinPage: Page, there: Span, sites: Sites): Outcome {
  const [old, wanted] = [sentencesIn(ourPage, here), sentencesIn(twinPage, there)];
  const pairs = paired(ourPage, old, twinPage, wanted);
  if (!pairs) return "structure";
  if (needsNeighbours({ sentences: old }, { sentences: wanted })) return "leans";
  const brought = portableKeysOf(twinPage, wanted, sites);
  const attempt = (withMarkup: boolean): Outcome => {
    const edits: Edit[] = [];
    const says = new Map<Sentence, string>();
    for (const [{ page, sentence: ours, parts }, { page: twin, sentence: theirs }] of pairs) {
      if (identityOf(ours.text) === identityOf(theirs.text)) continue;
      if (termOf([ours]) > 0 && leadingTermOf(ours.text) !== leadingTermOf(theirs.text)) return "term";
      const isLeadIn = ({ text }: Sentence): boolean => text.endsWith(":");
      const hasOwnEnd = OWN_END.test(theirs.text);
      if (hasOwnEnd && isLeadIn(ours)) return "leadIn";
      const endsInMarkup = hasStopInMarkup(page, ours) || hasStopInMarkup(twin, theirs) || OWN_END.test(ours.text);
      const isWhole = hasOwnEnd || (endsInMarkup && isLeadIn(ours) === isLeadIn(theirs));
      const [range, theirRange] = [ours, theirs].map((each) =>
        isWhole ? { start: 0, end: each.text.length } : bodyOf(each),
      ) as [Span, Span];
      const words = { page: twin, sentence: theirs, range: theirRange };
      const span = sourceOfWords(page, ours, range);
      const marks = marksIn(page, span);
      const own = new Set(marks.map((mark) => keyOf(mark, page, sites)));
      // Where the two link to different places, ours is the one that was meant here.
      const addsLinks = marks.filter(isLink).every((mark) => brought.has(keyOf(mark, page, sites)));
      const grafts = graftsOf(page, ours, span, withMarkup ? words : { ...words, page: { ...twin, marks: [] } }, sites);
      const text = borrow(words, page, ours, sites, { withMarkup, own, grafts, addsLinks });
      if (text === undefined) return "foreign";
      edits.push({ ...span, newText: text });
      for (const part of parts) says.set(part, "");
      says.set(parts[0]!, sliceOf(theirs.text, theirRange) + ours.text.slice(range.end));
    }
    return checked(ourPage, sites, { edits, says, brings: (key) => brought.has(key) });
  };
  return firstOffered([true, false], attempt, "foreign");
}
