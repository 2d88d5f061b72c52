// What the words, the places and the verdicts show of whether two sentences truly disagree. `weights.json` weighs it.
import { NEARBY } from "../../index/corpus";
import { textAt, type Place } from "../../index/places";
import { logOdds } from "../../model/matrix";
import { inputsOf, worthBy } from "../../model/ranker";
import { LABELS, type Opinion, type Ranker, type Side, type Verdict } from "../../model/types";
import { unpackVerdict } from "../../model/verdict";
import type { Span } from "../../prose";
import {
  areFormsOfOneName,
  claimsIn,
  differenceOf,
  english,
  inUnitsOf,
  isPartNumber,
  quantitiesOf,
  termsOf,
  without,
  type Change,
  type Difference,
} from "../../text";
import { featuresOf, type Copy } from "../features";
import { areSetApart, settingAt } from "../setting";
import { describeDifferentEntries } from "../siblings";
import { inContext, leansBack, sideAt } from "../sides";
import { isRecord, namesOwnSubject } from "../subject";

export type Signs = Readonly<Record<string, number | boolean>>;

/** Two sentences that might disagree. */
export interface Suspect {
  /** What the ranker would make of them if they were the same. */
  readonly worth: number;
  /** All that is known without the verifier. */
  readonly signs: Signs;
  /** With the verifier's verdicts too. Nothing while one is pending. */
  verified(ask: (a: Side, b: Side) => Opinion | undefined): { signs: Signs; isConfirmed: boolean } | undefined;
}

/** Of `conflict`, by the judge. It takes two numbers or names for `parallel` as often as not, so those need less. */
const MIN_SUSPICION = 0.03;
const [MAX_DIFFERENT, MIN_SUSPICION_IF_DIFFERENT] = [0.7, 0.1];
// The networks learn mostly from made conflicts. These floors keep them from a warning that rests on one sign alone.
const MIN_WORTH = 0.5;
/** By the verifier: of `conflict`, or of `same` once a number or a name is levelled. */
const MIN_CONFIRMATION = 0.75;
/** By the judge. In a heavy rewording the verifier can take an idiom for an opposite. */
const MIN_SAME_OF_REWORDING = 0.5;
/** With one of these signs, each value holds for its own thing. The labels have too few such pairs to teach that. */
const OF_TWO_THINGS = [
  "areNeedsOfTwo",
  "areOfOwnEntries",
  "describeOtherEntries",
  "pointToOwnSections",
  "ownSubjectsNamed",
];
const MIN_LIKENESS_FOR_NAMES = 0.85;
/** Part of an API or a path, of which each example has its own. */
const IDENTIFIER = /^`.*[^a-z`]|\//;
/** What the judge says of a light rewording. */
const SAME = [0.9, 0.06, 0.01, 0.01, 0.02];
const CLASHES = ["quantity", "name", "polarity", "obligation", "logic", "exchange"] as const;
/** Keeps a sure verdict from outweighing everything else. */
const PROBABILITY_FLOOR = 0.01;

export function inputsFrom(signs: Signs): number[] {
  return Object.values(signs).map(Number);
}

function oddsOf(probability: number): number {
  return logOdds(probability, PROBABILITY_FLOOR);
}

function signsOfVerdict(by: string, { probabilities, stock }: Verdict): Signs {
  const shares = [...LABELS.map((label) => [label, probabilities[label]] as const), ["stock", stock] as const];
  return Object.fromEntries(shares.map(([name, share]) => [`${by}.${name}`, oddsOf(share)]));
}

function sharesNeighbour(a: Place, b: Place): boolean {
  return [-1, 1].some((way) => {
    const [one, other] = [a, b].map(
      ({ page, index }) => page.inOneRun(index, index + way) && page.statementAt(index + way),
    );
    return Boolean(one) && one === other;
  });
}

/**
 * Any two names fit one pattern. One has replaced the other if it is what the statement comes to, as in "is stored in
 * Redis", or if the sentence was copied with its neighbour.
 */
