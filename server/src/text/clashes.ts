// Each function finds one way in which two sentences disagree. A false clash hides a true paraphrase, so the less
// alike two sentences are, the more evidence it takes.
import type { Span } from "../prose/types";
import { english } from "./english";
import type { Quantity } from "./quantities";
import { carriesMeaning, type Reading, type Sides, type Word } from "./reading";
import { mentionsIn, stemOf } from "./words";

export interface Change {
  /** `logic` is "and" for "or", "all" for "some" or "always" for "rarely". All but the last two kinds are clashes. */
  readonly kind: "quantity" | "name" | "polarity" | "obligation" | "logic" | "exchange" | "spelling" | "term";
  /** Where it is in each text. The span is empty in a text that has nothing in its place. */
  readonly a: Span;
  readonly b: Span;
}

/** The likeness from which one text is a light edit of the other. */
export const LIGHT_EDIT = 0.8;

const NOWHERE: Span = { start: 0, end: 0 };

const opposites = new Map<string, string[]>();
for (const [one, other] of english.opposites) {
  for (const [words, others] of [
    [one, other],
    [other, one],
  ] as const) {
    for (const stem of words.map(stemOf)) opposites.set(stem, [...(opposites.get(stem) ?? []), ...others.map(stemOf)]);
  }
}

export function changeOf(kind: Change["kind"], a: Span = NOWHERE, b: Span = NOWHERE): Change {
  return { kind, a: { start: a.start, end: a.end }, b: { start: b.start, end: b.end } };
}

/** Pairs the two lists off in order. */
export function changesOf(kind: Change["kind"], a: readonly Span[], b: readonly Span[]): Change[] {
  return Array.from({ length: Math.max(a.length, b.length) }, (_, at) => changeOf(kind, a[at], b[at]));
}

function isSameAmount(a: Quantity, b: Quantity): boolean {
  if (a.dimension === b.dimension) return a.value === b.value;
  // One of two wordings may leave the unit to its context, but 5% is never 5.
  const dimensions = [a.dimension, b.dimension];
  return a.number === b.number && dimensions.includes("") && !dimensions.includes("percent");
}

/** Each amount stands where the other text has the other. */
function tradedPlaces(a: readonly Quantity[], b: readonly Quantity[]): Change[] {
  const hasAt = (all: readonly Quantity[], place: "role" | "counted", where: Quantity, amount: Quantity): boolean =>
    all.some((one) => one[place] === where[place] && one.number === amount.number);
  return a.flatMap((one) => {
    const rival = b.find((other) =>
      (["role", "counted"] as const).some(
        (place) =>
          one[place] !== "" &&
          one[place] === other[place] &&
          !hasAt(b, place, one, one) &&
          !hasAt(a, place, other, other) &&
          !(one.isLoose && other.isLoose) &&
          !isSameAmount(one, other),
      ),
    );
    return rival ? changeOf("quantity", one, rival) : [];
  });
}

function quantityClashes({ a: { quantities: a }, b: { quantities: b }, likeness }: Sides): Change[] {
  if (a.length + b.length === 0) return [];
  const unmatched = (own: readonly Quantity[], others: readonly Quantity[]): Quantity[] =>
    own.filter(
      (one) =>
        !others.some((other) => isSameAmount(one, other) && (!one.bound || !other.bound || one.bound === other.bound)),
    );
  const [onlyA, onlyB] = [unmatched(a, b), unmatched(b, a)];
  const isFirm = [...onlyA, ...onlyB].some(({ isLoose }) => !isLoose);
  const isReplaced = onlyA.some((one) =>
    onlyB.some(
      (other) =>
        likeness >= LIGHT_EDIT ||
        (one.dimension !== "" && other.dimension !== "") ||
        (one.counted !== "" && one.counted === other.counted),
    ),
  );
  return isFirm || isReplaced ? changesOf("quantity", onlyA, onlyB) : tradedPlaces(a, b);
}

function namesIn({ words }: Reading): Word[] {
  return words.filter(({ role }) => role === "name");
}

/** In code, a flag or an address, every character counts. In prose, a name may be spelt in several ways. */
function missingNames(own: Reading, other: Reading): Word[] {
  const names = namesIn(own).filter(({ token }) => !other.tokens.some(({ text }) => text === token.text));
  if (names.length === 0) return names;
  const isMentioned = mentionsIn(other.text);
  const hasOwnLiteral = other.words.some(({ token }) => token.type !== "word" && !own.text.includes(token.text));
  return names.filter(
    ({ token }) =>
      !isMentioned(token.text) || (token.type !== "word" && hasOwnLiteral && !other.text.includes(token.text)),
  );
}

