import { lineOf, type Line } from "../lines";

/** What may come before a separator: repeats, spans, alignment and a style, as in `2+^a|`. */
const CELL_SPECIFIER = /(?:^|\s)(?:\d{0,3}(?:\.\d{1,3})?[*+])?[<^>]?(?:\.[<^>])?([adehlms])?$/;
const LITERAL_STYLES = /^[lm]$/;

/** Splits the lines between a table's delimiters into the lines of each cell that can hold prose. */
export function cellsOf(lines: readonly Line[], separator: "|" | "!"): Line[][] {
  const separators = new RegExp(`(?<!\\\\)[${separator}]`, "g");
  const cells: Line[][] = [];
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
      if (!LITERAL_STYLES.test(specifier?.[1] ?? "")) cells.push(cell);
      from = index + 1;
    }
    if (cells.length === 0 && line.text.startsWith("//")) cells.push((cell = []));
    addUpTo(line.text.length);
  }
  return cells;
}
