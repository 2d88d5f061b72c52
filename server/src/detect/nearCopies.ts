import type { TextPair } from "../model/types";
import type { Sentence } from "../prose/types";
import { alignmentsIn, type Alignment, type Link } from "./alignment";
import type { VerdictOn } from "./change";
import type { Pair } from "./candidates";
import { rememberedForPairs, sumOf, visitAll, type Steps } from "../collections";
import type { Statement } from "./corpus";
import { factsClash, isLightEdit, namesMissingFrom } from "./facts";
import { gapsOf, type Gap } from "./gaps";
import { withMatches, type Matches, type Rewording } from "./matches";
import { sentenceAt, textIn } from "./places";
import { groupsIn, type Scope } from "./scopes";

/** Two passages that are copies of each other but for their gaps. */
export interface NearCopy extends Alignment {
  readonly gaps: readonly Gap[];
}

/** A list of this many matching items counts though they are short. */
const LONG_LIST = 4;

export function wordsInLinks(links: readonly Link[]): number {
  return sumOf(links, ({ group }) => group.representative.words);
}

const clashInDetail = rememberedForPairs(
  (a: Sentence, b: Sentence) => isLightEdit(a.text, b.text) && factsClash(a.text, b.text),
);

/** The judge can take a long sentence for the same though one fact in it differs. */
function isSound({ a, b }: Link): boolean {
  return a.page.statements[a.index] === b.page.statements[b.index] || !clashInDetail(sentenceAt(a), sentenceAt(b));
}

const isTouchedUp = rememberedForPairs(
  ({ text: a }: Statement, { text: b }: Statement) =>
    isLightEdit(a, b) && !factsClash(a, b) && namesMissingFrom(a, b).length + namesMissingFrom(b, a).length === 0,
);

/** Light edits that fall short of the threshold. They are not reported, but can hold two copies of a passage together. */
export function* doubtfulTwinsIn(pairs: readonly Pair[], threshold: number): Steps<Rewording[]> {
  const twins: Rewording[] = [];
  yield* visitAll(pairs, ({ a, b, judgement }) => {
    const verdict = judgement.verdict!;
    if (verdict.label === "same" && verdict.probabilities.same < threshold && isTouchedUp(a, b))
      twins.push({ a, b, verdict });
  });
  return twins;
}

export function* nearCopiesIn(scopes: readonly Scope[], matches: Matches, minimumWords: number): Steps<NearCopy[]> {
  const copies: NearCopy[] = [];
  for (const scope of scopes) {
    for (const alignment of yield* alignmentsIn(scope, yield* groupsIn(scope, matches))) {
      const links = alignment.links.filter(isSound);
      if (links.length < 2 || wordsInLinks(links) < (links.length >= LONG_LIST ? 1 : 2) * minimumWords) continue;
      const copy = { ...alignment, links, gaps: gapsOf(links) };
      if (copy.gaps.length > 0 || innerSpotsOf(copy).length > 0) copies.push(copy);
      yield;
    }
  }
  return copies;
}

/** The places inside a copy that may hold one sentence in two wordings. */
function innerSpotsOf({ links, gaps }: NearCopy): Pick<Gap, "a" | "b">[] {
  const reworded = links.slice(1, -1).filter(({ a, b }) => a.page.statements[a.index] !== b.page.statements[b.index]);
  return [
    ...reworded.map(({ a, b }) => ({ a: { ...a, length: 1 }, b: { ...b, length: 1 } })),
    ...gaps.filter(({ a, b, isInside }) => isInside && a.length === 1 && b.length === 1),
  ];
}

/** The pairs that `bridged` and `driftsOf` need a verdict on. */
export function* questionsOn(copies: readonly NearCopy[]): Steps<TextPair[]> {
  const questions: TextPair[] = [];
  for (const copy of copies) {
    for (const { a, b } of [...copy.gaps, ...innerSpotsOf(copy)])
      if (a.length > 0 && b.length > 0) questions.push([textIn(a), textIn(b)]);
    yield;
  }
  return questions;
}

/** Adds the rewordings that the search or the threshold missed in the middle of a passage, so that they do not split it. */
export function* bridged(
  matches: Matches,
  copies: readonly NearCopy[],
  verdictOn: VerdictOn,
  threshold: number,
): Steps<Matches> {
  const rewordings: Rewording[] = [];
  for (const copy of copies) {
    for (const { a, b } of innerSpotsOf(copy)) {
      const [textA, textB] = [textIn(a), textIn(b)];
      const verdict = verdictOn(textA, textB);
      if (!verdict || verdict.probabilities.same < threshold) continue;
      if (verdict.label === "parallel" || verdict.label === "conflict" || factsClash(textA, textB)) continue;
      rewordings.push({ a: a.page.statements[a.index]!, b: b.page.statements[b.index]!, verdict });
    }
    yield;
  }
  return withMatches(matches, rewordings);
}
