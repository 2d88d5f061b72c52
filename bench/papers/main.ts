// Prints the tables of docs/papers.md, and draws its figures.
// Usage: npm run bench:papers -- [ROW...] [figures], where a row is named as in the tables.
import { startTraining } from "../../models/recipe/stage";
import { markdownTable } from "../statistics";
import { CHI_HEADER, CHI_ROWS, chiCells } from "./chi";
import { drawFigures } from "./figures";
import { ZHANG_HEADER, ZHANG_ROWS, zhangCells } from "./zhang";

const EVERYTHING = [...Object.keys(CHI_ROWS), ...Object.keys(ZHANG_ROWS), "figures"];

async function printTable<Row extends string>(
  wanted: readonly string[],
  header: readonly string[],
  known: Record<Row, unknown>,
  cellsOf: (row: Row) => Promise<string[]>,
): Promise<void> {
  const rows: string[][] = [];
  for (const name of wanted) if (name in known) rows.push(await cellsOf(name as Row));
  if (rows.length > 0) console.log(`${markdownTable(header, rows)}\n`);
}

async function main(wanted: readonly string[]): Promise<void> {
  const unknown = wanted.find((name) => !EVERYTHING.includes(name));
  if (unknown) throw new Error(`There is no row "${unknown}". Choose from ${EVERYTHING.join(", ")}.`);
  await startTraining();
  await printTable(wanted, CHI_HEADER, CHI_ROWS, chiCells);
  await printTable(wanted, ZHANG_HEADER, ZHANG_ROWS, zhangCells);
  if (wanted.includes("figures")) await drawFigures();
}

void main(process.argv.length > 2 ? process.argv.slice(2) : EVERYTHING);
