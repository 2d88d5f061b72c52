import { groupBy, sumOf } from "../collections";
import { placeKey, type Place } from "../index/places";
import type { Group } from "./groups";
import type { Scope } from "./scope";

/** One or more sentences in a row that stand in several places. */
interface Repeat {
  /** One for each sentence. */
  readonly groups: readonly Group[];
  /** Where each occurrence starts, in the order of the pages. */
  readonly places: readonly Place[];
}

export interface Passage extends Repeat {
  /** Those of `groups` that are long enough to be worth a finding, or all if they are so only together. */
  readonly core: readonly Group[];
}

/** Sorts sentences that each stand between the same two groups into those that say the same, each set with its group. */
export type Bridge = (places: readonly Place[]) => { readonly group: Group; readonly places: readonly Place[] }[];

type Way = 1 | -1;

/** Short sentences, such as the items of a list, count once they add up to this many times the minimum of words. */
const SHORT_SENTENCES_FACTOR = 3;

export function wordsIn(groups: readonly Group[]): number {
  return sumOf(groups, ({ words }) => words);
}

function shifted(places: readonly Place[], by: number): readonly Place[] {
  return by === 0 ? places : places.map(({ page, index }) => ({ page, index: index + by }));
}

/** How long occurrences that start at the places can be without overlapping. */
function roomAt(places: readonly Place[]): number {
  return places.reduce((room, { page, index }, at) => {
    const before = places[at - 1];
    return before?.page === page ? Math.min(room, index - before.index) : room;
  }, Infinity);
}

/** `places` are where the repeat started before it grew. */
function grown({ groups }: Repeat, places: readonly Place[], added: readonly Group[], way: Way): Repeat {
  if (way === 1) return { groups: [...groups, ...added], places };
  return { groups: [...added.toReversed(), ...groups], places: shifted(places, -added.length) };
}

function edgeOf({ groups }: Repeat, way: Way): number {
  return way === 1 ? groups.length - 1 : 0;
}

/** Finds the passages that cannot grow at either end without losing an occurrence. */
export class Repeats {
  constructor(
    private readonly scope: Scope,
    private readonly minimumWords: number,
    private readonly bridge: Bridge,
    /** A bridge costs a verdict, so none is sought between groups of less worth. */
    private readonly minWorth: number,
  ) {}

  /** Those whose core starts with the group, less those whose occurrences all lie within longer ones. */
  startingWith(first: Group): Passage[] {
    const passages: Passage[] = [];
    const stack: Repeat[] = [{ groups: [first], places: this.scope.placesOfGroup(first) }];
    for (let seed = stack.pop(); seed; seed = stack.pop()) {
      const { places, groups } = seed;
      // If all can grow to the left, so can every part of them, and the group on the left will find it.
      const before = this.sharedBeside(seed, -1);
      if (before.some((group) => this.isLong(group) || !this.isLong(first))) continue;
      if (this.bridgedParts(seed, -1).some((part) => part.places.length === places.length)) continue;

      const repeat = grown(seed, places, this.sharedBeside(seed, 1), 1);
      const whole = grown(repeat, places, before, -1);
      const core = this.coreOf(whole.groups);
      // A "For example:" after some copies of a sentence does not make those copies a finding of their own.
      const isCommonest = whole.groups.lastIndexOf(core.at(-1)!) >= before.length + groups.length - 1;
      if (core[0] === first && isCommonest && !this.isCovered(whole, core.length)) passages.push({ ...whole, core });
      for (const part of this.partsOf(repeat, 1)) stack.push(part);
    }
    return passages;
  }

  private isLong({ words, labelled }: Group): boolean {
    return labelled || words >= this.minimumWords;
  }

  private coreOf(groups: readonly Group[]): readonly Group[] {
    const long = groups.filter((group) => this.isLong(group));
    return wordsIn(groups) - wordsIn(long) >= SHORT_SENTENCES_FACTOR * this.minimumWords ? groups : long;
  }

  /** The groups that all occurrences go on with, the nearest first. To the left, one long group is answer enough. */
  private sharedBeside(repeat: Repeat, way: Way): Group[] {
    const { places, groups } = repeat;
    const shared: Group[] = [];
    const room = roomAt(places) - groups.length;
    for (let offset = edgeOf(repeat, way); shared.length < room; offset += way) {
      const next = ({ page, index }: Place): Group | undefined => this.scope.groupBeside(page, index + offset, way);
      const group = next(places[0]!);
      if (!group || !places.every((place) => next(place) === group)) break;
      shared.push(group);
      if (way === -1 && (this.isLong(group) || !this.isLong(groups[0]!))) break;
    }
    return shared;
  }

  /** The longer repeats that some of the occurrences are in. */
  private partsOf(repeat: Repeat, way: Way): Repeat[] {
    const edge = edgeOf(repeat, way);
    const parts = this.bridgedParts(repeat, way);
    const byNext = groupBy(repeat.places, ({ page, index }) => this.scope.groupBeside(page, index + edge, way));
    for (const [group, places] of byNext) {
      if (group && places.length > 1 && roomAt(places) > repeat.groups.length)
        parts.push(grown(repeat, places, [group], way));
    }
    return parts;
  }

  /** Those that go on past one sentence that is in no one group, to another long one that they share. */
  private bridgedParts(repeat: Repeat, way: Way): Repeat[] {
    const { scope } = this;
    const edge = edgeOf(repeat, way);
    if (!this.isLong(repeat.groups[edge]!)) return [];
    const byFar = groupBy(repeat.places, ({ page, index }) =>
      page.inOneRun(index, index + edge + 2 * way) ? scope.groupAt(page, index + edge + 2 * way) : undefined,
    );
    return [...byFar].flatMap(([far, places]) => {
      if (!far || places.length < 2 || !this.isLong(far) || roomAt(places) < repeat.groups.length + 2) return [];
      if (Math.max(far.worth, repeat.groups[edge]!.worth) < this.minWorth) return [];
      const between = this.bridge(shifted(places, edge + way));
      return between.map((one) => grown(repeat, shifted(one.places, -edge - way), [one.group, far], way));
    });
  }

  private isCovered(passage: Repeat, coreLength: number): boolean {
    const covered = new Set<number>();
    for (const way of [1, -1] as const) {
      const stack = this.partsOf(passage, way);
      for (let part = stack.pop(); part; part = stack.pop()) {
        const offset = way === 1 ? 0 : part.groups.length - passage.groups.length;
        if (this.coreOf(part.groups).length === coreLength) stack.push(...this.partsOf(part, way));
        else for (const { page, index } of part.places) covered.add(placeKey(page.id, index + offset));
      }
    }
    return covered.size === passage.places.length;
  }
}
