import { indexFrom, isBlank, lineOf, type Line } from "../lines";

/** The lines of each cell of each row, and the index of the line after the table. */
export interface Table {
  readonly rows: Line[][][];
  readonly end: number;
}

const GRID_BORDER = /^\+[-=][-=+]*\+$/;
const SIMPLE_BORDER = /^=+ [= ]*=$/;
/** More columns than this are left as one, to bound the work for each line. */
const MAXIMUM_COLUMNS = 50;

function cut(line: Line, left: number, from: number, to: number): Line {
  const start = Math.max(0, from - (line.indent - left));
  return lineOf(line.text.slice(start, Math.max(0, to - (line.indent - left))), line.start + start);
}

/**
 * Cells that wrap side by side are interleaved in the source, and a sentence's range is one stretch of it.
 * So of such a row only the longest wrapped cell is read, with the one-line cells before it.
 */
function readableCells(row: Line[][]): Line[][] {
  const wraps = (cell: Line[]): boolean => cell.slice(1).some((line) => !isBlank(line));
  const size = (cell: Line[]): number => cell.reduce((sum, line) => sum + line.text.length, 0);
  const longest = row.filter(wraps).sort((a, b) => size(b) - size(a))[0];
  return longest ? [...row.slice(0, row.indexOf(longest)).map((cell) => (wraps(cell) ? [] : cell)), longest] : row;
}

function gridRow(lines: Line[], border: Line): Line[][] {
  const corners = Array.from(border.text.matchAll(/\+/g), ({ index }) => index).slice(0, MAXIMUM_COLUMNS);
  const edges = corners.slice(0, -1).filter((column) => lines.every((line) => line.text[column] === "|"));
  return edges.map((edge, index) =>
    lines.map((line) => cut(line, line.indent, edge + 1, edges[index + 1] ?? line.text.length - 1)),
  );
}

function gridTable(lines: readonly Line[], start: number): Table {
  const end = indexFrom(lines, start, (line) => !/^[+|]/.test(line.text));
  const isBorder = (line: Line): boolean => !line.text.startsWith("|") || /\+[-=]{2}/.test(line.text);
  const rows: Line[][][] = [];
  for (let border = start, next; border < end; border = next) {
    next = indexFrom(lines, border + 1, isBorder);
    rows.push(readableCells(gridRow(lines.slice(border + 1, next), lines[border]!)));
  }
  return { rows, end };
}

function simpleTable(lines: readonly Line[], start: number): Table {
  const { text, indent } = lines[start]!;
  const columns = Array.from(text.matchAll(/=+/g), ({ index }) => index).slice(0, MAXIMUM_COLUMNS);
  const rows: Line[][][] = [];
  let row: Line[] = [];
  const endRow = (): void => {
    // A word that runs over a column's edge shows a cell that spans columns.
    const edges = columns.filter((edge) =>
      row.every((line) => /^ ?$/.test(line.text[edge - 1 - line.indent + indent] ?? "")),
    );
    const parts = edges.map((edge, index) => row.map((line) => cut(line, indent, edge, edges[index + 1] ?? Infinity)));
    rows.push(readableCells(parts));
    row = [];
  };
  let end = start + 1;
  while (end < lines.length) {
    const line = lines[end++]!;
    const isRule = /^[-=][-= ]+$/.test(line.text);
    if (row.length > 0 && !isBlank(line) && (isRule || line.indent < indent + columns[1]!)) endRow();
    if (!isRule) row.push(line);
    else if (line.text.startsWith("=") && !lines[end]?.text) break;
  }
  endRow();
  return { rows, end };
}

/** The grid table or simple table that starts at a line, if one does. */
export function tableAt(lines: readonly Line[], start: number): Table | undefined {
  const { text } = lines[start]!;
  if (GRID_BORDER.test(text)) return gridTable(lines, start);
  return SIMPLE_BORDER.test(text) ? simpleTable(lines, start) : undefined;
}
