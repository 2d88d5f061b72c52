import { sumOf, type Steps } from "../collections";
import type { Statement } from "./corpus";
import type { Group } from "./groups";
import { statementsIn, type Place, type Stretch } from "./places";
import { maximalRepeats, uncoveredRepeats, type Repeat } from "./repeats";

/** One or more sentences in a row that stand in several places. */
export interface Passage {
  /** One for each sentence. */
  readonly groups: readonly Group[];
  /** Those of `groups` that are long enough to be worth a finding, or all if they are so only together. */
  readonly core: readonly Group[];
  /** Where each occurrence starts, in the order of the pages. */
  readonly places: readonly Place[];
}

/** Short sentences, such as the items of a list, count once they add up to this many times the minimum of words. */
const SHORT_SENTENCES_FACTOR = 3;

/** The grouped sentences of all stretches in one row, with a gap wherever a passage must end. */
interface Sequence {
  readonly groups: (Group | undefined)[];
  readonly places: (Place | undefined)[];
}

function* sequenceOf(stretches: readonly Stretch[], groupOf: ReadonlyMap<Statement, Group>): Steps<Sequence> {
  const sequence: Sequence = { groups: [], places: [] };
  const lastSeenAt = new Map<Group, number>();
  let lastGap = 0;
  for (const { page, index: first, length } of stretches) {
    const { sentences } = page.text;
    let previous = NaN;
    for (let index = first; index < first + length; index++) {
      const statement = page.statements[index];
      const group = statement && groupOf.get(statement);
      if (!group) continue;
      const follows = previous === index - 1 && sentences[previous]!.run === sentences[index]!.run;
      // Ending a passage where a group comes again keeps a page of one repeated sentence linear.
      if (!follows || (lastSeenAt.get(group) ?? 0) > lastGap) {
        lastGap = sequence.groups.push(undefined) - 1;
        sequence.places.push(undefined);
      }
      lastSeenAt.set(group, sequence.groups.push(group) - 1);
      sequence.places.push({ page, index });
      previous = index;
    }
    yield;
  }
  return sequence;
}

export function wordsIn(groups: readonly Group[]): number {
  return sumOf(groups, ({ representative }) => representative.words);
}

export function* passagesOf(
  stretches: readonly Stretch[],
  groupOf: ReadonlyMap<Statement, Group>,
  minimumWords: number,
): Steps<Passage[]> {
  const sequence = yield* sequenceOf(stretches, groupOf);
  const groupsIn = ({ starts, length }: Repeat): Group[] =>
    sequence.groups.slice(starts[0], starts[0]! + length) as Group[];
  const coreOf = (groups: Group[]): Group[] => {
    const long = groups.filter(({ representative, labelled }) => labelled || representative.words >= minimumWords);
    return wordsIn(groups) - wordsIn(long) >= SHORT_SENTENCES_FACTOR * minimumWords ? groups : long;
  };

  // A "For example:" after some copies of a sentence does not make those copies a finding of their own.
  const commonestByCore = new Map<string, Repeat>();
  for (const repeat of yield* maximalRepeats(sequence.groups)) {
    const groups = groupsIn(repeat);
    const core = coreOf(groups);
    if (core.length === 0) continue;
    const trimmed = groups.slice(groups.indexOf(core[0]!), groups.indexOf(core.at(-1)) + 1);
    const key = trimmed.map(({ representative }) => representative.hash).join("");
    if (repeat.starts.length > (commonestByCore.get(key)?.starts.length ?? 0)) commonestByCore.set(key, repeat);
    yield;
  }

  const passages: Passage[] = [];
  for (const repeat of yield* uncoveredRepeats([...commonestByCore.values()], sequence.groups.length)) {
    const groups = groupsIn(repeat);
    passages.push({ groups, core: coreOf(groups), places: repeat.starts.map((start) => sequence.places[start]!) });
    yield;
  }
  return passages;
}

export function statementsAt({ page, index }: Place, { groups }: Passage): Statement[] {
  return statementsIn({ page, index, length: groups.length }) as Statement[];
}

/** The names of the pages that hold the passage, in order, each once. */
export function pageNamesOf({ places }: Passage): string[] {
  return [...new Set(places.map(({ page }) => page.name))];
}
