import { type Location, NotebookCellKind, type Position, type Range } from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { append } from "../collections";

interface Cell {
  readonly document: TextDocument;
  readonly lines: readonly string[];
  /** The line of `source` that holds its first. */
  readonly line: number;
}

/** One character of the text, as JSON writes it. */
const WRITTEN = /\\u.{4}|\\?[^]/g;

/**
 * A notebook that an editor shows as cells. The engine reads it as the JSON of a notebook, with a line for each of a
 * Markdown cell's, and this takes ranges from one to the other.
 */
export class Cells {
  readonly source: string;
  private readonly cells: Cell[] = [];

  constructor(all: readonly { readonly kind: NotebookCellKind; readonly document: TextDocument | undefined }[]) {
    let line = 1;
    const written = all.map(({ kind, document }) => {
      line++;
      if (kind !== NotebookCellKind.Markup || !document) return "{}";
      const lines = document.getText().split(/(?<=\n|\r(?!\n))/);
      this.cells.push({ document, lines, line });
      line += lines.length + 1;
      return `{"cell_type": "markdown", "source": [\n${lines.map((text) => JSON.stringify(text)).join(",\n")}\n]}`;
    });
    this.source = `{"cells": [\n${written.join(",\n")}\n]}`;
  }

  /** Those of the Markdown cells. */
  get documents(): TextDocument[] {
    return this.cells.map(({ document }) => document);
  }

  /** The parts of a range of `source`, one in each cell that it reaches. */
  split({ start, end }: Range): Location[] {
    return this.cells
      .filter(({ line, lines }) => line <= end.line && start.line < line + lines.length)
      .map((cell) => ({ uri: cell.document.uri, range: { start: inCell(cell, start), end: inCell(cell, end) } }));
  }

  /** By a cell's URI, the parts of the things that are in it. */
  share<Thing extends { readonly range: Range }>(things: readonly Thing[]): Map<string, Thing[]> {
    const shares = new Map<string, Thing[]>();
    for (const thing of things)
      for (const { uri, range } of this.split(thing.range)) append(shares, uri, { ...thing, range });
    return shares;
  }

  /** Where a range of a Markdown cell is in `source`. */
  inSource(uri: string, { start, end }: Range): Range | undefined {
    const cell = this.cells.find(({ document }) => document.uri === uri);
    return cell && { start: inSource(cell, start), end: inSource(cell, end) };
  }
}

function inCell({ document, lines, line: first }: Cell, { line, character }: Position): Position {
  if (line < first) return { line: 0, character: 0 };
  if (line >= first + lines.length) return document.positionAt(Infinity);
  const before = JSON.stringify(lines[line - first]).slice(1, Math.max(1, character));
  return { line: line - first, character: before.match(WRITTEN)?.length ?? 0 };
}

function inSource({ lines, line: first }: Cell, { line, character }: Position): Position {
  const own = Math.min(line, lines.length - 1);
  const before = lines[own]!.slice(0, own < line ? undefined : character);
  return { line: first + own, character: JSON.stringify(before).length - 1 };
}
