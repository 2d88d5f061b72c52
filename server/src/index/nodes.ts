import type { Nearness } from "../model/hamming";
import type { Model } from "../model/types";
import { identityOf } from "../prose";
import { maskDigits } from "../text";
import { NeighbourIndex, type StoredNeighbours } from "./neighbours";
import type { Statement, Statements } from "./statements";
import { Columns, KeyedTable, keyOf, Lists, NONE, type StoredTable } from "./table";

/** Statements that differ only in their digits, as a row's number. The search sees them as one. */
export type Node = number;

/** `first` is the member whose vector stands for all, and `hash` is of the text that it had when it was chosen. */
const NODES = { first: [Int32Array, 1], hash: [Float64Array, 1], row: [Int32Array, 1] } as const;
const ROWS = { node: [Int32Array, 1] } as const;

export interface StoredNodes extends Record<"nodes" | "rows", StoredTable> {
  readonly members: ReturnType<Lists["store"]>;
  readonly vectors: StoredNeighbours;
}

/** The statements that the model reads, with their vectors and nearest neighbours. */
export class Nodes {
  readonly vectors: NeighbourIndex;
  /** Those that wait for `setVector`. */
  readonly unencoded: Set<Node>;
  private readonly nodes: KeyedTable<typeof NODES>;
  private readonly rows: Columns<typeof ROWS>;
  private readonly members: Lists;

  constructor(
    private readonly statements: Statements,
    { width, thresholds: { hamming, cosine } }: Pick<Model, "width" | "thresholds">,
    stored?: StoredNodes,
  ) {
    this.vectors = new NeighbourIndex(width, { hamming, cosine, sharesBand: true }, stored?.vectors);
    this.nodes = new KeyedTable(NODES, stored?.nodes);
    this.rows = new Columns(ROWS, stored?.rows);
    this.members = new Lists(stored?.members);
    const { row } = this.nodes.columns;
    this.unencoded = new Set(this.all().filter((node) => row[node] === NONE));
  }

  all(): Node[] {
    return this.nodes.rows();
  }

  of(statement: Statement): Node {
    return this.members.ownerOf(statement);
  }

  atRow(row: number): Node {
    return this.rows.columns.node[row]!;
  }

  /** In no set order. */
  membersOf(node: Node, limit?: number): Statement[] {
    return this.members.itemsOf(node, limit);
  }

  textOf(node: Node): string {
    return this.statements.textFor(this.nodes.columns.first[node]!);
  }

  neighboursOf(node: Node): { node: Node; cosine: number }[] {
    const list = this.vectors.neighboursOf(this.nodes.columns.row[node]!);
    return list.map(({ row, cosine }) => ({ node: this.atRow(row), cosine }));
  }

  nearest(vector: Int8Array, limit: number, nearness?: Nearness): { members: Statement[]; cosine: number }[] {
    return this.vectors.nearest(vector, limit, nearness).map(({ row, cosine }) => {
      const members = this.membersOf(this.atRow(row));
      return { members: members.sort((a, b) => this.statements.hashOf(a) - this.statements.hashOf(b)), cosine };
    });
  }

  /** Gives 0 for a statement that has no vector. */
  cosinesTo(vector: Int8Array): (statement: Statement) => number {
    const cosines = this.vectors.cosinesTo(vector);
    return (statement) => cosines[this.nodes.columns.row[this.of(statement)]!] ?? 0;
  }

  /** This and `leave` return the node, which must then be settled. */
  join(statement: Statement): Node {
    const key = keyOf(maskDigits(identityOf(this.statements.textFor(statement))));
    const node = this.nodes.find(key) || this.nodes.insert(key);
    this.members.add(node, statement);
    return node;
  }

  leave(statement: Statement): Node {
    const node = this.of(statement);
    this.members.remove(statement);
    return node;
  }

  /** Brings nodes up to date with their members. Returns the nodes that had one of them for a neighbour. */
  settle(changed: Iterable<Node>): Node[] {
    const [touchedRows, removedRows] = [new Set<number>(), new Set<number>()];
    const { first, hash, row } = this.nodes.columns;
    for (const node of changed) {
      const oldRow = row[node]!;
      first[node] = this.firstMemberOf(node);
      if (first[node] === NONE) {
        this.nodes.remove(node);
        this.unencoded.delete(node);
      } else if (this.statements.hashOf(first[node]) !== hash[node]) {
        [hash[node], row[node]] = [this.statements.hashOf(first[node]), NONE];
        this.unencoded.add(node);
      }
      if (oldRow !== NONE) touchedRows.add(oldRow);
      if (oldRow !== row[node]) removedRows.add(oldRow);
    }
    const listing = [...this.vectors.listing(touchedRows)].filter((one) => !removedRows.has(one));
    this.vectors.remove(removedRows);
    return listing.map((one) => this.atRow(one));
  }

  setVector(node: Node, vector: Int8Array): void {
    const row = this.vectors.add(vector, this.nodes.columns.hash[node]!);
    this.nodes.columns.row[node] = row;
    this.rows.cover(row);
    this.rows.columns.node[row] = node;
    this.unencoded.delete(node);
  }

  store(): StoredNodes {
    const { nodes, rows, members, vectors } = this;
    return { nodes: nodes.store(), rows: rows.store(), members: members.store(), vectors: vectors.store() };
  }

  private firstMemberOf(node: Node): Statement {
    const { statements } = this;
    const [first = NONE, ...others] = this.membersOf(node);
    return others.reduce((best, one) => (statements.textFor(one) < statements.textFor(best) ? one : best), first);
  }
}
