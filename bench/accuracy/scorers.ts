import Fuse from "fuse.js";
import { existsSync, readFileSync } from "node:fs";
import type { Model } from "../../server/src/model/types";
import type { PairSet, ScoredRow } from "./sets";

export interface Scorer {
  readonly title: string;
  /** The rows that it has a score for. */
  score(set: PairSet): ScoredRow[];
}

/** What peers.py wrote, by row. */
export function keptScores(peer: string, { name }: PairSet): Map<number, number> {
  const file = `bench/accuracy/scores/${peer}/${name}.tsv`;
  const lines = existsSync(file) ? readFileSync(file, "utf8").trimEnd().split("\n") : [];
  return new Map(lines.map((line) => line.split("\t").map(Number) as [number, number]));
}

function keptPeer(peer: string, title: string): Scorer {
  return {
    title,
    score(set) {
      const scores = keptScores(peer, set);
      return set.rows.flatMap(({ index, truth }) => (scores.has(index) ? [{ score: scores.get(index)!, truth }] : []));
    },
  };
}

function fuzzyLikeness(text: string, query: string): number {
  const fuse = new Fuse([text], { includeScore: true, ignoreLocation: true, ignoreFieldNorm: true, threshold: 1 });
  return 1 - (fuse.search(query)[0]?.score ?? 1);
}

export const PEERS: readonly Scorer[] = [
  keptPeer("teacher", "Our pair teacher"),
  keptPeer("nli", "bart-large-mnli, both ways"),
  keptPeer("mpnet", "all-mpnet-base-v2"),
  keptPeer("minilm", "all-MiniLM-L6-v2"),
  keptPeer("static", "Model2Vec of MiniLM"),
  keptPeer("tfidf", "TF-IDF"),
  {
    title: "fuse.js",
    score: ({ rows }) => rows.map(({ a, b, truth }) => ({ score: fuzzyLikeness(a, b) + fuzzyLikeness(b, a), truth })),
  },
];

/** The judge's probability of `same`, or for grades of similarity the encoder's cosine. */
export function sayonce(model: Model): Scorer {
  return {
    title: "Sayonce",
    score({ rows, isGraded }) {
      const scores = isGraded
        ? rows.map(({ a, b }) => model.explain(a, b).cosine)
        : model.judge(rows.map(({ a, b }) => [a, b])).map(({ probabilities }) => probabilities.same);
      return rows.map(({ truth }, i) => ({ score: scores[i]!, truth }));
    },
  };
}
