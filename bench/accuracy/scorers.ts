import Fuse from "fuse.js";
import { existsSync, readFileSync } from "node:fs";
import type { Model, Verdict } from "../../server/src/model/types";
import { verdictOn } from "../../server/src/rules/verdict";
import type { PairSet, ScoredRow } from "./sets";

export interface Scorer {
  readonly title: string;
  /** The rows that it has a score for. */
  score(set: PairSet): ScoredRow[];
}

/** What peers.py wrote, by row. */
export function keptScores(peer: string, name: string): Map<number, number> {
  const file = `bench/accuracy/scores/${peer}/${name}.tsv`;
  const lines = existsSync(file) ? readFileSync(file, "utf8").trimEnd().split("\n") : [];
  return new Map(lines.map((line) => line.split("\t").map(Number) as [number, number]));
}

function keptPeer(peer: string, title: string): Scorer {
  return {
    title,
    score(set) {
      const scores = keptScores(peer, set.name);
      return set.rows.flatMap(({ index, truth }) => (scores.has(index) ? [{ score: scores.get(index)!, truth }] : []));
    },
  };
}

function fuzzyLikeness(text: string, query: string): number {
  const fuse = new Fuse([text], { includeScore: true, ignoreLocation: true, ignoreFieldNorm: true, threshold: 1 });
  return 1 - (fuse.search(query)[0]?.score ?? 1);
}

export const PEERS: readonly Scorer[] = [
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

/** The probability of `same`, or for grades of similarity the encoder's cosine. */
export function sayonce(model: Model, stage: "verifier" | "judge"): Scorer {
  const verdictsOn = (rows: PairSet["rows"]): Verdict[] =>
    stage === "judge" ? model.judge(rows.map(({ a, b }) => [a, b])) : rows.map(({ a, b }) => verdictOn(model, [a, b]));
  return {
    title: stage === "judge" ? "Its Siamese judge alone" : "Sayonce",
    score({ rows, isGraded }) {
      const scores = isGraded
        ? rows.map(({ a, b }) => model.explain(a, b).cosine)
        : verdictsOn(rows).map(({ probabilities }) => probabilities.same);
      return rows.map(({ truth }, i) => ({ score: scores[i]!, truth }));
    },
  };
}
