import { groupBy } from "../../collections";
import { compareText } from "../../content";
import type { Finding, Occurrence } from "../../rules/finding";

/** Beyond this, each file is paired with the original's only: all pairs would be too many to mean anything. */
const MOST_FULLY_PAIRED = 10;

type Share = readonly [finding: number, start: number, end: number];

export interface FilePair {
  /** In order, and the same twice for a file that repeats itself. */
  readonly files: readonly [string, string];
  /** How many sentences of the second file are repeats. */
  readonly sentences: number;
  /** Those sentences, by the index of their finding. They may overlap. */
  readonly shares: readonly Share[];
}

function pairsIn({ occurrences }: Finding): (readonly [Occurrence, Occurrence])[] {
  const firsts = [...groupBy(occurrences, ({ file }) => file).values()].map(([first]) => first!);
  if (firsts.length === 1) return occurrences.slice(1).map((copy) => [occurrences[0]!, copy]);
  const hubs = firsts.length > MOST_FULLY_PAIRED ? firsts.slice(0, 1) : firsts;
  return hubs.flatMap((hub, at) => firsts.slice(at + 1).map((other) => [hub, other] as const));
}

/** Which files repeat which, those that share most first. */
export function filePairsOf(findings: readonly Finding[]): FilePair[] {
  const pairs = new Map<string, { files: [string, string]; sentences: Set<number>; shares: Share[] }>();
  for (const [index, finding] of findings.entries()) {
    for (const [a, b] of finding.generated ? [] : pairsIn(finding)) {
      const [first, second] = compareText(a.file, b.file) <= 0 ? [a, b] : [b, a];
      const key = `${first.file}\0${second.file}`;
      const pair = pairs.get(key) ?? { files: [first.file, second.file], sentences: new Set(), shares: [] };
      pairs.set(key, pair);
      pair.shares.push([index, second.indexes.start, second.indexes.end]);
      for (let at = second.indexes.start; at < second.indexes.end; at++) pair.sentences.add(at);
    }
  }
  return [...pairs.values()]
    .map(({ files, sentences, shares }) => ({ files, sentences: sentences.size, shares }))
    .sort((a, b) => b.sentences - a.sentences);
}
