import { existsSync } from "node:fs";
import { type Connection, Emitter, type TextDocumentContentChangeEvent } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { formatOf, formatOfLanguage } from "../prose";
import type { Format } from "../prose/types";
import type { ClientAbilities } from "./abilities";
import { isOnDisk, type Uris } from "./uris";

export interface OpenBuffer {
  readonly file: string;
  readonly format: Format;
  readonly document: TextDocument;
  readonly asOpened: string;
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
    client: ClientAbilities,
  ) {
    connection.onDidOpenTextDocument(({ textDocument: { uri, languageId, version, text } }) => {
      const file = uris.fileOf(uri);
      if (file === undefined) return;
      const format = isOnDisk(file) ? formatOf(file) : formatOfLanguage(languageId);
      if (!format) return;
      // VS Code gives a new file the untitled scheme, but holds on to deleted ones. Other editors name a new file at once.
      const missing = client.extension && isOnDisk(file) ? "deleted" : "absent";
      this.use({
        file,
        format,
        asOpened: text,
        disk: existsSync(file) ? "present" : missing,
        document: TextDocument.create(uri, languageId, version, text),
      });
      this.changed.fire({ file, change: "opened" });
    });
    connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
      const buffer = this.byUri.get(uri);
      if (!buffer) return;
      for (const change of contentChanges) {
        buffer.caret = caretAfter(buffer.document, change);
        TextDocument.update(buffer.document, [change], version);
      }
      if (buffer.disk === "deleted") buffer.disk = "absent";
      this.use(buffer);
      this.changed.fire({ file: buffer.file, change: "edited" });
    });
    connection.onDidSaveTextDocument(({ textDocument: { uri } }) => {
      const file = uris.fileOf(uri);
      if (file !== undefined) this.changed.fire({ file, change: "saved" });
    });
    connection.onDidCloseTextDocument(({ textDocument: { uri } }) => this.close(uri));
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

  private use(buffer: OpenBuffer): void {
    this.byUri.set(buffer.document.uri, buffer);
    this.byFile.set(buffer.file, buffer);
    this.uris.spell(buffer.file, buffer.document.uri);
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
