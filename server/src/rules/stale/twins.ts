// The places that still say what a page said before an edit.
import { comparePlaces, placesIn, statementAt, textIn, type Place, type Stretch } from "../../index/places";
import type { Statement } from "../../index/statements";
import { NONE } from "../../index/table";
import { alignmentThrough, MAX_GAP } from "../../passages/alignment";
import type { Edit } from "../../passages/edits";
import type { History } from "../../passages/history";
import { nearCopyOf, scoreOf } from "../../passages/gaps";
import type { Reader } from "../../passages/reader";
import { countWords, identityOf } from "../../prose";
import { differenceOf, english, HEAVY_EDIT, termsOf, without } from "../../text";
import { isAddition, speaksOfOwnSubjects } from "../disagreement";
import { GATE_CHANCE } from "../link";
import { matchBetween, type Match } from "../match";
import { identitiesIn } from "../rule";
import { entryTermOf, namesOwnSubject } from "../subject";
import { shouldFollow } from "./draft";

export interface Twin {
  /** Empty where the twin lacks what was added. */
  readonly spot: Stretch;
  readonly around: Stretch;
  readonly score: number;
  readonly verbatim: boolean;
}

/** All the additions of a change are together aligned with about this many copies, and each with at least the second. */
const [MAX_ALIGNMENTS, MIN_ALIGNMENTS] = [2000, 12];
/** Any edit could take a match that is less sure under the line. */
const MIN_SURE_MATCH = 0.7;

/** Whether the edit leaves a twin in other words wrong, and not only saying more or less, or something else. */
function isContradicted(twin: string, match: Match, old: string, current: string, reader: Reader): boolean {
  const { likeness, isLight, changes, clashes } = differenceOf(old, current);
  // A sentence that has given way to another is a deletion, which is free.
  if (likeness < HEAVY_EDIT && !changes.some(({ kind }) => kind === "quantity")) return false;
  if (clashes && differenceOf(current, twin).clashes) return true;
  if (match.kind === "overlap" || match.score < MIN_SURE_MATCH) {
    // An edit to what only one of the two says is nothing to the other.
    const lost = without(termsOf(old), termsOf(current));
    if (!isLight || without(lost, termsOf(twin)).length === lost.length) return false;
  }
  const now = matchBetween(current, twin, reader.criteria.thresholds.twin, reader, GATE_CHANCE);
  if (!now) return true;
  return isLight && match.kind === "same" && (now.kind === "overlap" || now.score < match.score);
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

/** The option, function or the like that the place is under. */
function entryAt(place: Place): string | undefined {
  return entryTermOf(place) ?? place.page.headingsAt(place.index).find(({ isCode }) => isCode)?.title;
}

/** The places that had the statement when they and `before` were both in the docs. */
function placesWith(statement: Statement, score: number, before: Stretch, history: History, reader: Reader): Twin[] {
  if (statement === NONE) return [];
  const [identities, identity, places] = [
    identitiesIn(before),
    reader.identityOf(statement),
    reader.placesOf(statement),
  ];
  const verbatim = identity === identities[0];
  // Text that moved out of the edited page is no twin, and nor is text that nobody had written yet.
  const copiesBefore = history.copiesLostOf(identity) + places.filter((place) => !history.isAdded(place)).length;
  if (copiesBefore < (verbatim ? 2 : 1)) return [];
  return places.flatMap((place): Twin[] => {
    const spot = { ...place, length: verbatim ? Math.min(before.length, place.page.length - place.index) : 1 };
    return verbatim && identitiesIn(spot).join("\n") !== identities.join("\n")
      ? []
      : [{ spot, around: spot, score, verbatim }];
  });
}

/** Finds the twins of one old text, for each of the places where it stood. */
export class TwinsOfText {
  private readonly old: string;
  private readonly verbatimTwins: readonly Twin[];
  private rewordedTwins:
    readonly { readonly text: string; readonly match: Match; readonly twins: readonly Twin[] }[] | undefined;

  constructor(
    private readonly before: Stretch,
    private readonly history: History,
    private readonly reader: Reader,
  ) {
    this.old = textIn(before);
    this.verbatimTwins = placesWith(
      reader.statements.withIdentity(identitiesIn(before)[0]!),
      1,
      before,
      history,
      reader,
    );
  }

  verbatim(before: Stretch, now: Place): Twin[] {
    return this.thatApply(this.verbatimTwins, before, now);
  }

  /** Those that say all that the old text did. */
  all(before: Stretch, now: Place): Twin[] {
    const reworded = this.reworded().flatMap(({ match, twins }) => (match.kind === "same" ? twins : []));
    return this.thatApply([...this.verbatimTwins, ...reworded], before, now);
  }

  /** This rests on the old text alone, so it asks for no verdict at each keystroke. */
  hasAny({ before, after }: Edit): boolean {
    const twins = [...this.verbatimTwins, ...this.reworded().flatMap(({ twins }) => twins)];
    return this.thatApply(twins, before, after).length > 0;
  }

  /** Those that say what the old text did, and not what the new text does. */
  missing({ before, after }: Edit): Twin[] {
    const [{ old, reader }, current, own] = [this, textIn(after), placesIn(after).map(statementAt)];
    const reworded = this.reworded().flatMap(({ text, match, twins }) => {
      const mayHaveMissed = text !== current && this.thatApply(twins, before, after).length > 0;
      return mayHaveMissed && isContradicted(text, match, old, current, reader) ? twins : [];
    });
    const twins = [...this.verbatimTwins, ...reworded].filter(({ spot }) => !own.includes(statementAt(spot)));
    return this.thatApply(twins, before, after);
  }

  private reworded(): NonNullable<TwinsOfText["rewordedTwins"]> {
    const { old, before, history, reader } = this;
    const { statements, criteria } = reader;
    if (this.rewordedTwins) return this.rewordedTwins;
    const labelled = [...(criteria.labels.of(identityOf(old))?.keys() ?? [])].map((one) =>
      statements.withIdentity(one),
    );
    const near = new Set([...reader.corpus.statementsNear(old, criteria.minimumWords), ...labelled]);
    return (this.rewordedTwins = [...near].flatMap((statement) => {
      const twins = placesWith(statement, 1, before, history, reader);
      if (twins.length === 0 || twins[0]!.verbatim) return [];
      const text = statements.textFor(statement);
      const match = matchBetween(old, text, criteria.thresholds.twin, reader, GATE_CHANCE);
      return match ? { text, match, twins: twins.map((twin) => ({ ...twin, score: match.score })) } : [];
    }));
  }

  private thatApply(twins: readonly Twin[], before: Stretch, now: Place): Twin[] {
    const { old, reader } = this;
    const { minimumWords } = reader.criteria;
    const [isShort, entry] = [
      countWords(old) < minimumWords,
      english.ofOwnEntry.test(old) ? entryAt(before) : undefined,
    ];
    return twins.filter(
      ({ spot }) =>
        shouldFollow(spot, now, reader) &&
        (!isShort || sharesNeighbours(before, spot, minimumWords)) &&
        (entry === undefined || (entryAt(spot) ?? entry) === entry),
    );
  }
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
    const ties = mine === "a" ? alignmentThrough(own, copy, scope) : alignmentThrough(copy, own, scope);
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
      const most = Math.max(MIN_ALIGNMENTS, MAX_ALIGNMENTS / history.changes.length);
      const copies = places.filter(
        (copy) =>
          shouldFollow(copy, added, reader) &&
          !history.isAdded({ page: copy.page, index: copy.index + index - beside }),
      );
      return copies.slice(0, most).flatMap((copy) => twinAt({ page, index: beside }, copy));
    });
}
