// Whether a gap between two copies is a difference of substance.
import { isItem, placesIn, statementAt, textAt, textIn, type Place, type Stretch } from "../index/places";
import type { NearCopy } from "../passages/gaps";
import type { Reader } from "../passages/reader";
import { countWords, identityOf } from "../prose";
import {
  differenceOf,
  english,
  leadingTermOf,
  likenessOf,
  likenessOfTexts,
  namesMissingFrom,
  quantitiesOf,
  termsOf,
  vocabularyOf,
  without,
} from "../text";
import { eitherNamesOwnSubject, namesLocalThing } from "./subject";

/** Sentences less alike than this are two statements, not two versions of one. */
const MIN_LIKENESS = 0.6;
/** A version that only adds to the other says more once it has this many new terms. */
const MIN_NEW_TERMS = 4;
const LIKELY_SAME = 0.5;
/** How many sentences either way are searched for one that has only moved. */
const REACH = 15;
/** A shorter sentence in a paragraph is a label or an aside. */
const MIN_ADDED_WORDS = 5;

function areMatched(a: Place, b: Place, reader: Reader): boolean {
  const [one, other] = [statementAt(a), statementAt(b)];
  return one === other || reader.linkBetween(one, other)?.kind === "same";
}

/** Entries that each speak of their own subject are meant to differ. */
export function speaksOfOwnSubjects({ gaps }: NearCopy): boolean {
  return gaps.some(({ a, b }) => a.length > 0 && b.length > 0 && eitherNamesOwnSubject(a, b));
}

/** One pattern, filled in for two things. */
function areParallel(a: Stretch, b: Stretch, reader: Reader): boolean {
  const [termA, termB] = [a, b].map((side) => isItem(side) && leadingTermOf(textIn(side)));
  if (termA && termB && identityOf(termA) !== identityOf(termB)) return true;
  return namesLocalThing(a, b, reader) && namesLocalThing(b, a, reader);
}

function saysMore(fuller: string, other: string): boolean {
  const [own, others] = [termsOf(fuller), termsOf(other)];
  if (without(others, own).length > 1) return false;
  return namesMissingFrom(other, fuller).length > 0 || without(own, others).length >= MIN_NEW_TERMS;
}

/** True if the two are versions of one statement, and one has a fact that the other changes or lacks. */
export function disagree(a: Stretch, b: Stretch, reader: Reader): boolean {
  const [textA, textB] = [textIn(a), textIn(b)];
  if (likenessOfTexts(textA, textB) < MIN_LIKENESS) return false;
  if (a.length === 1 && b.length === 1 && areMatched(a, b, reader)) return false;
  const { clashes, isTypo, changes } = differenceOf(textA, textB);
  // The same words in another order say the same, or describe the other direction.
  if (changes.every(({ kind }) => kind === "exchange")) return false;
  if (!clashes) {
    if (isTypo || english.signpost.test(textA) || english.signpost.test(textB)) return false;
    const verdict = reader.verdictOn({ text: textA }, { text: textB });
    if (verdict && verdict.probabilities.same >= LIKELY_SAME) return false;
    if (verdict?.label !== "conflict" && !saysMore(textA, textB) && !saysMore(textB, textA)) return false;
  }
  return !areParallel(a, b, reader);
}

/** True if the other copy says the sentence somewhere near the point where it seems to lack it. */
function isSaidNear(place: Place, { page, index }: Place, reader: Reader): boolean {
  reader.dependOn(page);
  const words = vocabularyOf(textAt(place));
  const first = Math.max(0, index - REACH);
  return placesIn({ page, index: first, length: Math.min(page.length, index + REACH) - first }).some((near) => {
    if (near.page === place.page && Math.abs(near.index - place.index) <= Math.abs(near.index - index)) return false;
    if (areMatched(place, near, reader)) return true;
    // The items of a list often share a pattern, and a new one is no less new for that.
    return !isItem(near) && likenessOf(words, vocabularyOf(textAt(near))) >= MIN_LIKENESS;
  });
}

/** True if the stretch says something that the other copy, which lacks it at `point`, does not. */
export function isAddition(added: Stretch, point: Place, reader: Reader): boolean {
  return placesIn(added).some((place) => {
    const text = textAt(place);
    if (english.signpost.test(text) || isSaidNear(place, point, reader)) return false;
    if (isItem(place)) return true;
    const [terms, { page }, index] = [termsOf(text), point, Math.max(0, point.index - 1)];
    const beside = termsOf(textIn({ page, index, length: Math.min(2, page.length - index) }));
    return countWords(text) >= MIN_ADDED_WORDS && 2 * without(terms, beside).length > terms.size;
  });
}

/**
 * A copied paragraph often gains a sentence at its edge that ties it to the rest of its page. One at its end is taken
 * for a new fact only if it has a name or a number, or if neither page goes on from there.
 */
export function leadsElsewhere(added: Stretch, point: Place): boolean {
  const { page, index, length } = added;
  if (isItem(added)) return false;
  if (!page.inOneBlock(index - 1, index)) return true;
  const text = textIn(added);
  if (quantitiesOf(text).some(({ isLoose }) => !isLoose) || namesMissingFrom("", text).length > 0) return false;
  return point.page.inOneRun(point.index - 1, point.index) || page.inOneRun(index, index + length);
}
