import { groupBy } from "../collections";
import { LABELS, type TextPair, type Verdict } from "../model/types";
import { packVerdict, unpackVerdict } from "../model/verdict";
import { numbersOf } from "../text";
import type { Node, Nodes } from "./nodes";
import { isWorthJudging } from "./screen";
import type { Statement, Statements } from "./statements";
import { Columns, KeyedTable, keyOf, Lists, NONE, type StoredTable } from "./table";

/** Two statements that are worth judging, as a row's number. A repeated statement is paired with itself. */
export type Pair = number;

const KINDS = [undefined, "copy", "same", "overlap", "conflict"] as const;

/** What the rules make of a pair. One that is ruled out has none. */
export interface PairLink {
  readonly kind: NonNullable<(typeof KINDS)[number]>;
  /** The confidence in `kind`. */
  readonly score: number;
  readonly stock: number;
  /** The probability that a maintainer wants to be told of it. */
  readonly worth: number;
}

const SCORES = LABELS.length + 1;
const LINK_FIELDS = 4;
/** Who wants a pair, as bits: the node of its lower statement, that of its higher one, and a label. */
const [BY_LOWER, BY_HIGHER, BY_LABEL] = [1, 2, 4];
const PAIRS = { scores: [Float64Array, SCORES], wantedBy: [Uint8Array, 1], link: [Float64Array, LINK_FIELDS] } as const;
/** By statement: a hash of its numbers, or 0 until that is needed. */
const NUMBERS = { hash: [Float64Array, 1] } as const;
/** Members with the same numbers in other orders are rare. A limit keeps a made-up page of them linear. */
const MAX_MEMBERS_WITH_EQUAL_NUMBERS = 4;

export interface StoredPairs
  extends Record<"pairs" | "numbers", StoredTable>, Record<"unpaired" | "unjudged" | "unlinked", Int32Array> {
  readonly ends: ReturnType<Lists["store"]>;
}

/** The pairs that the search puts forward, with the judge's verdicts. A pair is first unjudged, and then unlinked. */
export class Pairs {
  /** The nodes whose members or neighbours have changed. */
  readonly unpaired: Set<Node>;
  readonly unjudged: Set<Pair>;
  readonly unlinked: Set<Pair>;
  private readonly pairs: KeyedTable<typeof PAIRS>;
  private readonly numbers: Columns<typeof NUMBERS>;
  /** By statement. A pair's ends are twice its number, and one more. */
  private readonly ends: Lists;
  /** Saves work on large nodes, which many others may list. */
  private readonly membersByNumbers = new Map<Node, Map<number, Statement[]>>();

  constructor(
    private readonly statements: Statements,
    private readonly nodes: Nodes,
    private readonly cosineFloor: number,
    private readonly onLinkChanged: (a: Statement, b: Statement) => void,
    stored?: StoredPairs,
  ) {
    this.pairs = new KeyedTable(PAIRS, stored?.pairs);
    this.numbers = new Columns(NUMBERS, stored?.numbers);
    this.ends = new Lists(stored?.ends);
    this.unpaired = new Set(stored?.unpaired ?? nodes.all());
    this.unjudged = new Set(stored?.unjudged);
    this.unlinked = new Set(stored?.unlinked);
  }

  /** The pairs of different statements that the search put forward and that have a verdict, in the order of their hashes. */
  judged(): { a: string; b: string; verdict: Verdict }[] {
    return this.pairs
      .rows()
      .filter((pair) => this.pairs.columns.wantedBy[pair] !== BY_LABEL && !this.unjudged.has(pair))
      .map((pair) => ({ pair, hashes: this.statementsOf(pair).map((one) => this.statements.hashOf(one)) }))
      .filter(({ hashes: [a, b] }) => a !== b)
      .sort(({ hashes: one }, { hashes: other }) => one[0]! - other[0]! || one[1]! - other[1]!)
      .map(({ pair }) => {
        const [a, b] = this.textsOf(pair);
        return { a, b, verdict: this.verdictOf(pair) };
      });
  }

  of(statement: Statement): Pair[] {
    return this.ends.itemsOf(statement).map((end) => end >> 1);
  }

  find(a: Statement, b: Statement): Pair {
    return this.pairs.find(a < b ? [a, b] : [b, a]);
  }

  /** In the order of their hashes. */
  statementsOf(pair: Pair): [Statement, Statement] {
    const { key } = this.pairs.columns;
    const [a, b] = [key[2 * pair]!, key[2 * pair + 1]!];
    return this.statements.hashOf(a) <= this.statements.hashOf(b) ? [a, b] : [b, a];
  }

  textsOf(pair: Pair): TextPair {
    const [a, b] = this.statementsOf(pair);
    return [this.statements.textFor(a), this.statements.textFor(b)];
  }

  verdictOf(pair: Pair): Verdict {
    return unpackVerdict([...this.pairs.columns.scores.subarray(SCORES * pair, SCORES * (pair + 1))]);
  }

  linkOf(pair: Pair): PairLink | undefined {
    const [{ link }, at] = [this.pairs.columns, LINK_FIELDS * pair];
    const kind = KINDS[link[at]!];
    return kind && { kind, score: link[at + 1]!, stock: link[at + 2]!, worth: link[at + 3]! };
  }

