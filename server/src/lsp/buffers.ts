import { existsSync } from "node:fs";
import {
  type Connection,
  Emitter,
  type NotebookDocument,
  NotebookDocuments,
  type TextDocumentContentChangeEvent,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { formatOf, formatOfLanguage } from "../prose";
import type { Format } from "../prose/formats";
import type { ClientAbilities } from "./abilities";
import { Cells } from "./cells";
import { changeBetween } from "./changes";
import { isOnDisk, type Uris } from "./uris";

export interface OpenBuffer {
  readonly file: string;
  readonly format: Format;
  readonly document: TextDocument;
  readonly asOpened: string;
  /** For a notebook that is open as cells. `document` then has their `source`. */
  cells?: Cells;
  /** Where the last change ended, if it was a keystroke and not a paste or a fix. */
  caret?: number;
  /** A document whose file was deleted or renamed would duplicate it under its new name, so it rests until edited. */
  disk: "present" | "absent" | "deleted";
}

const LONGEST_KEYSTROKE = 2;

function caretAfter(document: TextDocument, change: TextDocumentContentChangeEvent): number | undefined {
  if (!("range" in change)) return undefined;
  const start = document.offsetAt(change.range.start);
  const removed = document.offsetAt(change.range.end) - start;
  return Math.max(removed, change.text.length) <= LONGEST_KEYSTROKE ? start + change.text.length : undefined;
}

/** The docs that the client has open. */
export class Buffers {
  private readonly byUri = new Map<string, OpenBuffer>();
  /** A file that is open under two URIs counts once, as the one that was last opened or changed. */
  private readonly byFile = new Map<string, OpenBuffer>();
  private readonly changed = new Emitter<{ file: string; change: "opened" | "edited" | "saved" | "closed" }>();
  readonly onDidChange = this.changed.event;

  constructor(
    connection: Connection,
    private readonly uris: Uris,
    private readonly client: ClientAbilities,
  ) {
    connection.onDidOpenTextDocument(({ textDocument: { uri, languageId, version, text } }) =>
      this.open(TextDocument.create(uri, languageId, version, text)),
    );
    connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
      const buffer = this.byUri.get(uri);
      if (buffer) this.edit(buffer, contentChanges, version);
    });
    connection.onDidSaveTextDocument(({ textDocument: { uri } }) => this.save(uri));
    connection.onDidCloseTextDocument(({ textDocument: { uri } }) => this.close(uri));
    this.followNotebooks(connection);
  }

  at(uri: string): OpenBuffer | undefined {
    return this.byUri.get(uri) ?? this.of(this.uris.fileOf(uri) ?? "");
  }

  of(file: string): OpenBuffer | undefined {
    return this.byFile.get(file);
  }

  all(): OpenBuffer[] {
    return [...this.byFile.values()];
  }

  noticeDeletions(): void {
    for (const buffer of this.byUri.values()) {
      if (existsSync(buffer.file)) buffer.disk = "present";
      else if (buffer.disk === "present") buffer.disk = "deleted";
    }
  }

  private followNotebooks(connection: Connection): void {
    const notebooks = new NotebookDocuments(TextDocument);
    const cellsOf = ({ cells }: NotebookDocument): Cells =>
      new Cells(cells.map((cell) => ({ kind: cell.kind, document: notebooks.getCellTextDocument(cell) })));
    notebooks.onDidOpen((notebook) => {
      const cells = cellsOf(notebook);
      this.open(TextDocument.create(notebook.uri, "", notebook.version, cells.source), cells);
    });
    notebooks.onDidChange(({ notebookDocument: notebook }) => {
      const buffer = this.byUri.get(notebook.uri);
      if (!buffer) return;
      const [{ document }, cells] = [buffer, (buffer.cells = cellsOf(notebook))];
      this.use(buffer);
      if (cells.source === document.getText()) return;
      const { start, oldEnd, newEnd } = changeBetween(document.getText(), cells.source);
      const range = { start: document.positionAt(start), end: document.positionAt(oldEnd) };
      this.edit(buffer, [{ range, text: cells.source.slice(start, newEnd) }], document.version + 1);
    });
    notebooks.onDidSave(({ uri }) => this.save(uri));
    notebooks.onDidClose(({ uri }) => this.close(uri));
    notebooks.listen(connection);
  }

  private open(document: TextDocument, cells?: Cells): void {
    const file = this.uris.fileOf(document.uri);
    if (file === undefined) return;
    // A file of another name is read only if the configuration includes it.
    const format = cells ? "notebook" : (isOnDisk(file) && formatOf(file)) || formatOfLanguage(document.languageId);
    if (!format) return;
    // VS Code gives a new file the untitled scheme, but holds on to deleted ones. Other editors name a new file at once.
    const missing = this.client.extension && isOnDisk(file) ? "deleted" : "absent";
    const disk = existsSync(file) ? "present" : missing;
    this.use({ file, format, asOpened: document.getText(), disk, document, cells });
    this.changed.fire({ file, change: "opened" });
  }

  private edit(buffer: OpenBuffer, changes: readonly TextDocumentContentChangeEvent[], version: number): void {
    for (const change of changes) {
      buffer.caret = caretAfter(buffer.document, change);
      TextDocument.update(buffer.document, [change], version);
    }
    if (buffer.disk === "deleted") buffer.disk = "absent";
    this.use(buffer);
    this.changed.fire({ file: buffer.file, change: "edited" });
  }

  private save(uri: string): void {
    const file = this.uris.fileOf(uri);
    if (file !== undefined) this.changed.fire({ file, change: "saved" });
  }

  private use(buffer: OpenBuffer): void {
    this.byUri.set(buffer.document.uri, buffer);
    this.byFile.set(buffer.file, buffer);
    this.uris.spell(buffer.file, buffer.document.uri, buffer.cells);
  }

  private close(uri: string): void {
    const file = this.byUri.get(uri)?.file;
    if (file === undefined) return;
    this.byUri.delete(uri);
    this.byFile.delete(file);
    this.uris.spell(file, undefined);
    const other = [...this.byUri.values()].find((buffer) => buffer.file === file);
    if (other) this.use(other);
    this.changed.fire({ file, change: "closed" });
  }
}