function nameClashes({ a, b, likeness }: Sides): Change[] {
  const [onlyA, onlyB] = [missingNames(a, b), missingNames(b, a)];
  if (onlyA.length > 0 && onlyB.length > 0) return changesOf("name", onlyA, onlyB);
  if (likeness < LIGHT_EDIT) return [];
  // Where the other has no name at all, it may just say "it".
  return namesIn(a).length > 0 && namesIn(b).length > 0 ? changesOf("name", onlyA, onlyB) : [];
}

function areOpposites(a: Word, b: Word): boolean {
  if (opposites.get(a.stem)?.includes(b.stem)) return true;
  const [short, long] = a.stem.length < b.stem.length ? [a.stem, b.stem] : [b.stem, a.stem];
  return long.endsWith(short) && english.negatingPrefix.exec(long)?.[0].length === long.length - short.length;
}

function sharedNeighbours(a: Word, b: Word): number {
  return Number(a.previous === b.previous) + Number(a.next === b.next);
}

function polarityClashes({ a, b, onlyA, onlyB, likeness }: Sides): Change[] {
  const [negationsA, negationsB] = [a, b].map(({ words }) => words.filter(({ role }) => role === "negation"));
  const surplus = negationsA!.length - negationsB!.length;
  const flips = onlyA.flatMap((one) => onlyB.filter((other) => areOpposites(one, other)).map((other) => [one, other]));
  if (surplus === 0) {
    return flips
      .filter(([one, other]) => sharedNeighbours(one!, other!) > 0 || (likeness >= 0.6 && carriesMeaning(one!)))
      .map(([one, other]) => changeOf("polarity", one, other));
  }
  if (flips.length > 0) return [];
  const [negations, plainNegations, plain, onlyPlain] =
    surplus > 0 ? [negationsA!, negationsB!, b, onlyB] : [negationsB!, negationsA!, a, onlyA];
  if (onlyPlain.some(({ token }) => english.impliedNegation.test(token.key))) return [];
  const negation = negations.find(
    ({ next }) =>
      !plainNegations.some((other) => other.next === next) &&
      (plain.stems.has(next) || !onlyPlain.some(carriesMeaning)),
  );
  if (!negation) return [];
  return [surplus > 0 ? changeOf("polarity", negation) : changeOf("polarity", undefined, negation)];
}

function scaleClashes({ a, b, likeness }: Sides): Change[] {
  const [gradedA, gradedB] = [a, b].map(({ words }) => words.filter(({ levels }) => levels));
  const changes: Change[] = [];
  for (const one of gradedA!) {
    for (const other of gradedB!) {
      if (one.next !== other.next) continue;
      for (const [scale, level] of one.levels!) {
        const otherLevel = other.levels!.get(scale);
        if (otherLevel === undefined || otherLevel === level) continue;
        if (likeness < LIGHT_EDIT && (one.next === "" || english.listing.has(one.token.key))) continue;
        const has = (graded: Word[], wanted: number): boolean =>
          graded.some(({ levels, next }) => next === one.next && levels!.get(scale) === wanted);
        if (!has(gradedA!, otherLevel) && !has(gradedB!, level)) changes.push(changeOf(scale.kind, one, other));
      }
    }
  }
  return changes;
}

/** Two words have traded places, and not as the items of a list. */
function exchanges({ a: { words: a }, b: { words: b } }: Sides): Change[] {
  if (a.length !== b.length) return [];
  const [first, second, third] = [...a.keys()].filter((at) => a[at]!.stem !== b[at]!.stem);
  if (first === undefined || second === undefined || third !== undefined) return [];
  if (a[first]!.stem !== b[second]!.stem || a[second]!.stem !== b[first]!.stem) return [];
  const between = a.slice(first + 1, second);
  if (between.length === 0 || between.some(({ token }) => english.listing.has(token.key))) return [];
  return [changeOf("exchange", a[first], b[first]), changeOf("exchange", a[second], b[second])];
}

export function clashesOf(sides: Sides): Change[] {
  return [quantityClashes, nameClashes, polarityClashes, scaleClashes, exchanges].flatMap((find) => find(sides));
}
