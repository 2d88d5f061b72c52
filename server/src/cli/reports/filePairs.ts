import { append, groupBy } from "../../collections";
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

function sentencesIn(shares: readonly Share[]): number {
  let [count, reached] = [0, 0];
  for (const [, start, end] of shares.toSorted((a, b) => a[1] - b[1])) {
    count += Math.max(0, end - Math.max(start, reached));
    reached = Math.max(reached, end);
  }
  return count;
}

/** Which files repeat which, those that share most first. */
export function filePairsOf(findings: readonly Finding[]): FilePair[] {
  const pairs: { files: [string, string]; shares: Share[] }[] = [];
  const byFiles = new Map<string, Map<string, Share[]>>();
  for (const [index, finding] of findings.entries()) {
    for (const [a, b] of finding.generated ? [] : pairsIn(finding)) {
      const [first, second] = compareText(a.file, b.file) <= 0 ? [a, b] : [b, a];
      if (!byFiles.has(first.file)) byFiles.set(first.file, new Map());
      const others = byFiles.get(first.file)!;
      const isNew = !others.has(second.file);
      append(others, second.file, [index, second.indexes.start, second.indexes.end]);
      if (isNew) pairs.push({ files: [first.file, second.file], shares: others.get(second.file)! });
    }
  }
  return pairs
    .map(({ files, shares }) => ({ files, sentences: sentencesIn(shares), shares }))
    .sort((a, b) => b.sentences - a.sentences);
}
