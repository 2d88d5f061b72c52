import type { Sample, Span } from "./types";

/** A line of code without the white space at its ends, and with single spaces inside. */
export interface CodeLine extends Span {
  readonly text: string;
}

/** The lines that are not blank. The marks of a quotation around the sample are no part of them. */
export function linesOfSample(source: string, { start, end }: Pick<Sample, "start" | "end">): CodeLine[] {
  let lineStart = start;
  while (lineStart > 0 && /[ \t>]/.test(source[lineStart - 1]!)) lineStart--;
  const depth = source.slice(lineStart, start).split(">").length - 1;
  const lead = new RegExp(`^(?:\\s*>){0,${depth}}\\s*`);
  return [...source.slice(lineStart, end).matchAll(/[^\r\n]+/g)].flatMap(({ 0: line, index }) => {
    const skipped = lead.exec(line)![0].length;
    const [code, at] = [line.slice(skipped).trimEnd(), lineStart + index + skipped];
    return code === "" ? [] : { start: at, end: at + code.length, text: code.replace(/\s+/g, " ") };
  });
}