  setVerdict(pair: Pair, verdict: Verdict): void {
    this.pairs.columns.scores.set(packVerdict(verdict), SCORES * pair);
    this.unjudged.delete(pair);
    this.unlinked.add(pair);
  }

  setLink(pair: Pair, link: PairLink | undefined): void {
    const [column, at] = [this.pairs.columns.link, LINK_FIELDS * pair];
    const values = link ? [KINDS.indexOf(link.kind), link.score, link.stock, link.worth] : [0, 0, 0, 0];
    if (values.some((value, field) => value !== column[at + field])) this.onLinkChanged(...this.statementsOf(pair));
    column.set(values, at);
    this.unlinked.delete(pair);
  }

  /** Call when the labels, or what else decides a link, have changed. */
  forgetLinks(): void {
    for (const pair of this.pairs.rows()) {
      if (!this.unjudged.has(pair)) this.unlinked.add(pair);
      this.unwant(pair, BY_LABEL);
    }
  }

  /** Call when the statement's places, or what stands around them, have changed. */
  forgetLinksOf(statement: Statement): void {
    for (const pair of this.of(statement)) if (!this.unjudged.has(pair)) this.unlinked.add(pair);
  }

  addLabelled(a: Statement, b: Statement): void {
    this.want(a, b, BY_LABEL);
  }

  /** Call when a statement has gone, or has another text. */
  forget(statement: Statement): void {
    for (const pair of this.of(statement)) this.unwant(pair, BY_LOWER | BY_HIGHER | BY_LABEL);
    this.numbers.cover(statement);
    this.numbers.columns.hash[statement] = 0;
  }

  markUnpaired(nodes: Iterable<Node>): void {
    this.membersByNumbers.clear();
    for (const node of nodes) this.unpaired.add(node);
  }

  /** Call when all is encoded and scanned. Returns the neighbours that passed the screen. */
  pair(node: Node): Node[] {
    const { nodes, statements } = this;
    this.unpaired.delete(node);
    const members = nodes.membersOf(node);
    if (members.length === 0) return [];
    const text = nodes.textOf(node);
    const promising = nodes
      .neighboursOf(node)
      .filter((other) => isWorthJudging(text, nodes.textOf(other.node), other.cosine, this.cosineFloor))
      .map((other) => other.node);

    const wanted = new Set<Pair>();
    const want = (own: Statement, other: Statement): unknown =>
      wanted.add(this.want(own, other, own <= other ? BY_LOWER : BY_HIGHER));
    for (const member of members) if (statements.copiesOf(member) > 1) want(member, member);
    // More than two versions are a pattern, which each fills in for itself.
    if (members.length === 2) want(members[0]!, members[1]!);
    for (const other of promising) {
      // An overlap may add a number. Where either has versions, only those with the same numbers can match.
      const [only, second] = nodes.membersOf(other, 2);
      if (members.length === 1 && second === undefined) {
        want(members[0]!, only!);
        continue;
      }
      const [own, others] = [this.byNumbers(node), this.byNumbers(other)];
      for (const numbers of (own.size <= others.size ? own : others).keys())
        for (const a of own.get(numbers) ?? []) for (const b of others.get(numbers) ?? []) want(a, b);
    }
    for (const member of members) {
      for (const end of this.ends.itemsOf(member))
        if (!wanted.has(end >> 1)) this.unwant(end >> 1, end & 1 ? BY_HIGHER : BY_LOWER);
    }
    return promising;
  }

  store(): StoredPairs {
    return {
      pairs: this.pairs.store(),
      numbers: this.numbers.store(),
      ends: this.ends.store(),
      unpaired: Int32Array.from(this.unpaired),
      unjudged: Int32Array.from(this.unjudged),
      unlinked: Int32Array.from(this.unlinked),
    };
  }

  private byNumbers(node: Node): Map<number, Statement[]> {
    const { statements, numbers } = this;
    let lists = this.membersByNumbers.get(node);
    if (lists) return lists;
    const members = this.nodes.membersOf(node).sort((a, b) => statements.hashOf(a) - statements.hashOf(b));
    lists = groupBy(members, (member) => {
      numbers.cover(member);
      return (numbers.columns.hash[member] ||= keyOf(numbersOf(statements.textFor(member)))[0]);
    });
    for (const list of lists.values()) list.splice(MAX_MEMBERS_WITH_EQUAL_NUMBERS);
    if (members.length > MAX_MEMBERS_WITH_EQUAL_NUMBERS) this.membersByNumbers.set(node, lists);
    return lists;
  }

  private want(a: Statement, b: Statement, by: number): Pair {
    let pair = this.find(a, b);
    if (pair === NONE) {
      pair = this.pairs.insert(a < b ? [a, b] : [b, a]);
      this.ends.add(Math.min(a, b), 2 * pair);
      if (a !== b) this.ends.add(Math.max(a, b), 2 * pair + 1);
      this.unjudged.add(pair);
    }
    this.pairs.columns.wantedBy[pair]! |= by;
    return pair;
  }

  private unwant(pair: Pair, by: number): void {
    if ((this.pairs.columns.wantedBy[pair]! &= ~by) !== 0) return;
    this.setLink(pair, undefined);
    for (const end of [2 * pair, 2 * pair + 1]) if (this.ends.ownerOf(end) !== NONE) this.ends.remove(end);
    this.unjudged.delete(pair);
    this.pairs.remove(pair);
  }
}
