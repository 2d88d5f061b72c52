import { append, type Steps } from "../collections";
import type { Statement } from "./corpus";
import type { Group } from "./groups";
import type { Place } from "./places";
import type { Scope } from "./scopes";

/** Two passages whose sentences match in order, with a few between them that do not. */
export interface Alignment {
  readonly zone: string | undefined;
  /** At least two, in order. */
  readonly links: readonly Link[];
}

export interface Link {
  readonly a: Place;
  readonly b: Place;
  readonly group: Group;
}

export const LONGEST_GAP = 3;
/** Up to this many copies are each aligned with all the others. More are aligned with the first few. */
const ALL_PAIRS_LIMIT = 24;
const HUBS = 4;
/** Further copies of a sentence in one run are not linked, which keeps a page of one repeated sentence linear. */
const MOST_COPIES_IN_RUN = 4;

/** How far the next link may lie on each side, the nearest first. */
const STRIDES = Array.from({ length: (LONGEST_GAP + 1) ** 2 }, (_, at) => ({
  a: 1 + (at % (LONGEST_GAP + 1)),
  b: 1 + Math.floor(at / (LONGEST_GAP + 1)),
})).sort((one, other) => one.a + one.b - other.a - other.b);

/** The sentences of all the runs that have two grouped sentences or more, in one row. */
class Row {
  readonly places: Place[] = [];
  readonly groups: (Group | undefined)[] = [];
  private readonly runs: number[] = [];
  private readonly linked = new Set<number>();

  addRun({ page, index }: Place, groups: readonly (Group | undefined)[]): void {
    if (groups.filter(Boolean).length < 2) return;
    const run = this.runs.length;
    const copies = new Map<Group | undefined, number>();
    for (const [offset, group] of groups.entries()) {
      copies.set(group, (copies.get(group) ?? 0) + 1);
      this.places.push({ page, index: index + offset });
      this.groups.push(copies.get(group)! <= MOST_COPIES_IN_RUN ? group : undefined);
      this.runs.push(run);
    }
  }

  /** The links that chain on from the pair both ways, where `a < b`. No link is given twice, and the sides never overlap. */
  chainThrough(a: number, b: number): [number, number][] {
    if (this.linked.has(this.keyOf(a, b))) return [];
    const after = this.follow(a, b, 1, (nextA) => nextA < b);
    const lastA = after.at(-1)?.[0] ?? a;
    const before = this.follow(a, b, -1, (_, nextB) => nextB > lastA);
    if (before.length + after.length === 0) return [];
    const chain: [number, number][] = [...before.reverse(), [a, b], ...after];
    for (const link of chain) this.linked.add(this.keyOf(...link));
    return chain;
  }

  private follow(a: number, b: number, way: 1 | -1, isApart: (a: number, b: number) => boolean): [number, number][] {
    const { groups, runs } = this;
    const links: [number, number][] = [];
    for (let at = 0; at < STRIDES.length; at++) {
      const [nextA, nextB] = [a + way * STRIDES[at]!.a, b + way * STRIDES[at]!.b];
      if (!groups[nextA] || groups[nextA] !== groups[nextB]) continue;
      if (runs[nextA] !== runs[a] || runs[nextB] !== runs[b] || !isApart(nextA, nextB)) continue;
      if (this.linked.has(this.keyOf(nextA, nextB))) break;
      links.push([nextA, nextB]);
      [a, b, at] = [nextA, nextB, -1];
    }
    return links;
  }

  private keyOf(a: number, b: number): number {
    return a * this.runs.length + b;
  }
}

export function* alignmentsIn(
  { zone, stretches, own }: Scope,
  groupOf: ReadonlyMap<Statement, Group>,
): Steps<Alignment[]> {
  const row = new Row();
  const groupFor = (statement?: Statement): Group | undefined => statement && groupOf.get(statement);
  for (const { page, index: first, length } of stretches) {
    const { sentences } = page.text;
    for (let [index, end] = [first, first + 1]; index < first + length; end++) {
      if (sentences[end]?.run === sentences[index]!.run) continue;
      if (end > index + 1) row.addRun({ page, index }, page.statements.slice(index, end).map(groupFor));
      index = end;
    }
    yield;
  }

  const copies = new Map<Group, number[]>();
  row.groups.forEach((group, at) => group && append(copies, group, at));
  const alignments: Alignment[] = [];
  for (const list of copies.values()) {
    for (const [rank, b] of list.entries()) {
      for (const a of list.slice(0, list.length <= ALL_PAIRS_LIMIT ? rank : Math.min(rank, HUBS))) {
        if (!own.has(row.places[a]!.page) && !own.has(row.places[b]!.page)) continue;
        const links = row
          .chainThrough(a, b)
          .map(([atA, atB]) => ({ a: row.places[atA]!, b: row.places[atB]!, group: row.groups[atA]! }));
        if (links.length > 0) alignments.push({ zone, links });
      }
      yield;
    }
  }
  return alignments;
}
