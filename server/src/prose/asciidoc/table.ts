import { lineOf, type Line } from "../lines";

/** What may come before a separator: repeats, spans, alignment and a style, as in `2+^a|`. */
const CELL_SPECIFIER = /(?:^|\s)(?:\d{0,3}(?:\.\d{1,3})?[*+])?[<^>]?(?:\.[<^>])?([adehlms])?$/;
const LITERAL_STYLES = /^[lm]$/;

/**
 * Splits the lines between a table's delimiters into the lines of each cell, of which a literal one has none. The first
 * line of cells gives the number of columns, and comments before it make a row of their own.
 */
export function rowsOf(lines: readonly Line[], separator: "|" | "!"): Line[][][] {
  const separators = new RegExp(`(?<!\\\\)[${separator}]`, "g");
  const cells: Line[][] = [];
  const comments: Line[] = [];
  let columns = 0;
  let cell: Line[] = [];
  let holdsBlocks = false;
  for (const line of lines) {
    let from = 0;
    const addUpTo = (to: number): void => {
      const part = lineOf(line.text.slice(from, to), line.start + from);
      cell.push({ ...part, indent: from === 0 && holdsBlocks ? line.indent : 0 });
    };
    for (const { index } of line.text.startsWith("//") ? [] : line.text.matchAll(separators)) {
      const before = line.text.slice(Math.max(from, index - 16), index);
      const specifier = CELL_SPECIFIER.exec(index - before.length === 0 ? before : `|${before}`);
      addUpTo(index - (specifier?.[0].length ?? 0));
      cell = [];
      holdsBlocks = specifier?.[1] === "a";
      cells.push(LITERAL_STYLES.test(specifier?.[1] ?? "") ? [] : cell);
      from = index + 1;
    }
    if (cells.length === 0 && line.text.startsWith("//")) cell = comments;
    columns ||= cells.length;
    addUpTo(line.text.length);
  }
  const rows = [[comments]];
  for (let at = 0; at < cells.length; at += columns) rows.push(cells.slice(at, at + columns));
  return rows;
}
