import type { ChangeListener } from "../index/corpus";
import type { Page } from "../index/page";
import type { PageChange } from "../index/pageChange";
import { placeKey, runsAround } from "../index/places";
import type { Statement } from "../index/statements";
import { Columns, keyOf, type StoredTable } from "../index/table";
import { breathe } from "../io/pace";
import { pageRead, slotRead, type Reader } from "../passages/reader";
import type { Cluster } from "../passages/scope";
import type { Draft, DraftOccurrence } from "../rules/rule";
import { ResultTable, type Result, type StoredResultTable } from "./resultTable";

type Move = Pick<PageChange, "start" | "oldEnd" | "end">;

/** By statement: a hash of all that its neighbours can see of it and its group, or 0 if it is in no cluster. */
const LOOKS = { hash: [Float64Array, 1] } as const;

export interface StoredResults extends Record<"ungrouped" | "exposed" | "unchecked", Int32Array> {
  readonly looks: StoredTable;
  readonly results: StoredResultTable;
}

function lookOf(statement: Statement, { groups }: Cluster, { statements }: Reader): number {
  const inZones = [...groups].map(([zone, byStatement]) => {
    const group = byStatement.get(statement);
    if (!group) return zone;
    const { representative, scores, ...rest } = group;
    return [zone, statements.hashOf(representative), scores.get(statement), Object.values(rest)];
  });
  return keyOf(JSON.stringify([statements.hashOf(statement), inZones]))[0];
}

function slotsOf(page: Page | undefined): Set<string> {
  return new Set(page?.headings.map(({ title }) => slotRead(page, title)));
}

/** What the rules have found in each cluster, and which clusters a change has put in doubt. */
export class Results implements ChangeListener {
  /** Their clusters have to be checked. */
  readonly unchecked: Set<Statement>;
  /** Their clusters may have other groups now. */
  private readonly ungrouped: Set<Statement>;
  /** They look different now to the other sentences of their runs. */
  private readonly exposed: Set<Statement>;
  private results: ResultTable;
  private readonly looks: Columns<typeof LOOKS>;
  private readonly changedReads = new Set<string>();
  /** By page, in order. */
  private readonly moves = new Map<number, Move[]>();

  constructor(stored?: StoredResults) {
    this.unchecked = new Set(stored?.unchecked);
    this.ungrouped = new Set(stored?.ungrouped);
    this.exposed = new Set(stored?.exposed);
    this.results = new ResultTable(stored?.results);
    this.looks = new Columns(LOOKS, stored?.looks);
  }

  get size(): number {
    return this.results.size;
  }

  /** About how many statements have yet to be checked. */
  get waiting(): number {
    return this.ungrouped.size + this.unchecked.size;
  }

  /** By cluster. With `pages`, of the clusters that have a draft there, or one with a spot anywhere. */
  drafts(pages?: readonly Page[]): (readonly Draft[])[] {
    const { results } = this;
    const some = pages && [...results.ownersWithPlaceIn(pages.map(({ id }) => id)), ...results.ownersWithSpot()];
    return Array.from(some ? new Set(some) : results.owners(), (owner) => results.draftsOf(owner));
  }

  /** Call when what decides the findings has changed. */
  restart(statements: readonly Statement[]): void {
    this.results = new ResultTable();
    for (const statement of statements) this.ungrouped.add(statement);
  }

  pageChanged({ old, page, start, oldEnd, end }: PageChange): void {
    if (this.results.isEmpty) return;
    if (old) {
      this.changedReads.add(pageRead(old));
      this.moves.set(old.id, [...(this.moves.get(old.id) ?? []), { start, oldEnd, end }]);
    }
    const [before, after] = [slotsOf(old), slotsOf(page)];
    for (const slot of [...before, ...after]) if (before.has(slot) !== after.has(slot)) this.changedReads.add(slot);
  }

  statementChanged(statement: Statement): void {
    this.ungrouped.add(statement);
  }

  linkChanged(rarer: Statement, other: Statement): void {
    this.ungrouped.add(rarer).add(other);
    // Whatever rests on the link has a place beside each end.
    this.exposed.add(rarer);
  }

  /** Call when all pairs are linked. Works out `unchecked`. */
  async spread(reader: Reader, signal?: AbortSignal): Promise<void> {
    for (const statement of this.ungrouped) {
      this.regroup(statement, reader);
      await breathe(signal);
    }
    const seenRuns = new Set<number>();
    for (const statement of this.exposed) {
      for (const { page, index, length } of runsAround(reader.placesOf(statement))) {
        if (seenRuns.has(placeKey(page.id, index))) continue;
        seenRuns.add(placeKey(page.id, index));
        this.changedReads.add(pageRead(page));
        for (let at = index; at < index + length; at++) this.unchecked.add(page.statementAt(at));
      }
      this.exposed.delete(statement);
      await breathe(signal);
    }
    this.catchUp();
  }

  set({ statements }: Cluster, result: Result): void {
    for (const statement of statements) this.unchecked.delete(statement);
    this.results.set(statements[0]!, result);
  }

  store(): StoredResults {
    this.catchUp();
    return {
      unchecked: Int32Array.from(this.unchecked),
      ungrouped: Int32Array.from(this.ungrouped),
      exposed: Int32Array.from(this.exposed),
      looks: this.looks.store(),
      results: this.results.store(),
    };
  }

  private regroup(statement: Statement, reader: Reader): void {
    const cluster = reader.clusterOf(statement);
    if (cluster) this.unchecked.add(statement);
    for (const member of cluster?.statements ?? [statement]) {
      this.ungrouped.delete(member);
      this.results.delete(member);
      this.looks.cover(member);
      const look = cluster ? lookOf(member, cluster, reader) : 0;
      if (look !== this.looks.columns.hash[member]) this.exposed.add(member);
      this.looks.columns.hash[member] = look;
    }
  }

  /** Moves the drafts along with their text, and drops the results that rest on something that has changed. */
  private catchUp(): void {
    const { results, changedReads, moves } = this;
    const outdated = results.ownersReading(changedReads);
    for (const owner of results.ownersWithPlaceIn(moves.keys())) {
      const drafts = results.draftsOf(owner).map((draft) => this.moved(draft));
      if (drafts.every((draft) => draft !== undefined)) results.move(owner, drafts);
      else outdated.add(owner);
    }
    for (const owner of outdated) {
      results.delete(owner);
      this.unchecked.add(owner);
    }
    changedReads.clear();
    moves.clear();
  }

  /** Nothing, if the run of an occurrence has changed. */
  private moved(draft: Draft): Draft | undefined {
    const occurrences: DraftOccurrence[] = [];
    for (const occurrence of draft.occurrences) {
      let { index } = occurrence;
      for (const { start, oldEnd, end } of this.moves.get(occurrence.page) ?? []) {
        if (index >= oldEnd) index += end - oldEnd;
        else if (index >= start) return undefined;
      }
      occurrences.push(index === occurrence.index ? occurrence : { ...occurrence, index });
    }
    return occurrences.every((one, at) => one === draft.occurrences[at]) ? draft : { ...draft, occurrences };
  }
}
