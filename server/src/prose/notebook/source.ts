import { findNodeAtLocation, parseTree, type Node, type ParseError } from "jsonc-parser";
import { ProseLimitError } from "../limits";
import type { Source } from "../plain-source";
import { countBelow } from "../search";
import type { Span } from "../types";

const PIECE = /\\r\\n|\\u[\da-fA-F]{4}|\\.|[^\\]+/g;
const FENCE = /^[ \t]*(`{3,}(?!.*`)|~{3,})(.*)/gm;
/** A rule, which no passage crosses. */
const FOR_OTHER_CELLS = "***\n\n";

function cellsIn(source: string): Node[] {
  if (source.trim() === "") return [];
  const errors: ParseError[] = [];
  const tree = parseTree(source.replace(/^\uFEFF/, " "), errors);
  // Before version 4, the cells were in a worksheet.
  const cells = tree && (findNodeAtLocation(tree, ["cells"]) ?? findNodeAtLocation(tree, ["worksheets", 0, "cells"]));
  if (errors.length > 0) {
    const line = source.slice(0, errors[0]!.offset).split("\n").length;
    throw new ProseLimitError(`not a valid notebook: its JSON breaks at line ${line}`);
  }
  if (cells?.type !== "array") throw new ProseLimitError("not a valid notebook: it has no cells");
  return cells.children!;
}

/** What ends the code or the comment that a cell leaves open, which would otherwise take in the next cells. */
function closerOf(cell: string): string {
  let open = "";
  for (const [, mark = "", rest = ""] of cell.matchAll(FENCE)) {
    if (open === "") open = mark;
    else if (mark.startsWith(open) && rest.trim() === "") open = "";
  }
  return open || (cell.lastIndexOf("<!--") > cell.lastIndexOf("-->") ? "<!-- -->" : "");
}

/** A notebook's Markdown cells as one text, with the way back to the strings of its JSON. */
export class NotebookSource implements Source {
  text = "";
  /** For each piece of `text`: where it starts there, and its stretch of the JSON. */
  private readonly offsets: number[] = [];
  private readonly spans: Span[] = [];
  private readonly cellStarts: number[] = [];

  constructor(source: string) {
    for (const cell of cellsIn(source)) {
      this.cellStarts.push(cell.offset);
      const end = { start: cell.offset + cell.length, end: cell.offset + cell.length };
      const lines = findNodeAtLocation(cell, ["source"]);
      if (findNodeAtLocation(cell, ["cell_type"])?.value !== "markdown" || !lines) {
        this.add(FOR_OTHER_CELLS, end);
        continue;
      }
      const text = (lines.children ?? [lines])
        .map((line) => (line.type === "string" ? this.addString(source, line) : ""))
        .join("");
      this.add(`\n${closerOf(text)}\n\n`, end);
    }
  }

  originalOffset(offset: number): number {
    const piece = countBelow(this.offsets, offset + 1) - 1;
    const { start = 0, end = 0 } = this.spans[piece] ?? {};
    return Math.min(start + offset - (this.offsets[piece] ?? 0), end);
  }

  originalSpan({ start, end }: Span): Span {
    // Quotes and commas may lie between the last character and the next.
    const last = countBelow(this.offsets, end) - 1;
    const endsPiece = end > start && end === (this.offsets[last + 1] ?? this.text.length);
    return { start: this.originalOffset(start), end: endsPiece ? this.spans[last]!.end : this.originalOffset(end) };
  }

  /** Takes an offset in the JSON. */
  cellAt(offset: number): number {
    return countBelow(this.cellStarts, offset);
  }

  private addString(source: string, { offset, length }: Node): string {
    let added = "";
    for (const { 0: written, index } of source.slice(offset + 1, offset + length - 1).matchAll(PIECE)) {
      const text = written.startsWith("\\") ? (JSON.parse(`"${written}"`) as string).replace(/\r\n?/, "\n") : written;
      this.add(text, { start: offset + 1 + index, end: offset + 1 + index + written.length });
      added += text;
    }
    return added;
  }

  private add(text: string, span: Span): void {
    this.offsets.push(this.text.length);
    this.spans.push(span);
    this.text += text;
  }
}
