// The `.pairs` format, as Sayonce writes it and the editor checks it.
import type { PairProblem } from "./types";

export const HEADER = "a\tb\tlabel";
/** A sentence may start with one `#`, so it takes two to make a comment of a line with tabs. */
const COMMENT = /^(?:##|#[^\t]*$)/;
const LOOKS_COMMENTED = /^# [^a-z].*\t/;

export function isRow(line: string): boolean {
  return line.trim() !== "" && !COMMENT.test(line);
}

/** Every line keeps its number. */
export function withoutComments(text: string): string {
  return text.replace(/^#.*/gm, (line) => (isRow(line) ? line : ""));
}

/** The columns' names, if the line is the header. */
export function headerIn(line: string): string[] | undefined {
  const names = line.split("\t").map((name) => name.replaceAll('"', "").trim().toLowerCase());
  return HEADER.split("\t").every((name) => names.includes(name)) ? names : undefined;
}

export function rowOf(cells: readonly string[]): string {
  const line = cells.join("\t");
  return isRow(line) ? line : ` ${line}`;
}

/** What the reader forgives, but the writer cannot have meant. */
export function slipsIn(text: string): PairProblem[] {
  const rows = text
    .split(/\r\n?|\n/)
    .map((row, index) => ({ row, line: index + 1 }))
    .filter(({ row }) => isRow(row));
  const slips = rows
    .filter(({ row }) => LOOKS_COMMENTED.test(row))
    .map(({ line }) => ({ line, message: 'This row still counts. To make it a comment, start it with "##".' }));
  if (rows[0] && !rows.some(({ row }) => headerIn(row))) {
    slips.unshift({ line: rows[0].line, message: 'The header must name "a", "b" and "label", separated by tabs.' });
  }
  return slips.map((slip) => ({ ...slip, severity: "warning" }));
}
