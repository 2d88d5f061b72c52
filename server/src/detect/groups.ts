import type { Verdict } from "../model/types";
import type { Pair } from "./candidates";
import { append, sumOf, visitAll, type Steps } from "./collections";
import { compareText } from "./content";
import type { Corpus, Statement } from "./corpus";
import type { Labels } from "./decisions";
import { wordingOf, wordingsClash, type Wording } from "./guard";
import type { Judgement } from "./judgements";

/** Statements that say the same thing. Each matches the representative, so a chain of likenesses cannot snowball. */
export interface Group {
  readonly representative: Statement;
  /** Each other member's score against the representative. */
  readonly scores: ReadonlyMap<Statement, number>;
  /** How many sentences it has, verbatim copies included. */
  readonly size: number;
  /** The probability that it is a stock phrase. */
  readonly stock: number;
  /** A writer has said that it is a duplicate. */
  readonly labelled: boolean;
}

interface Match {
  readonly other: Statement;
  readonly same: number;
  readonly stock: number;
  readonly labelled: boolean;
}

/** Which statements say the same thing, by the model and by the labels. */
export interface Matches {
  /** The best match first. */
  readonly byStatement: ReadonlyMap<Statement, readonly Match[]>;
  /** Of each repeated statement, judged against itself. */
  readonly stock: ReadonlyMap<Statement, number>;
  readonly labels: Labels;
}

export interface Rewording {
  readonly a: Statement;
  readonly b: Statement;
  readonly verdict: Verdict;
}

const NO_SCORES: ReadonlyMap<Statement, number> = new Map();

function bestFirst(a: Match, b: Match): number {
  return b.same - a.same || compareText(a.other.hash, b.other.hash);
}

function wordingFor(statement: Statement): Wording {
  return (statement.wording ??= wordingOf(statement.text));
}

/** A `threshold` above 1 leaves verbatim copies only. */
export function* matchesOf(pairs: readonly Pair[], corpus: Corpus, labels: Labels, threshold: number): Steps<Matches> {
  const byStatement = new Map<Statement, Match[]>();
  const stock = new Map<Statement, number>();
  const seen = new Set<Judgement>();
  yield* visitAll(pairs, ({ a, b, judgement }) => {
    const verdict = judgement.verdict!;
    const { same } = verdict.probabilities;
    if (a === b) stock.set(a, verdict.stock);
    if (a === b || same < threshold || seen.has(judgement) || labels.of(a.identity)?.has(b.identity)) return;
    seen.add(judgement);
    if (wordingsClash(wordingFor(a), wordingFor(b))) return;
    append(byStatement, a, { other: b, same, stock: verdict.stock, labelled: false });
    append(byStatement, b, { other: a, same, stock: verdict.stock, labelled: false });
  });
  for (const identity of threshold <= 1 ? labels.identities() : []) {
    const statement = corpus.find(identity);
    for (const [otherIdentity, same] of labels.of(identity)!) {
      const other = corpus.find(otherIdentity);
      if (!same || !statement || !other || other === statement) continue;
      append(byStatement, statement, { other, same: 1, stock: 0, labelled: true });
    }
    yield;
  }
  yield* visitAll(byStatement.values(), (matches) => matches.sort(bestFirst));
  return { byStatement, stock, labels };
}

/** Adds the pairs that are neither matched nor labelled yet. */
export function withMatches(matches: Matches, rewordings: readonly Rewording[]): Matches {
  if (rewordings.length === 0) return matches;
  const byStatement = new Map(matches.byStatement);
  const add = (own: Statement, other: Statement, { probabilities: { same }, stock }: Verdict): void => {
    const list = byStatement.get(own) ?? [];
    if (list.some((match) => match.other === other)) return;
    byStatement.set(own, [...list, { other, same, stock, labelled: false }].sort(bestFirst));
  };
  for (const { a, b, verdict } of rewordings) {
    if (a === b || matches.labels.of(a.identity)?.has(b.identity)) continue;
    add(a, b, verdict);
    add(b, a, verdict);
  }
  return { ...matches, byStatement };
}

/** `counts` has the copies of each statement that may be grouped. A statement with no twin gets no group. */
export function* groupsOf(counts: ReadonlyMap<Statement, number>, matches: Matches): Steps<Map<Statement, Group>> {
  const groups = new Map<Statement, Group>();
  const isFree = (statement: Statement): boolean => counts.has(statement) && !groups.has(statement);

  const centres = [...matches.byStatement]
    .filter(([statement]) => counts.has(statement))
    .map(([statement, list]) => ({ statement, degree: sumOf(list, ({ other }) => Number(counts.has(other))) }));
  yield;
  centres.sort(
    (a, b) =>
      b.degree - a.degree ||
      counts.get(b.statement)! - counts.get(a.statement)! ||
      compareText(a.statement.hash, b.statement.hash),
  );
  for (const { statement } of centres) {
    const members = isFree(statement) ? starAround(statement, matches, isFree) : [];
    if (members.length === 0) continue;
    const group: Group = {
      representative: statement,
      scores: new Map(members.map(({ other, same }) => [other, same])),
      size: counts.get(statement)! + sumOf(members, ({ other }) => counts.get(other)!),
      stock: sumOf(members, ({ stock }) => stock) / members.length,
      labelled: members.some(({ labelled }) => labelled),
    };
    groups.set(statement, group);
    for (const { other } of members) groups.set(other, group);
    yield;
  }

  for (const [statement, size] of counts) {
    if (size < 2 || groups.has(statement)) continue;
    const label = matches.labels.of(statement.identity)?.get(statement.identity);
    if (label === false) continue;
    const stock = matches.stock.get(statement) ?? 0;
    groups.set(statement, { representative: statement, scores: NO_SCORES, size, stock, labelled: label === true });
    yield;
  }
  return groups;
}

/** The free matches of the centre that do not contradict each other, and whatever is labelled the same as one of them. */
function starAround(centre: Statement, { byStatement, labels }: Matches, isFree: (one: Statement) => boolean): Match[] {
  const members: Match[] = [];
  const identities = new Set([centre.identity]);
  const wordings = new Map<string, Wording>();
  const queue = [...byStatement.get(centre)!];

  for (const match of queue) {
    const { identity } = match.other;
    if (!isFree(match.other) || identities.has(identity)) continue;
    if ([...(labels.of(identity) ?? [])].some(([other, same]) => !same && identities.has(other))) continue;
    if (!match.labelled) {
      const wording = wordingFor(match.other);
      if (wordingsClash(wording, wordings.get(wording.frame) ?? wording)) continue;
      wordings.set(wording.frame, wording);
    }
    members.push(match);
    identities.add(identity);
    queue.push(...byStatement.get(match.other)!.filter(({ labelled }) => labelled));
  }
  return members;
}
