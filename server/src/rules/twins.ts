// The places that still say what a page said before an edit.
import { comparePlaces, placesIn, statementAt, textIn, type Place, type Stretch } from "../index/places";
import type { Statement } from "../index/statements";
import { NONE } from "../index/table";
import { alignmentThrough, MAX_GAP } from "../passages/alignment";
import type { History } from "../passages/edits";
import { nearCopyOf, scoreOf } from "../passages/gaps";
import type { Reader } from "../passages/reader";
import { countWords, identityOf } from "../prose";
import { differenceOf, termsOf, without } from "../text";
import { isAddition, speaksOfOwnSubjects } from "./disagreement";
import { matchBetween } from "./match";
import { identitiesIn } from "./rule";
import { namesOwnSubject } from "./subject";

export interface Twin {
  /** Empty where the twin lacks what was added. */
  readonly spot: Stretch;
  readonly around: Stretch;
  readonly score: number;
  readonly verbatim: boolean;
}

/** Every edit asks about several statements, so the judge alone turns away the unlikely ones. */
const MIN_TWIN_CHANCE = 0.4;

/** An edit to what only one of two overlapping sentences says is nothing to the other. */
function touchesSharedPart(old: string, current: string, twin: string): boolean {
  const lost = without(termsOf(old), termsOf(current));
  return differenceOf(current, twin).clashes || without(lost, termsOf(twin)).length < lost.length;
}

/** The statements that say what the old text did, and not what the new text does, with their scores. */
function statementsLike(before: Stretch, after: Stretch, reader: Reader): Map<Statement, number> {
  const { statements, criteria } = reader;
  const [old, current] = [textIn(before), textIn(after)];
  const like = new Map<Statement, number>();
  for (const statement of reader.corpus.statementsNear(old, criteria.minimumWords)) {
    const text = statements.textFor(statement);
    if (text === current || identityOf(text) === identityOf(old)) continue;
    const match = matchBetween(old, text, criteria.thresholds.twin, reader, MIN_TWIN_CHANCE);
    if (!match || (match.kind === "overlap" && !touchesSharedPart(old, current, text))) continue;
    const now = matchBetween(current, text, criteria.thresholds.twin, reader, MIN_TWIN_CHANCE);
    const isUpToDate = now && (match.kind === "overlap" || (now.kind === "same" && now.score >= match.score));
    if (!isUpToDate) like.set(statement, match.score);
  }
  like.set(statements.withIdentity(identitiesIn(before)[0]!), 1);
  for (const [identity, same] of criteria.labels.of(identityOf(old)) ?? []) {
    if (same) like.set(statements.withIdentity(identity), 1);
    else like.delete(statements.withIdentity(identity));
  }
  for (const statement of [NONE, ...placesIn(after).map(statementAt)]) like.delete(statement);
  return like;
}

/** A short sentence is a twin only among the same neighbours, as an item of a copied list is. */
function sharesNeighbours(before: Stretch, { page, index }: Place, minimumWords: number): boolean {
  const identityAt = ({ page, index }: Place, offset: number): string | undefined =>
    index + offset >= 0 && index + offset < page.length ? identityOf(page.textAt(index + offset)) : undefined;
  let [sentences, words] = [0, 0];
  for (const way of [-1, 1]) {
    for (let offset = way; words < 2 * minimumWords; offset += way) {
      const old = identityAt(before, offset);
      if (old === undefined || old !== identityAt({ page, index }, offset)) break;
      sentences++;
      words += countWords(page.textAt(index + offset));
    }
  }
  return words >= (sentences >= 3 ? 1 : 2) * minimumWords;
}

function comparableWith({ page }: Place, places: readonly Place[], reader: Reader): Place[] {
  const zone = reader.zoneOf(page);
  return places.filter((place) => zone === undefined || (reader.zoneOf(place.page) ?? zone) === zone);
}

export function twinsOfEdit(before: Stretch, after: Stretch, history: History, reader: Reader): Twin[] {
  const { minimumWords } = reader.criteria;
  const identities = identitiesIn(before);
  const isShort = countWords(textIn(before)) < minimumWords;
  return [...statementsLike(before, after, reader)].flatMap(([statement, score]) => {
    const [identity, places] = [reader.identityOf(statement), reader.placesOf(statement)];
    const verbatim = identity === identities[0];
    // Text that moved out of the edited page is no twin, and nor is text that nobody had written yet.
    const copiesBefore = history.copiesLostOf(identity) + places.filter((place) => !history.isAdded(place)).length;
    if (copiesBefore < (verbatim ? 2 : 1)) return [];
    return comparableWith(after, places, reader).flatMap((place): Twin[] => {
      const spot = { ...place, length: verbatim ? Math.min(before.length, place.page.length - place.index) : 1 };
      if (verbatim && identitiesIn(spot).join("\n") !== identities.join("\n")) return [];
      return isShort && !sharesNeighbours(before, place, minimumWords) ? [] : [{ spot, around: spot, score, verbatim }];
    });
  });
}

/** The copies of the passage that the sentences were written into. */
export function twinsOfAddition(added: Stretch, history: History, reader: Reader): Twin[] {
  const { page, index, length } = added;
  const isNew = (place: Place): boolean =>
    history.isAdded(place) && history.copiesLostOf(reader.identityOf(statementAt(place))) === 0;
  if (length > MAX_GAP || !placesIn(added).every(isNew)) return [];

  const twinAt = (own: Place, copy: Place): Twin[] => {
    const scope = reader.scopeOf(reader.zoneOf(page) ?? reader.zoneOf(copy.page));
    const group = scope.groupAt(own.page, own.index);
    if (!group || group !== scope.groupAt(copy.page, copy.index) || comparePlaces(own, copy) === 0) return [];
    const [mine, theirs] = comparePlaces(own, copy) < 0 ? (["a", "b"] as const) : (["b", "a"] as const);
    const ties = mine === "a" ? alignmentThrough(own, copy, scope, reader) : alignmentThrough(copy, own, scope, reader);
    const near = ties && nearCopyOf(ties, reader.criteria.minimumWords);
    const gap = near?.gaps.find((one) => one[mine].index === index && one[mine].length === length);
    if (!near || !gap || gap[theirs].length > 0 || !isAddition(added, gap[theirs], reader)) return [];
    if (near.ties.filter(({ a, b }) => !isNew(a) && !isNew(b)).length < 2 || speaksOfOwnSubjects(near)) return [];
    if (namesOwnSubject(textIn(added), added, "", copy)) return [];
    const verbatim = near.ties.every(({ a, b }) => statementAt(a) === statementAt(b));
    return [{ spot: gap[theirs], around: gap.around[theirs], score: scoreOf(near), verbatim }];
  };
  return [index - 1, index + length]
    .filter((beside) => page.inOneRun(index, beside))
    .flatMap((beside) => {
      const places = reader.placesOf(reader.clusterOf(page.statementAt(beside))?.statements ?? []);
      return comparableWith(added, places, reader).flatMap((copy) => twinAt({ page, index: beside }, copy));
    });
}
