import { joinLines, type Line } from "./lines";

/** The cells of a table of separated values, without their quotes. A quoted one may take several lines. */
export function csvCells(lines: readonly Line[], separator = ","): { readonly text: string; readonly start: number }[] {
  const code = `\\u${separator.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const cell = new RegExp(String.raw`"([^"]*(?:""[^"]*)*)"|([^\s${code}][^\n${code}]*)`, "g");
  return Array.from(joinLines(lines).matchAll(cell), ({ 1: quoted, 2: bare, index }) => ({
    // A joiner, which no sentence's text keeps, holds the place of the second quote.
    text: bare ?? quoted!.replaceAll('""', '"\u2060'),
    start: lines[0]!.start + index + Number(bare === undefined),
  }));
}
