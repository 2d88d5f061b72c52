// Teams with a notion of their own, and one draw of a team's labels.
import { identityOf } from "../../server/src/prose";
import type { LabelledPair } from "../../server/src/train/fineTuning/types";
import { Random } from "../../server/src/train/random";
import type { Evidence, Lesson } from "../../server/src/tuning/learn";
import type { Row, SeenRow, Source } from "./sources";

export interface Team {
  readonly name: string;
  /** Without one, it labels the pairs of a site. */
  readonly publicSet?: string;
  readonly labelOf: (row: Row) => LabelledPair["label"];
}

function team(name: string, isDuplicate: (row: Row) => boolean, publicSet?: string): Team {
  return { name, publicSet, labelOf: (row) => (isDuplicate(row) ? "same" : "not-same") };
}

export const OTHER_NOTIONS = [
  team("An overlap is a duplicate", ({ label }) => label === "same" || label === "overlap"),
  team("Only `worth` across files", ({ worth, file_a, file_b }) => worth === "1" && file_a !== file_b),
  team("MRPC", ({ label }) => label === "1", "mrpc"),
  team("PARADE", ({ label }) => label === "1", "parade"),
];
export const WORTH = team("All that is `worth`", ({ worth }) => worth === "1");
export const OURS: Team = { name: "Labels like ours", labelOf: ({ label }) => label as LabelledPair["label"] };

export interface Draw {
  readonly labelled: readonly Lesson[];
  readonly test: readonly Lesson[];
  readonly evidence: Evidence;
}

export function draw({ labelOf }: Team, { pool, test, evidence }: Source, count: number, seed: number): Draw {
  const rows = new Random(seed).shuffled(pool).slice(0, count);
  const taken = new Set(rows.flatMap(({ a, b }) => [identityOf(a), identityOf(b)]));
  const isApart = ({ texts }: SeenRow["seen"]): boolean => !texts.some((text) => taken.has(identityOf(text)));
  const lessonOf = (row: SeenRow): Lesson => ({ ...row, stock: undefined, label: labelOf(row), base: row.seen });
  return {
    labelled: rows.map(lessonOf),
    test: test.filter(({ seen }) => isApart(seen)).map(lessonOf),
    evidence: { dismissed: evidence.dismissed.filter(isApart), settled: evidence.settled.filter(isApart) },
  };
}
