// Most copies that differ were meant to: a summary leaves things out, and a page ties its copy to its own example.
import { isItem, textIn } from "../../index/places";
import type { Reader } from "../../passages/reader";
import {
  areFormsOfOneName,
  differenceOf,
  english,
  isPartNumber,
  namesMissingFrom,
  quantitiesOf,
  termsOf,
  without,
} from "../../text";
import { areSetApart, settingAt } from "../setting";
import { explainOwnExamples } from "../subject";
import type { Spot } from "./spots";

/** A changed sentence has at least this share of its words in common with its other version. */
const MIN_LIKENESS = 0.7;
/** With more words changed outside its code, it has been fitted to its page. */
const MAX_OTHER_TERMS = 4;
/** An addition counts where this many sentences match word for word, and nothing else differs. */
const TIES_FOR_AN_ADDITION = 4;
const CODE = /`[^`]+`/g;

/** What the ranker makes of the matching sentences. */
export function worthOf({ copy }: Spot): number {
  return copy.ties.reduce((best, { group }) => Math.max(best, group.worth), 0);
}

function hasOwnCode(text: string, other: string): boolean {
  return namesMissingFrom(other, text.match(CODE)?.join(" ") ?? "").length > 0;
}

function changesFact({ gap: { a, b } }: Spot, reader: Reader): boolean {
  const [textA, textB] = [textIn(a), textIn(b)];
  const { likeness, changes } = differenceOf(textA, textB);
  const [wordsA, wordsB] = [textA, textB].map((text) => termsOf(text.replace(CODE, " "))) as [Set<string>, Set<string>];
  const others = without(wordsA, wordsB).length + without(wordsB, wordsA).length;
  if (a.length > 1 || b.length > 1 || likeness < MIN_LIKENESS || others > MAX_OTHER_TERMS) return false;
  if (explainOwnExamples(a, b, reader)) return false;
  if (hasOwnCode(textA, textB) || hasOwnCode(textB, textA)) return true;
  return changes
    .filter((change) => !isPartNumber(textA, change))
    .some(({ kind, a: own, b: other }) =>
      kind === "quantity" || kind === "name"
        ? own.end > 0 &&
          other.end > 0 &&
          !areFormsOfOneName(textA.slice(own.start, own.end), textB.slice(other.start, other.end))
        : kind !== "term" && kind !== "spelling",
    );
}

/** One whole item of a list, or one sentence inside a passage that gives a number or a rule. */
function isLoneAddition({ copy: { ties, gaps }, gap: { a, b, isInside } }: Spot): boolean {
  const added = a.length > 0 ? a : b;
  const [{ page, index }, text] = [added, textIn(added)];
  const isWholeItem = isItem(added) && !page.inOneBlock(index - 1, index) && !page.inOneBlock(index, index + 1);
  const isFact = isInside && (english.rule.test(text) || quantitiesOf(text).some(({ isLoose }) => !isLoose));
  const verbatim = ties.filter(({ score }) => score === 1).length;
  return gaps.length === 1 && added.length === 1 && verbatim >= TIES_FOR_AN_ADDITION && (isFact || isWholeItem);
}

/** True if one copy is likely to be out of date. */
export function isWorthWarning(spot: Spot, reader: Reader): boolean {
  const [{ a, b }, first] = [spot.gap, spot.copy.ties[0]!];
  // A page says a thing twice for two libraries or two steps. What truly disagrees there is left to `conflict`.
  if (a.page === b.page || worthOf(spot) < reader.criteria.thresholds.driftWorth) return false;
  // A lead-in may stand outside the run.
  for (const { page } of [a, b]) reader.dependOn(page);
  if (areSetApart(settingAt(first.a), settingAt(first.b), termsOf(`${textIn(spot.gap.around.a)} ${textIn(b)}`)))
    return false;
  return a.length > 0 && b.length > 0 ? changesFact(spot, reader) : isLoneAddition(spot);
}
