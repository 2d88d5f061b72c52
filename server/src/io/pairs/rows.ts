// Splits delimited text into rows.
import { parse } from "csv-parse/sync";
import { columnsNamed } from "./columns";
import { isLabel } from "./labels";
import type { PairProblem, Row } from "./types";

/** The earlier wins a tie, so the comma, which prose and decimals have too, comes last. */
const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLE_LINES = 200;

interface Table {
  readonly rows: readonly Row[];
  readonly problems: readonly PairProblem[];
}

function isContent({ cells }: Row): boolean {
  const isComment = cells.length === 1 && /^(?:#|sep=.?$)/.test(cells[0]!);
  return !isComment && cells.some(Boolean);
}

export function splitAtTabs(text: string): Row[] {
  const rows = text.split("\n").map((line, i) => ({ cells: line.split("\t").map((cell) => cell.trim()), line: i + 1 }));
  return rows.filter(isContent);
}

function splitQuoted(text: string, delimiter: string): Table {
  const rows: Row[] = [];
  let line = 1;
  const keep = (cells: string[], { lines }: { lines: number }): null => {
    rows.push({ cells: cells.map((cell) => cell.trim()), line });
    line = lines + 1;
    return null;
  };
  try {
    const options = { delimiter, record_delimiter: "\n", relax_column_count: true, on_record: keep };
    parse(text, { ...options, relax_quotes: delimiter !== "\t", ltrim: delimiter !== "\t" });
    return { rows: rows.filter(isContent), problems: [] };
  } catch {
    const message = "A quoted cell is not closed properly, so the rest of the file cannot be read.";
    return { rows: rows.filter(isContent), problems: [{ line, severity: "error", message }] };
  }
}

/** Spreadsheets quote cells in tab-separated files, and most other tools do not. */
function split(text: string, delimiter: string): Table {
  const quoted = splitQuoted(text, delimiter);
  if (delimiter !== "\t") return quoted;
  const swallowsCells = quoted.rows.some(({ cells }) => cells.some((cell) => cell.includes("\t")));
  return quoted.problems.length > 0 || swallowsCells ? { rows: splitAtTabs(text), problems: [] } : quoted;
}

/**
 * Prose is full of commas, so the right delimiter is the one that gives a header, then labels, then even rows.
 * Papa Parse goes by even rows alone, and takes the comma in some short files that have no header.
 */
function plausibility({ rows }: Table): number {
  if (rows.some(({ cells }) => columnsNamed(cells))) return Infinity;
  const counts = new Map<number, number>();
  for (const { cells } of rows) {
    if (cells.length > 1) counts.set(cells.length, (counts.get(cells.length) ?? 0) + (cells.some(isLabel) ? 2 : 1));
  }
  return Math.max(0, ...counts.values());
}

export function splitDelimited(text: string): Table {
  const sample = text.split("\n", SAMPLE_LINES).join("\n");
  // Prose has no tabs, so where most lines have one it is the delimiter, whatever decimal commas suggest.
  const tabbed = splitAtTabs(sample);
  if (tabbed.filter(({ cells }) => cells.length > 1).length > tabbed.length / 2) return split(text, "\t");
  const scores = DELIMITERS.map((delimiter) => plausibility(split(sample, delimiter)));
  return split(text, DELIMITERS[scores.indexOf(Math.max(...scores))]!);
}
