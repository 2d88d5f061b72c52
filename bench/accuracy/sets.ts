import { readTable } from "../../models/recipe/data";
import { averagePrecision, spearman } from "../../server/src/model/metrics";

/** The development split is for choosing settings, and the test split only for reporting. */
export type Split = "dev" | "test";

export interface Row {
  /** Its place in the table, by which the peers' scores are kept. */
  readonly index: number;
  readonly a: string;
  readonly b: string;
  /** A grade, or 1 for the same statement and 0 for any other. */
  readonly truth: number;
}

export interface PairSet {
  readonly name: string;
  readonly title: string;
  readonly isGraded: boolean;
  readonly rows: readonly Row[];
}

export interface ScoredRow {
  readonly score: number;
  readonly truth: number;
}

function readSet(name: string, title: string, table: string, isGraded = false): PairSet {
  const rows = readTable<{ a: string; b: string; label: string }>(table).flatMap(({ a, b, label }, index) =>
    label === "overlap" ? [] : [{ index, a, b, truth: label === "same" ? 1 : Number(label) || 0 }],
  );
  return { name, title, isGraded, rows };
}

/** MRPC has no development split. */
export function readSets(split: Split): PairSet[] {
  return [
    ...[`found-${split}`, `written-${split}`].map((name) => readSet(name, `\`${name}\``, `labelled/${name}`)),
    readSet("stsb", "STS-B", `public/stsb/${split}`, true),
    ...(split === "test" ? [readSet("mrpc", "MRPC", "public/mrpc/test")] : []),
    readSet("paws", "PAWS", `public/paws-wiki/${split}`),
  ];
}

/** Spearman's correlation where the set is graded, and average precision elsewhere. */
export function measure({ isGraded }: PairSet, rows: readonly ScoredRow[]): number {
  if (!isGraded) return averagePrecision(rows.map(({ score, truth }) => ({ score, positive: truth === 1 })));
  return spearman(
    rows.map(({ score }) => score),
    rows.map(({ truth }) => truth),
  );
}
