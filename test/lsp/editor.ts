// A small LSP client that drives a real server process over a folder of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect, onTestFinished } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import {
  type CodeAction,
  createMessageConnection,
  type Diagnostic,
  FileChangeType,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import { KIND_NAMES, type Status } from "../../server/src/lsp/protocol";

export * from "./sentences";

export const CODE_ACTION = { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } };
const CAPABILITIES = {
  textDocument: { codeAction: CODE_ACTION },
  general: { markdown: { parser: "marked", allowedTags: ["span", "code", "strong"] } },
  workspace: {
    workspaceFolders: true,
    applyEdit: true,
    workspaceEdit: { documentChanges: true, changeAnnotationSupport: {}, resourceOperations: ["create"] },
    didChangeWatchedFiles: { dynamicRegistration: true },
  },
};

export interface Options {
  /** Workspace folders, below the test's own folder. */
  folders?: string[];
  /** Poses as some other editor with these capabilities. */
  capabilities?: object;
  command?: string[];
  /** Another editor's folder, to look at instead of a new one. */
  root?: string;
  trusted?: boolean;
}

/** Waits for a condition, never for a time. */
export function eventually<T>(read: () => T) {
  return expect.poll(read, { timeout: 90_000, interval: 25 });
}

export function temporaryFolder() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "sayonce-lsp-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export class Editor {
  readonly process;
  readonly connection;
  readonly exited;
  readonly published: { uri: string; version?: number; diagnostics: Diagnostic[] }[] = [];
  /** The server's other requests and notifications. */
  readonly received: { method: string; params }[] = [];
  status?: Status;
  private readonly documents = new Map<string, TextDocument>();

  constructor(
    readonly root: string,
    command = [resolve("dist/server.js")],
  ) {
    const env = { ...process.env, SAYONCE_CACHE_DIR: temporaryFolder() };
    this.process = spawn(process.execPath, [...command, "--stdio"], { env, stdio: ["pipe", "pipe", "inherit"] });
    this.exited = once(this.process, "exit").then(([code]) => code);
    const { stdout, stdin } = this.process;
    this.connection = createMessageConnection(new StreamMessageReader(stdout), new StreamMessageWriter(stdin));
    this.connection.onNotification("textDocument/publishDiagnostics", (params) => void this.published.push(params));
    this.connection.onNotification("sayonce/status", (status) => void (this.status = status));
    this.connection.onNotification((method, params) => void this.received.push({ method, params }));
    this.connection.onRequest((method, params) => (this.received.push({ method, params }), null));
    this.connection.onClose(() => this.connection.dispose());
    this.connection.listen();
    onTestFinished(() => this.stop());
  }

  async stop() {
    this.connection.dispose();
    this.process.kill();
    await this.exited;
  }

  path = (name: string) => join(this.root, name);
  uri = (name: string) => (name.includes(":") ? name : URI.file(this.path(name)).toString());
  text = (name: string) => this.documents.get(name)!.getText();
  read = (name: string) => readFileSync(this.path(name), "utf8");
  request = (method: string, params, ...token) => this.connection.sendRequest(method, params, ...token);
  notify = (method: string, params) => void this.connection.sendNotification(method, params);
  paramsOf = (method: string) => this.received.filter((each) => each.method === method).map(({ params }) => params);

  write(files: Record<string, string>) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), text);
    }
  }

  /** Tells the server what a file watcher would. */
  announce(type: FileChangeType, ...names: string[]) {
    this.notify("workspace/didChangeWatchedFiles", { changes: names.map((name) => ({ uri: this.uri(name), type })) });
  }

  writeAndAnnounce(files: Record<string, string>) {
    this.write(files);
    this.announce(FileChangeType.Created, ...Object.keys(files));
  }

  configure(sayonce: object) {
    this.notify("workspace/didChangeConfiguration", { settings: { sayonce } });
  }

  /** Resolves to the first diagnostics. */
  async open(name: string, text = this.read(name), languageId = "markdown") {
    const uri = this.uri(name);
    const earlier = this.published.length;
    this.documents.set(name, TextDocument.create(uri, languageId, 1, text));
    this.notify("textDocument/didOpen", { textDocument: { uri, languageId, version: 1, text } });
    await eventually(() => this.published.slice(earlier).some((each) => each.uri === uri && each.version)).toBe(true);
    return this.diagnostics(name)!;
  }

  close(name: string) {
    this.documents.delete(name);
    this.notify("textDocument/didClose", { textDocument: { uri: this.uri(name) } });
  }

  edit(name: string, start: number, end: number, text: string) {
    const document = this.documents.get(name)!;
    const contentChanges = [{ range: { start: document.positionAt(start), end: document.positionAt(end) }, text }];
    TextDocument.update(document, contentChanges, document.version + 1);
    this.notify("textDocument/didChange", {
      textDocument: { uri: document.uri, version: document.version },
      contentChanges,
    });
  }

  replace(name: string, old: string, text: string) {
    const start = this.text(name).indexOf(old);
    this.edit(name, start, start + old.length, text);
  }

  /** Resolves to the diagnostics for the document as it now stands. */
  async caughtUp(name: string) {
    const { uri, version } = this.documents.get(name)!;
    await eventually(() => this.published.findLast((each) => each.uri === uri)?.version).toBe(version);
    return this.diagnostics(name)!;
  }

  diagnostics(name: string) {
    return this.published.findLast(({ uri }) => uri === this.uri(name))?.diagnostics;
  }

  /** The text under each diagnostic of an open document. */
  flagged(name: string) {
    return this.diagnostics(name)?.map(({ range }) => this.documents.get(name)!.getText(range));
  }

  rangeOf(name: string, text: string) {
    const document = this.documents.get(name) ?? TextDocument.create("", "", 0, this.read(name));
    const start = document.getText().indexOf(text);
    if (start < 0) throw new Error(`${name} does not hold "${text}".`);
    return { start: document.positionAt(start), end: document.positionAt(start + text.length) };
  }

  locationOf = (name: string, text: string) => ({ uri: this.uri(name), range: this.rangeOf(name, text) });
  at = (name: string, text: string) => ({
    textDocument: { uri: this.uri(name) },
    position: this.rangeOf(name, text).start,
  });

  async hover(name: string, text: string): Promise<string | undefined> {
    return (await this.request("textDocument/hover", this.at(name, text)))?.contents.value;
  }

  fixes(name: string, text: string): Promise<CodeAction[]> {
    const { textDocument, position } = this.at(name, text);
    const context = { diagnostics: this.diagnostics(name) ?? [], triggerKind: 1 };
    return this.request("textDocument/codeAction", {
      textDocument,
      range: { start: position, end: position },
      context,
    });
  }

  /** Applies the first fix whose title starts so, and resolves to the document's text. */
  async fix(name: string, text: string, title: string) {
    const fixes = await this.fixes(name, text);
    const fix = fixes.find((each) => each.title.startsWith(title));
    if (!fix) throw new Error(`No "${title}" among: ${fixes.map((each) => each.title).join("; ")}`);
    if (fix.edit) {
      const edits = fix.edit!.changes?.[this.uri(name)] ?? fix.edit!.documentChanges![0].edits;
      this.edit(name, 0, this.text(name).length, TextDocument.applyEdits(this.documents.get(name)!, edits));
    }
    if (fix.command) await this.request("workspace/executeCommand", fix.command);
    return this.text(name);
  }

  duplicates(params = {}) {
    return this.request("sayonce/duplicates", { kinds: Object.keys(KIND_NAMES), quiet: false, ...params });
  }

  async ready() {
    await eventually(() => this.status?.ready).toBe(true);
  }
}

export async function startEditor(files: Record<string, string>, options: Options = {}) {
  const editor = new Editor(options.root ?? temporaryFolder(), options.command);
  editor.write(files);
  await editor.request("initialize", {
    processId: process.pid,
    rootUri: null,
    workspaceFolders: (options.folders ?? ["."]).map((name) => ({ name, uri: editor.uri(name) })),
    capabilities: options.capabilities ?? CAPABILITIES,
    initializationOptions: { extension: !options.capabilities, trusted: options.trusted },
  });
  editor.notify("initialized", {});
  return editor;
}
