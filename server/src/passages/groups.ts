import { sumOf } from "../collections";
import type { PairLink } from "../index/pairs";
import type { Statement, Statements } from "../index/statements";
import { differenceOf } from "../text";
import type { Thresholds } from "./criteria";

/** An edge between two statements. */
export interface Link extends PairLink {
  readonly other: Statement;
  readonly labelled: boolean;
}

/** Statements that say the same thing. Each matches the representative, so a chain of likenesses cannot snowball. */
export interface Group {
  readonly representative: Statement;
  /** Each other member's score against the representative. */
  readonly scores: ReadonlyMap<Statement, number>;
  readonly words: number;
  /** How many sentences it has. Past `EXACT_COPIES` it is rounded down, so that one more seldom changes a finding. */
  readonly copies: number;
  readonly isStock: boolean;
  /** The highest among its links. */
  readonly worth: number;
  /** It stands on verbatim copies, which need less worth to be shown. */
  readonly isCopied?: boolean;
  /** It only bridges a passage, and some member says more than another. */
  readonly isPartial?: boolean;
  /** A writer has said that it is a duplicate. */
  readonly labelled: boolean;
}

export interface Graph {
  readonly statements: Pick<Statements, "hashOf" | "wordsIn" | "textFor">;
  /** The best first. */
  linksOf(statement: Statement): readonly Link[];
  /** What a writer has said of the two: whether they are the same. */
  labelOn(a: Statement, b: Statement): boolean | undefined;
  /** Of a repeated statement, if the model reads it. */
  copyLinkOf(statement: Statement): PairLink | undefined;
}

type Evidence = Pick<Link, "stock" | "worth" | "labelled">;
type IsFree = (statement: Statement) => boolean;

const EXACT_COPIES = 32;
/** A new member is checked against this many of the best, which keeps a huge group linear. */
const MAX_COMPARED = 16;
/** Of a repeat that is too short for the ranker, or in another language. */
export const UNREAD = { stock: 0, worth: 0.5 };
const NO_SCORES: ReadonlyMap<Statement, number> = new Map();

function rounded(copies: number): number {
  return copies <= EXACT_COPIES ? copies : 2 ** Math.floor(Math.log2(copies));
}

/** The free matches of the centre that do not contradict each other, and whatever is labelled the same as one of them. */
function starAround(centre: Statement, matches: readonly Link[], graph: Graph, isFree: IsFree): Link[] {
  const { statements } = graph;
  const members = new Map<Statement, Link>();
  const queue = [...matches];
  for (const link of queue) {
    const { other } = link;
    if (!isFree(other) || other === centre || members.has(other)) continue;
    const earlier = [...members.keys()];
    if ([centre, ...earlier].some((member) => graph.labelOn(member, other) === false)) continue;
    const clashes = (member: Statement): boolean => {
      const { clashes, isLight } = differenceOf(statements.textFor(member), statements.textFor(other));
      return clashes && isLight;
    };
    if (!link.labelled && earlier.slice(0, MAX_COMPARED).some(clashes)) continue;
    members.set(other, link);
    queue.push(...graph.linksOf(other).filter(({ labelled }) => labelled));
  }
  return [...members.values()];
}

/**
 * `counts` has the copies of each statement that may be grouped. A statement with no twin gets no group.
 * What is worth telling is grouped first, so that a passing remark neither joins a finding nor silences it.
 */
export function groupsOf(
  counts: ReadonlyMap<Statement, number>,
  graph: Graph,
  thresholds: Thresholds,
): Map<Statement, Group> {
  const { statements } = graph;
  const groups = new Map<Statement, Group>();
  const isFree: IsFree = (statement) => counts.has(statement) && !groups.has(statement);

  const matchesOf = (statement: Statement, minWorth: number): Link[] =>
    graph.linksOf(statement).filter(({ kind, other, worth }) => kind === "same" && worth >= minWorth && isFree(other));
  const add = (centre: Statement, members: readonly Link[], ofCopies?: Evidence): void => {
    const evidence = ofCopies ? [ofCopies, ...members] : members;
    const group: Group = {
      representative: centre,
      scores: members.length > 0 ? new Map(members.map(({ other, score }) => [other, score])) : NO_SCORES,
      words: statements.wordsIn(centre),
      copies: rounded(counts.get(centre)! + sumOf(members, ({ other }) => counts.get(other)!)),
      isStock: sumOf(evidence, ({ stock }) => stock) / evidence.length >= thresholds.stock,
      worth: evidence.reduce((best, { worth }) => Math.max(best, worth), 0),
      isCopied: ofCopies !== undefined,
      labelled: evidence.some(({ labelled }) => labelled),
    };
    for (const statement of [centre, ...members.map(({ other }) => other)]) groups.set(statement, group);
  };

  const groupMatches = (minWorth: number): void => {
    const centres = [...counts].map(([statement, copies]) => ({
      statement,
      copies,
      matches: matchesOf(statement, minWorth),
    }));
    centres.sort(
      (a, b) =>
        b.matches.length - a.matches.length ||
        b.copies - a.copies ||
        statements.hashOf(a.statement) - statements.hashOf(b.statement),
    );
    for (const { statement, matches } of centres) {
      const members = isFree(statement) ? starAround(statement, matches, graph, isFree) : [];
      if (members.length > 0) add(statement, members);
    }
  };

  // Verbatim copies take their light rewordings along.
  const groupCopies = (minWorth: number): void => {
    for (const [statement, copies] of counts) {
      const label = copies > 1 && isFree(statement) && graph.labelOn(statement, statement);
      const { stock, worth } = graph.copyLinkOf(statement) ?? UNREAD;
      if (label === false || (worth < minWorth && !label)) continue;
      const light = matchesOf(statement, minWorth).filter(
        ({ other }) => differenceOf(statements.textFor(statement), statements.textFor(other)).isLight,
      );
      add(statement, starAround(statement, light, graph, isFree), { stock, worth, labelled: label === true });
    }
  };

  groupMatches(thresholds.worth);
  groupCopies(thresholds.copyWorth);
  groupMatches(0);
  groupCopies(0);
  return groups;
}
