import type { Span } from "../prose";
import { insertion, type Edit } from "./types";

export function lineStart(source: string, offset: number): number {
  let start = offset;
  while (start > 0 && !"\r\n\uFEFF".includes(source[start - 1]!)) start--;
  return start;
}

export function lineEnd(source: string, offset: number): number {
  let end = offset;
  while (end < source.length && source[end] !== "\n" && source[end] !== "\r") end++;
  return end;
}

export interface Line extends Span {
  readonly text: string;
  readonly indent: string;
}

export function lineAt(source: string, offset: number): Line {
  const [start, end] = [lineStart(source, offset), lineEnd(source, offset)];
  const text = source.slice(start, end);
  return { start, end, text: text.trim(), indent: /^[ \t]*/.exec(text)![0] };
}

export function lineAbove(source: string, offset: number): Line | undefined {
  const start = lineStart(source, offset);
  if (start === 0 || source[start - 1] === "\uFEFF") return undefined;
  return lineAt(source, start - (source.endsWith("\r\n", start) ? 2 : 1));
}

export function lineBelow(source: string, offset: number): Line | undefined {
  const end = lineEnd(source, offset);
  return end === source.length ? undefined : lineAt(source, end + (source.startsWith("\r\n", end) ? 2 : 1));
}

/** The nearest line in one direction that passes the test. */
export function findLine(
  source: string,
  offset: number,
  step: typeof lineAbove,
  test: (line: Line) => boolean,
): Line | undefined {
  let line = step(source, offset);
  while (line && !test(line)) line = step(source, line.start);
  return line;
}

export function newlineOf(source: string): string {
  return /\r\n?|\n/.exec(source)?.[0] ?? "\n";
}

/** Puts a line at the end of the page, after a blank one. */
export function atEnd(source: string, text: string): Edit {
  const eol = newlineOf(source);
  return insertion(source.length, (/[\r\n]$/.test(source) ? eol : eol + eol) + text + eol);
}

const LEAD = /^(?:[ \t>]|(?:[-+]|\*+|\.(?!\. )\.*|\d+[.)]|#\.)(?=[ \t]))*/;
/** There two dots mark an item of the second level. In reStructuredText they start a directive. */
const ASCIIDOC_LEAD = /^[ \t]*(?:(?:-|\*+|\.+|\d+\.|<[\d.]+>)[ \t]+)?/;

/** The indentation, quote marks and list markers with which the line at `offset` starts, as far as `offset`. */
export function leadOf({ source, format }: { source: string; format: string }, offset: number): string {
  return (format === "asciidoc" ? ASCIIDOC_LEAD : LEAD).exec(source.slice(lineStart(source, offset), offset))![0];
}

/** What a further line needs in front to stay in the same quote or list item. */
export function continuationOf(lead: string): string {
  return lead.replace(/[^ \t>]/g, " ");
}

export function hasMarker(lead: string): boolean {
  return lead !== continuationOf(lead);
}
