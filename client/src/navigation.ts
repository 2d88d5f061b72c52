import { commands, type Disposable, Range, type TextDocumentShowOptions, Uri, ViewColumn, workspace } from "vscode";
import type { Location, Range as PlainRange } from "vscode-languageclient/node";
import { type CellLocation, ClientCommand } from "../../server/src/lsp/protocol";
import { command } from "./commands";

export function rangeOf({ start, end }: PlainRange): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

/** VS Code's own ranges turn into arrays in JSON. */
export function plainRange({ start, end }: Range): PlainRange {
  return { start: { line: start.line, character: start.character }, end: { line: end.line, character: end.character } };
}

/** `guide/a.md:12` */
export function nameOf({ uri, range }: Location): string {
  return `${workspace.asRelativePath(Uri.parse(uri))}:${range.start.line + 1}`;
}

export async function open({ uri, range, cell }: CellLocation, options: TextDocumentShowOptions = {}): Promise<void> {
  // The range of a notebook that was not open is in its JSON, which the editor does not show.
  if (cell && Uri.parse(uri).scheme === "file") {
    const { document } = (await workspace.openNotebookDocument(Uri.parse(uri))).cellAt(cell - 1);
    return commands.executeCommand("vscode.open", document.uri, options);
  }
  // `showTextDocument` would keep the document open, and its problems listed, for minutes after its tab has closed.
  await commands.executeCommand("vscode.open", Uri.parse(uri), { selection: rangeOf(range), ...options });
}

/** The cursor ends up in the right-hand one, which is the copy: the one to fix. */
export async function openSideBySide(original: Location, copy: Location): Promise<void> {
  await open(original, { viewColumn: ViewColumn.One, preserveFocus: true });
  await open(copy, { viewColumn: ViewColumn.Two });
}

export function registerNavigation(): Disposable[] {
  return [command(ClientCommand.openPlace, open), command(ClientCommand.openSideBySide, openSideBySide)];
}