function isReplacement(a: Place, b: Place, clash: Change, likeness: number): boolean {
  if (a.page === b.page) return false;
  const isOutcome = (text: string, { start, end }: Span): boolean =>
    english.beforeOutcome.test(text.slice(0, start)) && !IDENTIFIER.test(text.slice(start, end));
  if (isOutcome(textAt(a), clash.a) && isOutcome(textAt(b), clash.b)) return true;
  // Sentences on two options of one kind share their neighbours too.
  return textAt(a)[clash.a.start] !== "`" && sharesNeighbour(a, b) && likeness >= MIN_LIKENESS_FOR_NAMES;
}

/** The one quantity or name in which the two clash, if each has its own value for it. */
function valueClashOf(a: Place, b: Place, { changes, likeness }: Difference): Change | undefined {
  const [clash, second] = changes.filter(({ kind }) => kind !== "term" && kind !== "spelling");
  if (!clash || second || clash.a.end === 0 || clash.b.end === 0) return undefined;
  const sides = [[textAt(a), clash.a] as const, [textAt(b), clash.b] as const];
  if (clash.kind === "name") {
    const [one, other] = sides.map(([text, { start, end }]) => text.slice(start, end));
    return !areFormsOfOneName(one!, other!) && isReplacement(a, b, clash, likeness) ? clash : undefined;
  }
  const [one, other] = sides.map(([text, { start }]) =>
    quantitiesOf(text).find((own) => own.start === start && (!own.isLoose || own.dimension !== "")),
  );
  if (clash.kind !== "quantity" || !one || !other) return undefined;
  // A bare amount lies within a bound on that very amount.
  return one.value === other.value && one.dimension === other.dimension && !(one.bound && other.bound)
    ? undefined
    : clash;
}

function signsOfWords(
  a: string,
  b: string,
  { likeness, isLight, changes }: Difference,
  clash: Change | undefined,
): Signs {
  const clashes = changes.filter(({ kind }) => kind !== "term" && kind !== "spelling");
  const [conditionsA, conditionsB] = [a, b].map((text) => [...text.matchAll(english.condition)]);
  const isIn = (conditions: readonly RegExpExecArray[], { start, end }: Span): boolean =>
    end > 0 && conditions.some(({ index, 0: words }) => index <= start && start < index + words.length);
  const isInCondition = (change: Change): boolean => isIn(conditionsA!, change.a) || isIn(conditionsB!, change.b);
  const [needA, needB] = [a, b].map((text) => claimsIn(text).find(({ attribute }) => attribute === "version"));
  const [ownA, ownB] = [without(termsOf(a), termsOf(b)).length, without(termsOf(b), termsOf(a)).length];
  return {
    likeness,
    isLightClash: isLight && clashes.length > 0,
    ...Object.fromEntries(CLASHES.map((kind) => [kind, clashes.some((one) => one.kind === kind)])),
    clashes: Math.log1p(clashes.length),
    isNumber: clash?.kind === "quantity",
    isName: clash?.kind === "name",
    hasUnit: clash !== undefined && quantitiesOf(a).some((one) => one.start === clash.a.start && one.dimension !== ""),
    termsReplaced: Math.log1p(Math.min(ownA, ownB)),
    termsAdded: Math.log1p(Math.abs(ownA - ownB)),
    oneHasCondition: conditionsA!.length > 0 !== conditionsB!.length > 0,
    clashInCondition: clashes.some(isInCondition),
    termsInCondition: Math.log1p(changes.filter((one) => one.kind === "term" && isInCondition(one)).length),
    differInTime: english.claims.ofAnotherTime.test(a) !== english.claims.ofAnotherTime.test(b),
    areNeedsOfTwo: Boolean(needA && needB && needA.terms.join() !== needB.terms.join()),
  };
}

