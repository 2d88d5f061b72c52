/** A line, or the part of one that is left to read. */
export interface Line {
  /** The offset of its first character that is not white space. */
  readonly start: number;
  /** The column of that character. */
  readonly indent: number;
  /** Trimmed, so it is empty for a blank line. */
  readonly text: string;
}

const TAB_WIDTH = 8;

export function lineOf(text: string, start: number): Line {
  const skipped = text.length - text.trimStart().length;
  let indent = 0;
  for (let index = 0; index < skipped; index++) indent += text[index] === "\t" ? TAB_WIDTH - (indent % TAB_WIDTH) : 1;
  return { start: start + skipped, indent, text: text.trim() };
}

/** The lines of a text, with each run of blank ones as one. */
export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  for (let start = 0, end; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    const line = lineOf(text.slice(start, end), start);
    if (line.text !== "" || lines.at(-1)?.text) lines.push(line);
  }
  return lines;
}

/** What is left of a line after its first `length` characters. */
export function restOf(line: Line, length: number): Line {
  const rest = lineOf(line.text.slice(length), line.start + length);
  return { ...rest, indent: line.indent + rest.start - line.start };
}

/** The index of the first line from `from` on that passes the test, or the number of lines. */
export function indexFrom(lines: readonly Line[], from: number, test: (line: Line) => boolean): number {
  let index = from;
  while (index < lines.length && !test(lines[index]!)) index++;
  return index;
}

/** From the first line that is not blank to the last, if there is one. */
export function spanOfLines(lines: readonly Line[]): { start: number; end: number } | undefined {
  const [first, last] = [lines.find(({ text }) => text), lines.findLast(({ text }) => text)];
  return first && last && { start: first.start, end: last.start + last.text.length };
}

export const isBlank = (line: Line): boolean => line.text === "";

/** Joins lines with white space for whatever lies between them, so that offsets from the first line hold. */
export function joinLines(lines: readonly Line[]): string {
  let joined = "";
  for (const { start, text } of lines) {
    const gap = start - lines[0]!.start - joined.length;
    joined += gap > 0 ? "\n".padEnd(gap) + text : text;
  }
  return joined;
}
