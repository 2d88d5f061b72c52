import { sumOf, visitAll, type Steps } from "../collections";
import { compareText } from "../content";
import type { Statement } from "./corpus";
import { wordingsClash, type Wording } from "./guard";
import { wordingFor, type Match, type Matches } from "./matches";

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

const NO_SCORES: ReadonlyMap<Statement, number> = new Map();

/** `counts` has the copies of each statement that may be grouped. A statement with no twin gets no group. */
export function* groupsOf(counts: ReadonlyMap<Statement, number>, matches: Matches): Steps<Map<Statement, Group>> {
  const groups = new Map<Statement, Group>();
  const isFree = (statement: Statement): boolean => counts.has(statement) && !groups.has(statement);

  const centres: { statement: Statement; degree: number }[] = [];
  yield* visitAll(counts.keys(), (statement) => {
    const degree = sumOf(matches.of(statement), ({ other }) => Number(counts.has(other)));
    if (degree > 0) centres.push({ statement, degree });
  });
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
    const stock = matches.stockOf(statement) ?? 0;
    groups.set(statement, { representative: statement, scores: NO_SCORES, size, stock, labelled: label === true });
    yield;
  }
  return groups;
}

/** The free matches of the centre that do not contradict each other, and whatever is labelled the same as one of them. */
function starAround(centre: Statement, matches: Matches, isFree: (one: Statement) => boolean): Match[] {
  const members: Match[] = [];
  const identities = new Set([centre.identity]);
  const wordings = new Map<string, Wording>();
  const queue = [...matches.of(centre)];

  for (const match of queue) {
    const { identity } = match.other;
    if (!isFree(match.other) || identities.has(identity)) continue;
    if ([...(matches.labels.of(identity) ?? [])].some(([other, same]) => !same && identities.has(other))) continue;
    if (!match.labelled) {
      const wording = wordingFor(match.other);
      if (wordingsClash(wording, wordings.get(wording.frame) ?? wording)) continue;
      wordings.set(wording.frame, wording);
    }
    members.push(match);
    identities.add(identity);
    queue.push(...matches.of(match.other).filter(({ labelled }) => labelled));
  }
  return members;
}
