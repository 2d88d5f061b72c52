// Whether two sentences make one statement and disagree on a fact: judge → place → verifier.
import type { PairLink } from "../../index/pairs";
import { textAt, type Place } from "../../index/places";
import { inputsOf, worthBy } from "../../model/ranker";
import type { Verdict } from "../../model/types";
import { unpackVerdict } from "../../model/verdict";
import type { Reader } from "../../passages/reader";
import type { Span } from "../../prose";
import {
  areFormsOfOneName,
  claimsIn,
  differenceOf,
  english,
  inUnitsOf,
  quantitiesOf,
  termsOf,
  type Change,
  type Difference,
} from "../../text";
import { featuresOf, type Copy } from "../features";
import { areSetApart, settingAt } from "../setting";
import { leansBack, sideAt } from "../sides";
import { eitherNamesOwnSubject, namesOwnSubject } from "../subject";
import { minWorthOfWarning } from "../warnings";

// Chosen on the development sites, with `written-dev` planted in them.
/**
 * The least probability of `conflict` by the judge, for the verifier to be asked, and then by the verifier. The less the
 * words themselves show, the surer both must be.
 */
const NEEDED = {
  clashing: { suspicion: 0.03, chance: 0.75 },
  alike: { suspicion: 0.1, chance: 0.75 },
  reworded: { suspicion: 0.2, chance: 0.9 },
};
const ALIKE = 0.6;
/** Of `same`, once a number or a name is levelled. */
const MIN_SAME = 0.75;
/** The judge takes two numbers or names for `parallel` as often as not, so only this rules them out. */
const MAX_DIFFERENT = 0.7;
const MIN_LIKENESS_FOR_NAMES = 0.85;
/** Part of an API or a path, of which each example has its own. */
const IDENTIFIER = /^`.*[^a-z`]|\//;
/** What the judge says of a light rewording. */
const SAME = [0.9, 0.06, 0.01, 0.01, 0.02];

/** The one quantity or name in which the two clash, if each has its own. */
function onlyClashOf(a: string, b: string, { changes }: Difference): Change | undefined {
  const [clash, second] = changes.filter(({ kind }) => kind !== "term" && kind !== "spelling");
  if (!clash || second || clash.a.end === 0 || clash.b.end === 0) return undefined;
  const isFirm = (text: string, start: number): boolean =>
    quantitiesOf(text).some((one) => one.start === start && (!one.isLoose || one.dimension !== ""));
  const isNumber = clash.kind === "quantity" && isFirm(a, clash.a.start) && isFirm(b, clash.b.start);
  const [one, other] = [a.slice(clash.a.start, clash.a.end), b.slice(clash.b.start, clash.b.end)];
  return isNumber || (clash.kind === "name" && !areFormsOfOneName(one, other)) ? clash : undefined;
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
function isReplacement(a: Place, b: Place, clash: Change, { likeness }: Difference): boolean {
  if (a.page === b.page) return false;
  const isOutcome = (text: string, { start, end }: Span): boolean =>
    english.beforeOutcome.test(text.slice(0, start)) && !IDENTIFIER.test(text.slice(start, end));
  if (isOutcome(textAt(a), clash.a) && isOutcome(textAt(b), clash.b)) return true;
  // Sentences on two options of one kind share their neighbours too.
  return textAt(a)[clash.a.start] !== "`" && sharesNeighbour(a, b) && likeness >= MIN_LIKENESS_FOR_NAMES;
}

/** "This option" is another one under another heading. And two entries may each name itself, or the other, for contrast. */
function speakOfOwnSections(a: Place, b: Place): boolean {
  const [one, other] = [a, b].map(({ page, index }) => page.headingsAt(index)[0]?.title);
  if (one === undefined || other === undefined || one === other) return false;
  const contrast = (first: string, second: string): boolean =>
    namesOwnSubject(first, a, second, b) && namesOwnSubject(second, b, first, a);
  return (leansBack(a) && leansBack(b)) || contrast(textAt(a), textAt(b)) || contrast(textAt(b), textAt(a));
}

/** "The default is 5" holds for its own entry, as do "The tracer needs Go 1.22" and "Use port 80" under "Port 80". */
function leanOnOwnSubjects(a: Place, b: Place): boolean {
  const [one, other] = [a, b].map(({ page, index }) => page.headingsAt(index)[0]?.title);
  if ([a, b].some((place) => english.ofOwnEntry.test(textAt(place))) && (!one || one !== other)) return true;
  const [needA, needB] = [a, b].map((place) =>
    claimsIn(textAt(place)).find(({ attribute }) => attribute === "version"),
  );
  if (needA && needB && needA.terms.join() !== needB.terms.join()) return true;
  return eitherNamesOwnSubject({ ...a, length: 1 }, { ...b, length: 1 });
}

/** The chance that the two are the same once `b` has the number or the name of `a`. */
function chanceIfLevelled(a: string, b: string, { a: own, b: other }: Change, reader: Reader): number {
  const levelled = b.slice(0, other.start) + a.slice(own.start, own.end) + b.slice(other.end);
  return levelled === a ? 1 : (reader.verdictOn({ text: a }, { text: levelled })?.probabilities.same ?? 0);
}

/** If they were the same, would that be worth telling? Between the steps of a tutorial or sibling entries it is not. */
function worthIfSame(a: Copy, b: Copy, { stock }: Verdict, reader: Reader): number {
  const inputs = [...featuresOf(a, b), ...inputsOf(unpackVerdict([...SAME, stock]))];
  return worthBy(reader.corpus.model.ranker.gate, inputs);
}

export function conflictBetween(a: Copy, b: Copy, first: Verdict, reader: Reader): PairLink | undefined {
  const [textA, textB, { conflict, different }] = [textAt(a), textAt(b), first.probabilities];
  if (different >= MAX_DIFFERENT && conflict < NEEDED.alike.suspicion) return undefined;
  const difference = differenceOf(textA, textB);
  const clash = onlyClashOf(textA, textB, difference);
  const isValue = clash && (clash.kind === "quantity" || isReplacement(a, b, clash, difference));
  const needed = NEEDED[difference.clashes ? "clashing" : difference.likeness >= ALIKE ? "alike" : "reworded"];
  if (isValue ? leanOnOwnSubjects(a, b) : conflict < needed.suspicion) return undefined;

  const worth = worthIfSame(a, b, first, reader);
  if (worth < minWorthOfWarning(isValue ? "plain" : "judged", reader) || speakOfOwnSections(a, b)) return undefined;
  if (areSetApart(settingAt(a), settingAt(b), termsOf(`${textA} ${textB}`))) return undefined;

  const score = isValue
    ? chanceIfLevelled(textA, textB, clash, reader)
    : (reader.verdictOn(sideAt(a), { ...sideAt(b), text: inUnitsOf(textA, textB) })?.probabilities.conflict ?? 0);
  return score >= (isValue ? MIN_SAME : needed.chance)
    ? { kind: "conflict", score, stock: first.stock, worth }
    : undefined;
}
