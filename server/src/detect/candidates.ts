import type { Nearness } from "../model/hamming";
import type { Model } from "../model/types";
import { append, groupBy, visitAll, type Steps } from "../collections";
import { compareText } from "../content";
import type { Statement } from "./corpus";
import type { Judgement, Judgements } from "./judgements";
import { NeighbourIndex } from "./neighbours";
import { maskDigits } from "./numbers";
import type { Neighbour, ScanItem } from "./scan";
import { isWorthJudging } from "./screen";

/** Statements that differ only in their digits. The search sees them as one. */
export interface Node {
  readonly key: string;
  /** In the order of their texts. The first one's vector stands for all. */
  members: readonly Statement[];
  /** The hash of the text that is, or is to be, encoded. */
  hash: string;
  row: number | undefined;
  /** Its members against those of its neighbours that name the same numbers, and each repeated member against itself. */
  pairs: readonly Pair[];
}

export interface Pair {
  readonly a: Statement;
  readonly b: Statement;
  readonly judgement: Judgement;
}

export interface NamedNeighbour {
  readonly hash: string;
  readonly cosine: number;
}

/** Members with the same numbers in other orders are rare. A limit keeps a made-up page of them linear. */
const MEMBERS_WITH_EQUAL_NUMBERS = 4;
const NO_PAIRS: readonly Pair[] = [];

/** Keeps track of the pairs that are worth judging while statements come and go. */
export class Candidates {
  readonly index: NeighbourIndex;
  /** The nodes that wait for `setVector`. */
  readonly unencoded = new Set<Node>();
  private readonly cosineFloor: number;
  private readonly nodes = new Map<string, Node>();
  private readonly nodeByRow: (Node | undefined)[] = [];
  private readonly recent = new Set<Node>();
  private readonly unpaired = new Set<Node>();

  constructor(
    model: Pick<Model, "width" | "thresholds">,
    private readonly isEligible: (statement: Statement) => boolean,
  ) {
    const { hamming, cosine } = model.thresholds;
    this.cosineFloor = cosine;
    this.index = new NeighbourIndex(model.width, { hamming, cosine, sharesBand: true });
  }

  /** Takes the result of `Corpus.settle`. */
  *update(changed: readonly Statement[]): Steps {
    const changedByKey = new Map<string, Statement[]>();
    for (const statement of changed) {
      append(changedByKey, maskDigits(statement.identity), statement);
      yield;
    }
    const [touchedRows, removedRows] = [new Set<number>(), new Set<number>()];
    for (const [key, statements] of changedByKey) {
      const node = this.nodes.get(key) ?? { key, members: [], hash: "", row: undefined, pairs: NO_PAIRS };
      const { row } = node;
      this.updateNode(node, statements);
      if (row !== undefined) touchedRows.add(row);
      if (row !== undefined && node.row === undefined) removedRows.add(row);
      yield;
    }
    for (const row of removedRows) this.nodeByRow[row] = undefined;
    this.markUnpaired(this.index.listing(touchedRows));
    this.index.remove(removedRows);
  }

  setVector(node: Node, vector: Int8Array): void {
    node.row = this.index.add(vector, node.hash);
    this.nodeByRow[node.row] = node;
    this.unencoded.delete(node);
  }

  absorbScan(items: readonly ScanItem[], triples: Float64Array): void {
    this.markUnpaired(this.index.absorb(items, triples));
  }

  /** Call when all is encoded and scanned. Neighbours are paired one after another, which saves the judge encodings. */
  *pair(judgements: Judgements): Steps {
    for (const first of this.unpaired) {
      const stack = [first];
      for (let node = stack.pop(); node; node = stack.pop()) {
        if (!this.unpaired.delete(node)) continue;
        const neighbours = this.promisingNeighboursOf(node);
        const pairs = pairsOf(node, neighbours).map(([a, b]) => ({ a, b, judgement: judgements.of(a, b) }));
        node.pairs = pairs.length > 0 ? pairs : NO_PAIRS;
        this.recent.add(node);
        stack.push(...neighbours);
        yield;
      }
    }
  }

  /** A pair comes twice if each side lists the other. */
  *pairs(): Steps<Pair[]> {
    const pairs: Pair[] = [];
    yield* visitAll(this.nodes.values(), (node) => node.pairs.forEach((pair) => pairs.push(pair)));
    return pairs;
  }

  /** The pairs of the nodes that have been paired since `forgetRecent`. */
  recentPairs(): Pair[] {
    return [...this.recent].flatMap(({ pairs }) => pairs);
  }

  forgetRecent(): void {
    this.recent.clear();
  }

