import { countWords, identityOf } from "../prose";
import type { VerdictOn } from "./change";
import { factsClash, namesMissingFrom } from "./facts";
import type { Matches } from "./matches";
import { numbersOf } from "./numbers";
import { placesIn, sentenceAt, textIn, type Place, type Stretch } from "./places";
import { leadingTermOf, namesLocalThing } from "./subject";
import { isTypoFix } from "./typo";
import { likenessOf, likenessOfTexts, termsOf, vocabularyOf, without, wordsOf } from "./words";

/** Sentences less alike than this are two statements, not two versions of one. */
const LEAST_LIKENESS = 0.6;
/** A version that only adds to the other says more once it has this many new terms. */
const LEAST_NEW_TERMS = 4;
const LIKELY_SAME = 0.5;
/** How many sentences either way are searched for one that has only moved. */
const REACH = 15;
/** A shorter sentence in a paragraph is a label or an aside. */
const LEAST_ADDED_WORDS = 5;
/** Lead-ins, asides and pointers belong to their own page. */
const SIGNPOST =
  /:$|\bthis (?:page|section|chapter|guide|tutorial)\b|^\(|^(?:see|read|learn|refer|check out|for (?:more|details|further|an? example|example))\b/i;

function areMatched(a: Place, b: Place, matches: Matches): boolean {
  const [one, other] = [a.page.statements[a.index], b.page.statements[b.index]];
  return one !== undefined && (one === other || matches.of(one).some((match) => match.other === other));
}

/** One pattern, filled in for two things. */
function areParallel(a: Stretch, b: Stretch): boolean {
  const [termA, termB] = [a, b].map((side) => sentenceAt(side).container === "item" && leadingTermOf(textIn(side)));
  // The same words in another order describe the other direction.
  const [wordsA, wordsB] = [a, b].map((side) => wordsOf(textIn(side)).sort().join(" "));
  if (wordsA === wordsB) return true;
  if (termA && termB && identityOf(termA) !== identityOf(termB)) return true;
  return namesLocalThing(a, b) && namesLocalThing(b, a);
}

/** True if the two are versions of one statement, and one has a fact that the other changes or lacks. */
export function disagree(a: Stretch, b: Stretch, matches: Matches, verdictOn: VerdictOn): boolean {
  const [textA, textB] = [textIn(a), textIn(b)];
  if (likenessOfTexts(textA, textB) < LEAST_LIKENESS) return false;
  const isOneEach = a.length === 1 && b.length === 1;
  const label = matches.labels.of(a.page.statements[a.index]!.identity)?.get(b.page.statements[b.index]!.identity);
  if (isOneEach && (label === true || a.page.statements[a.index] === b.page.statements[b.index])) return false;
  if (areParallel(a, b)) return false;
  if (factsClash(textA, textB)) return true;
  if (SIGNPOST.test(textA) || SIGNPOST.test(textB)) return false;
  if ((isOneEach && areMatched(a, b, matches)) || isTypoFix(textA, textB)) return false;

  const verdict = verdictOn(textA, textB);
  if (verdict && verdict.probabilities.same >= LIKELY_SAME) return false;
  const adds = (fuller: string, other: string): boolean => {
    const [own, others] = [termsOf(fuller), termsOf(other)];
    if (without(others, own).length > 1) return false;
    return namesMissingFrom(other, fuller).length > 0 || without(own, others).length >= LEAST_NEW_TERMS;
  };
  return verdict?.label === "conflict" || adds(textA, textB) || adds(textB, textA);
}

/** True if the other copy says the sentence somewhere near the point where it seems to lack it. */
function isSaidNear(place: Place, { page, index }: Place, matches: Matches): boolean {
  const words = vocabularyOf(sentenceAt(place).text);
  const first = Math.max(0, index - REACH);
  const length = Math.min(page.statements.length, index + REACH) - first;
  return placesIn({ page, index: first, length }).some((near) => {
    if (near.page === place.page && Math.abs(near.index - place.index) <= Math.abs(near.index - index)) return false;
    if (areMatched(place, near, matches)) return true;
    const { container, text } = sentenceAt(near);
    // The items of a list often share a pattern, and a new one is no less new for that.
    return container !== "item" && likenessOf(words, vocabularyOf(text)) >= LEAST_LIKENESS;
  });
}

/** True if the stretch says something that the other copy, which lacks it at `point`, does not. */
export function isAddition(added: Stretch, point: Place, matches: Matches): boolean {
  return placesIn(added).some((place) => {
    const { text, container } = sentenceAt(place);
    if (SIGNPOST.test(text) || isSaidNear(place, point, matches)) return false;
    if (container === "item") return true;
    const terms = termsOf(text);
    const beside = termsOf(textIn({ page: point.page, index: Math.max(0, point.index - 1), length: 2 }));
    return countWords(text) >= LEAST_ADDED_WORDS && 2 * without(terms, beside).length > terms.size;
  });
}

/**
 * A copied paragraph often gains a sentence at its edge that ties it to the rest of its page. One at its end is taken
 * for a new fact only if it has a name or a number, or if neither page goes on from there.
 */
export function leadsElsewhere(added: Stretch, point: Place): boolean {
  if (sentenceAt(added).container === "item") return false;
  const { sentences } = added.page.text;
  if (sentences[added.index - 1]?.block.start !== sentenceAt(added).block.start) return true;
  const text = textIn(added);
  if (numbersOf(text) !== "" || namesMissingFrom("", text).length > 0) return false;
  const isWithinRun = ({ page, index }: Place): boolean =>
    page.text.sentences[index - 1]?.run === page.text.sentences[index]?.run;
  return isWithinRun(point) || isWithinRun({ page: added.page, index: added.index + added.length });
}
