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

export function* cellsOf(table: string): Generator<Span> {
  let start = 0;
  for (const { 1: edge, index } of table.matchAll(CELL_EDGE)) {
    if (!edge) continue;
    if (/[^\s:-]/.test(table.slice(start, index))) yield { start, end: index };
    start = index + 1;
  }
  yield { start, end: table.length };
}
