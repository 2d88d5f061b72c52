import type { Verdict } from "../model/types";
import type { Pair } from "./candidates";
import { append, visitAll, type Steps } from "../collections";
import { compareText } from "../content";
import type { Corpus, Statement } from "./corpus";
import type { Labels } from "../rules/decisions";
import { wordingOf, wordingsClash, type Wording } from "./guard";
import type { Judgement } from "./judgements";

export interface Match {
  readonly other: Statement;
  readonly same: number;
  readonly stock: number;
  readonly labelled: boolean;
}

/** Which statements say the same thing, by the model and by the labels. */
export interface Matches {
  /** The best match first. */
  of(statement: Statement): readonly Match[];
  /** Of a repeated statement, judged against itself. */
  stockOf(statement: Statement): number | undefined;
  readonly labels: Labels;
}

export interface Rewording {
  readonly a: Statement;
  readonly b: Statement;
  readonly verdict: Verdict;
}

const NO_MATCHES: readonly Match[] = [];

function bestFirst(a: Match, b: Match): number {
  return b.same - a.same || compareText(a.other.hash, b.other.hash);
}

export function wordingFor(statement: Statement): Wording {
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
  return { of: (one) => byStatement.get(one) ?? NO_MATCHES, stockOf: (one) => stock.get(one), labels };
}

/** Adds the pairs that are neither matched nor labelled yet. */
export function withMatches(matches: Matches, rewordings: readonly Rewording[]): Matches {
  const changed = new Map<Statement, readonly Match[]>();
  const of = (one: Statement): readonly Match[] => changed.get(one) ?? matches.of(one);
  const add = (own: Statement, other: Statement, { probabilities: { same }, stock }: Verdict): void => {
    if (of(own).some((match) => match.other === other)) return;
    changed.set(own, [...of(own), { other, same, stock, labelled: false }].sort(bestFirst));
  };
  for (const { a, b, verdict } of rewordings) {
    if (a === b || matches.labels.of(a.identity)?.has(b.identity)) continue;
    add(a, b, verdict);
    add(b, a, verdict);
  }
  return { ...matches, of };
}

/** Where both have a pair, `later` holds. */
export function mergedMatches(earlier: Matches, later: Matches): Matches {
  const of = (one: Statement): readonly Match[] => {
    const [old, news] = [earlier.of(one), later.of(one)];
    if (news.length === 0) return old;
    return [...news, ...old.filter(({ other }) => !news.some((match) => match.other === other))].sort(bestFirst);
  };
  return { of, stockOf: (one) => later.stockOf(one) ?? earlier.stockOf(one), labels: later.labels };
}