  /** The vectors, by the hash of their text. They are views of the index, good until it next changes. */
  *vectors(): Steps<Map<string, Int8Array>> {
    const vectors = new Map<string, Int8Array>();
    yield* visitAll(this.nodes.values(), ({ hash, row }) => {
      if (row !== undefined) vectors.set(hash, this.index.vectorAt(row));
    });
    return vectors;
  }

  /** Each node's neighbours, by hash. Empty while a search is unfinished. */
  *neighbours(): Steps<Map<string, NamedNeighbour[]>> {
    const lists = new Map<string, NamedNeighbour[]>();
    if (!this.index.isScanned || this.unencoded.size > 0) return lists;
    const named = ({ row, cosine }: Neighbour): NamedNeighbour => ({ hash: this.nodeByRow[row]!.hash, cosine });
    yield* visitAll(this.nodes.values(), ({ hash, row }) => lists.set(hash, this.index.neighboursOf(row!).map(named)));
    return lists;
  }

  /** Takes the result of an earlier `neighbours`. Call when all is encoded, and before the first scan. */
  *restoreNeighbours(lists: ReadonlyMap<string, readonly NamedNeighbour[]>): Steps {
    const rows = new Map<string, number>();
    yield* visitAll(this.nodes.values(), ({ hash, row }) => rows.set(hash, row!));
    yield* visitAll(rows, ([own, row]) => {
      const list = lists
        .get(own)
        ?.map(({ hash, cosine }) => (rows.has(hash) ? { row: rows.get(hash)!, cosine } : undefined));
      if (list) this.index.restore(row, list);
    });
  }

  /** The statements that differ from this one in their digits alone, itself included. */
  readonly versionsOf = ({ identity }: Statement): readonly Statement[] =>
    this.nodes.get(maskDigits(identity))?.members ?? [];

  nearest(vector: Int8Array, limit: number, nearness?: Nearness): { members: readonly Statement[]; cosine: number }[] {
    return this.index
      .nearest(vector, limit, nearness)
      .map(({ row, cosine }) => ({ members: this.nodeByRow[row]?.members ?? [], cosine }));
  }

  private promisingNeighboursOf({ row, members }: Node): Node[] {
    const promising: Node[] = [];
    for (const { row: otherRow, cosine } of this.index.neighboursOf(row!)) {
      const other = this.nodeByRow[otherRow]!;
      if (isWorthJudging(members[0]!.text, other.members[0]!.text, cosine, this.cosineFloor)) promising.push(other);
    }
    return promising;
  }

  private updateNode(node: Node, changed: readonly Statement[]): void {
    const eligible = changed.filter((statement) => statement.count > 0 && this.isEligible(statement));
    const isChanged = new Set(changed);
    const members = node.members.filter((member) => !isChanged.has(member)).concat(eligible);
    node.members = members.sort((a, b) => compareText(a.text, b.text));
    const first = node.members[0];
    if (!first) {
      node.row = undefined;
      this.nodes.delete(node.key);
      this.unencoded.delete(node);
      this.unpaired.delete(node);
      this.recent.delete(node);
      return;
    }
    if (first.hash !== node.hash) {
      [node.hash, node.row] = [first.hash, undefined];
      this.unencoded.add(node);
    }
    this.nodes.set(node.key, node);
    this.unpaired.add(node);
  }

  private markUnpaired(rows: Iterable<number>): void {
    for (const row of rows) {
      const node = this.nodeByRow[row];
      if (node) this.unpaired.add(node);
    }
  }
}

/** Remembers the work for large nodes, which many others may list. */
const membersByNumbers = new WeakMap<Node["members"], Map<string, Statement[]>>();

function byNumbers({ members }: Node): Map<string, Statement[]> {
  const lists = membersByNumbers.get(members) ?? groupBy(members, ({ numbers }) => numbers);
  if (members.length > MEMBERS_WITH_EQUAL_NUMBERS) membersByNumbers.set(members, lists);
  return lists;
}

function pairsOf(node: Node, neighbours: readonly Node[]): [Statement, Statement][] {
  const pairs = node.members.filter(({ repeated }) => repeated).map((one): [Statement, Statement] => [one, one]);
  for (const neighbour of neighbours) {
    if (node.members.length === 1 && neighbour.members.length === 1) {
      const [a, b] = [node.members[0]!, neighbour.members[0]!];
      if (a.numbers === b.numbers) pairs.push([a, b]);
      continue;
    }
    const [few, many] = node.members.length <= neighbour.members.length ? [node, neighbour] : [neighbour, node];
    const others = byNumbers(many);
    for (const [numbers, own] of byNumbers(few)) {
      for (const b of others.get(numbers)?.slice(0, MEMBERS_WITH_EQUAL_NUMBERS) ?? []) {
        for (const a of own.slice(0, MEMBERS_WITH_EQUAL_NUMBERS)) pairs.push([a, b]);
      }
    }
  }
  return pairs;
}
