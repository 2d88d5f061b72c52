import type { Span } from "../types";

const DELIMITER_ROW = /^(?=[^|\n]*\|)(?=[^-\n]*-)[ \t|:-]+$/m;
/** Python-Markdown lets a pipe stand in inline code, so short code is passed over. */
const CELL_EDGE = /\\.|(?<![^\s|(])`[^`\s|][^`\n]{0,80}(?<![\s|])`|([|\n])/g;

/**
 * Where the table starts in a paragraph's text, if it has one. The parser's own tables are not used because they
 * reject a delimiter row with a trailing space or a column too few, which site generators accept.
 */
export function startOfTable(text: string): number | undefined {
  const delimiter = text.includes("|") ? DELIMITER_ROW.exec(text) : null;
  if (!delimiter) return undefined;
  return delimiter.index < 2 ? 0 : text.lastIndexOf("\n", delimiter.index - 2) + 1;
}

/** The cells of each row. One that is empty, or part of the delimiter row, has no span. */
export function rowsOf(table: string): (Span | undefined)[][] {
  const rows: (Span | undefined)[][] = [[]];
  let start = 0;
  for (const { 1: edge, index } of table.matchAll(CELL_EDGE)) {
    if (!edge) continue;
    const [text, row] = [table.slice(start, index), rows.at(-1)!];
    const isBeforeRow = row.length === 0 && /^[\s>]*$/.test(text) && (start === 0 || table[start - 1] === "\n");
    if (!isBeforeRow) row.push(/[^\s:-]/.test(text) ? { start, end: index } : undefined);
    if (edge === "\n") rows.push([]);
    start = index + 1;
  }
  rows.at(-1)!.push({ start, end: table.length });
  return rows;
}
