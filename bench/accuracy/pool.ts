// What a check shows of a pool of labelled pairs, beside mining by MiniLM's cosine.
import { readTable } from "../../models/recipe/data";
import { groupBy } from "../../server/src/collections";
import { nameFrom } from "../../server/src/engine/paths";
import type { Label } from "../../server/src/model/types";
import type { Finding, Position } from "../../server/src/rules/finding";
import { markdownTable, share } from "../statistics";
import { keptScores } from "./scorers";
import type { Split } from "./sets";

type Side = "a" | "b";
export interface PoolRow extends Record<"source" | "worth" | "shared_words" | `${"file" | "middle"}_${Side}`, string> {
  readonly label: Label;
}

/** A pair that shares less of its words than this is a real rewording. */
const REWORDED = 0.4;

const isSame = ({ label, worth }: PoolRow): boolean => label === "same" && worth === "1";
const FOUND: Record<string, (row: PoolRow) => boolean> = {
  "`same` found": isSame,
  "Reworded found": (row) => isSame(row) && Number(row.shared_words) < REWORDED,
  "`overlap` found": ({ label, worth }) => label === "overlap" && worth === "1",
};
const SHOWN: typeof FOUND = {
  "Shown and worthwhile": ({ worth }) => worth === "1",
  "Shown and wrong": ({ label }) => label === "parallel" || label === "different",
};

export function readPool(split: Split): PoolRow[] {
  return readTable(`labelled/pool-${split}`);
}

/** Those whose sentences lie in two occurrences of one finding that is not quiet. */
export function shownAmong(rows: readonly PoolRow[], findings: readonly Finding[], root: string): PoolRow[] {
  const places = findings.flatMap((finding) =>
    finding.quiet ? [] : finding.occurrences.map((at) => ({ finding, at })),
  );
  const byFile = groupBy(places, ({ at }) => nameFrom(root, at.file));
  const holders = (row: PoolRow, side: Side): typeof places => {
    const [line, character] = row[`middle_${side}`].split(":").map(Number) as [number, number];
    const past = (position: Position): number => line - position.line || character - position.character;
    return (
      byFile.get(row[`file_${side}`])?.filter(({ at }) => past(at.range.start) >= 0 && past(at.range.end) <= 0) ?? []
    );
  };
  return rows.filter((row) =>
    holders(row, "a").some((a) => holders(row, "b").some((b) => a.finding === b.finding && a !== b)),
  );
}

/** The pairs with the highest cosines, down to where they hold `wanted` worthwhile `same` ones. */
function mined(pool: readonly PoolRow[], cosines: ReadonlyMap<number, number>, wanted: number): PoolRow[] {
  const ranked = [...cosines].sort((a, b) => b[1] - a[1]).map(([index]) => pool[index]!);
  return ranked.slice(0, ranked.findIndex((row) => isSame(row) && --wanted === 0) + 1);
}

export function reportOnPool(pool: readonly PoolRow[], shown: readonly PoolRow[], split: Split): string {
  const cosines = keptScores("minilm", `pool-${split}`);
  const columns = [shown, mined(pool, cosines, shown.filter(isSame).length)];
  const rowsOf = (tests: typeof FOUND, totalOf: (own: readonly PoolRow[], test: typeof isSame) => number): string[][] =>
    Object.entries(tests).map(([title, test]) => [
      title,
      ...columns.map((own) => share(own.filter(test).length, totalOf(own, test))),
    ]);
  return markdownTable(
    ["Measure", "Sayonce", "MiniLM mining"],
    [...rowsOf(FOUND, (_, test) => pool.filter(test).length), ...rowsOf(SHOWN, (own) => own.length)],
  );
}
