import type { Statement } from "../index/statements";
import { bytesOf, KeyedTable, keyOf, Lists, NONE, type StoredTable } from "../index/table";
import type { Tracked } from "../passages/reader";
import type { Draft } from "../rules/rule";

export type Result = Tracked<readonly Draft[]>;

export interface StoredResultTable {
  readonly owners: Int32Array;
  /** A line of JSON for each owner. */
  readonly drafts: Uint8Array;
  readonly grounds: StoredTable;
  readonly groundsByOwner: ReturnType<Lists["store"]>;
}

const HAS_SPOT = "spot";

function placeIn(page: number): string {
  return `place ${page}`;
}

/** Each cluster's drafts, under its first statement. Those that a page or a read bears on are found without a search. */
export class ResultTable {
  /** Stored drafts stay JSON until they are needed, so that an open file does not wait for all the others. */
  private readonly drafts = new Map<Statement, readonly Draft[] | string>();
  /** A row for each read of a result, for each page of its drafts, and for having a spot. */
  private readonly grounds: KeyedTable<Record<never, never>>;
  private readonly groundsByOwner: Lists;

  constructor(stored?: StoredResultTable) {
    const lines = stored ? bytesOf(stored.drafts).toString().split("\n") : [];
    stored?.owners.forEach((owner, at) => this.drafts.set(owner, lines[at]!));
    this.grounds = new KeyedTable({}, stored?.grounds);
    this.groundsByOwner = new Lists(stored?.groundsByOwner);
  }

  /** How many clusters have drafts. */
  get size(): number {
    return this.drafts.size;
  }

  get isEmpty(): boolean {
    return this.grounds.count === 0;
  }

  owners(): Iterable<Statement> {
    return this.drafts.keys();
  }

  ownersReading(reads: Iterable<string>): Set<Statement> {
    const owners = new Set<Statement>();
    for (const key of Array.from(reads, keyOf)) {
      for (let row = this.grounds.find(key); row !== NONE; row = this.grounds.find(key, row))
        owners.add(this.groundsByOwner.ownerOf(row));
    }
    return owners;
  }

  ownersWithPlaceIn(pages: Iterable<number>): Set<Statement> {
    return this.ownersReading(Array.from(pages, placeIn));
  }

  ownersWithSpot(): Set<Statement> {
    return this.ownersReading([HAS_SPOT]);
  }

  draftsOf(owner: Statement): readonly Draft[] {
    let drafts = this.drafts.get(owner)!;
    if (typeof drafts === "string") this.drafts.set(owner, (drafts = JSON.parse(drafts) as Draft[]));
    return drafts;
  }

  set(owner: Statement, { value, reads }: Result): void {
    this.delete(owner);
    if (value.length > 0) this.drafts.set(owner, value);
    const names = new Set(reads);
    for (const { page, spot } of value.flatMap(({ occurrences }) => occurrences)) {
      names.add(placeIn(page));
      if (spot) names.add(HAS_SPOT);
    }
    for (const name of names) this.groundsByOwner.add(owner, this.grounds.insert(keyOf(name)));
  }

  /** For the same drafts at other indexes. */
  move(owner: Statement, drafts: readonly Draft[]): void {
    this.drafts.set(owner, drafts);
  }

  delete(owner: Statement): void {
    this.drafts.delete(owner);
    for (const row of this.groundsByOwner.itemsOf(owner)) {
      this.groundsByOwner.remove(row);
      this.grounds.remove(row);
    }
  }

  store(): StoredResultTable {
    const lines = Array.from(this.drafts.values(), (own) => (typeof own === "string" ? own : JSON.stringify(own)));
    return {
      owners: Int32Array.from(this.owners()),
      drafts: Buffer.from(lines.join("\n")),
      grounds: this.grounds.store(),
      groundsByOwner: this.groundsByOwner.store(),
    };
  }
}