function signsOfPlaces(a: Place, b: Place): Signs {
  const [textA, textB] = [textAt(a), textAt(b)];
  const [one, other] = [a, b].map(({ page, index }) => page.headingsAt(index)[0]?.title);
  const haveOwnHeadings = one !== undefined && other !== undefined && one !== other;
  const subjectsNamed = (first: string, second: string): number =>
    Number(namesOwnSubject(first, a, second, b)) + Number(namesOwnSubject(second, b, first, a));
  return {
    inOnePage: a.page === b.page,
    // Little stands around them that could reconcile the two.
    inShortPages: [a, b].every(({ page, index }) => index < NEARBY && page.length - index <= NEARBY),
    sharesNeighbour: sharesNeighbour(a, b),
    describeOtherEntries: describeDifferentEntries([a, b]),
    // "This option" is another one under another heading, and "The default is 5" holds for its own entry.
    pointToOwnSections: haveOwnHeadings && leansBack(a) && leansBack(b),
    areOfOwnEntries: [textA, textB].some((text) => english.ofOwnEntry.test(text)) && (!one || one !== other),
    // Two entries may each name itself, or the other, for contrast.
    ownSubjectsNamed: subjectsNamed(textA, textB),
    otherSubjectsNamed: subjectsNamed(textB, textA),
  };
}

/** "You are calling it in a loop" under an error's heading does not deny that it cannot be called there. */
function describesFault({ page, index }: Place): boolean {
  return [page.name, ...page.headingsAt(index).map(({ title }) => title)].some((name) => english.fault.test(name));
}

/** `b` with the number or the name of `a`. */
function levelled(a: string, b: string, { a: own, b: other }: Change): string {
  return b.slice(0, other.start) + a.slice(own.start, own.end) + b.slice(other.end);
}

/** Nothing for most pairs, which the judge rules out or which hold for different things. */
export function suspectOf(a: Copy, b: Copy, first: Verdict, { gate }: Ranker): Suspect | undefined {
  const [textA, textB, { conflict, different }] = [textAt(a), textAt(b), first.probabilities];
  if (different >= MAX_DIFFERENT && conflict < MIN_SUSPICION_IF_DIFFERENT) return undefined;
  if (isRecord(a.page) || isRecord(b.page)) return undefined;
  const difference = differenceOf(textA, textB);
  if (difference.changes.some((change) => isPartNumber(textA, change))) return undefined;
  const clash = valueClashOf(a, b, difference);
  if (!clash && (conflict < MIN_SUSPICION || [a, b].some(describesFault))) return undefined;
  if (areSetApart(settingAt(a), settingAt(b), termsOf(`${textA} ${textB}`))) return undefined;

  const worth = worthBy(gate, [...featuresOf(a, b), ...inputsOf(unpackVerdict([...SAME, first.stock]))]);
  if (worth < MIN_WORTH) return undefined;
  const signs: Signs = {
    worth: oddsOf(worth),
    ...signsOfVerdict("judge", first),
    ...signsOfWords(textA, textB, difference, clash),
    ...signsOfPlaces(a, b),
  };
  const verified: Suspect["verified"] = (ask) => {
    const opinion = ask(sideAt(a), { ...sideAt(b), text: inUnitsOf(textA, textB) });
    const underHeadings = ask(inContext(a), { ...inContext(b), text: inUnitsOf(textA, textB) });
    const level = clash && levelled(textA, textB, clash);
    const same = !level ? 0.5 : level === textA ? 1 : ask({ text: textA }, { text: level })?.probabilities.same;
    if (!opinion || !underHeadings || same === undefined) return undefined;
    const ofVerifier = {
      ...signsOfVerdict("verifier", opinion),
      ...signsOfVerdict("underHeadings", underHeadings),
      "verifier.worth": oddsOf(opinion.worth),
      "underHeadings.worth": oddsOf(underHeadings.worth),
      changes: oddsOf(opinion.changes ?? 1),
    };
    const isRewording = !difference.clashes && !difference.isLight && first.probabilities.same >= MIN_SAME_OF_REWORDING;
    const isConfirmed = clash
      ? same >= MIN_CONFIRMATION && !OF_TWO_THINGS.some((name) => signs[name])
      : opinion.probabilities.conflict >= MIN_CONFIRMATION && !isRewording;
    return { signs: { ...signs, ...ofVerifier, sameIfLevelled: oddsOf(same) }, isConfirmed };
  };
  return { worth, signs, verified };
}
