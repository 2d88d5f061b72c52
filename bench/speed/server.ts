import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  createMessageConnection,
  type MessageConnection,
  type Position,
  type PublishDiagnosticsParams,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import type { Build } from "./stage";

const TICK_MILLISECONDS = 10;

/** A real language server, seen from the editor's side. Its memory and processor time come from Linux's /proc. */
export class Server {
  private readonly process;
  private readonly connection: MessageConnection;
  private readonly awaited = new Map<string, () => void>();
  private onAnalysed: (() => void) | undefined;
  private isReady = false;
  private version = 0;

  constructor(
    node: string,
    build: Build,
    private readonly root: string,
    cache: string,
  ) {
    const env = { ...process.env, SAYONCE_CACHE_DIR: cache };
    this.process = spawn(node, [join(build.folder, "dist/server.js"), "--stdio"], { env });
    const { stdout, stdin } = this.process;
    this.connection = createMessageConnection(new StreamMessageReader(stdout), new StreamMessageWriter(stdin));
    this.connection.onNotification("textDocument/publishDiagnostics", ({ uri, version }: PublishDiagnosticsParams) =>
      this.awaited.get(`${version} ${uri}`)?.(),
    );
    this.connection.onNotification("sayonce/status", ({ ready, files }: { ready: boolean; files: number }) => {
      this.isReady ||= ready && files > 0;
      if (this.isReady) this.onAnalysed?.();
    });
    this.connection.onRequest(() => null);
    this.connection.listen();
  }

  async initialise(): Promise<void> {
    await this.connection.sendRequest("initialize", {
      processId: process.pid,
      rootUri: null,
      workspaceFolders: [{ name: "docs", uri: pathToFileURL(this.root).href }],
      capabilities: { workspace: { workspaceFolders: true, didChangeWatchedFiles: { dynamicRegistration: true } } },
      initializationOptions: { extension: true, trusted: true },
    });
    await this.connection.sendNotification("initialized", {});
  }

  /** This and `replace` resolve when the text has its diagnostics. */
  open(file: string, text: string): Promise<void> {
    return this.send("didOpen", file, (id) => ({ textDocument: { ...id, languageId: "markdown", text } }));
  }

  replace(file: string, text: string): Promise<void> {
    return this.send("didChange", file, (textDocument) => ({ textDocument, contentChanges: [{ text }] }));
  }

  close(file: string): Promise<void> {
    return this.connection.sendNotification("textDocument/didClose", {
      textDocument: { uri: pathToFileURL(file).href },
    });
  }

  hover(file: string, position: Position): Promise<unknown> {
    return this.connection.sendRequest("textDocument/hover", {
      textDocument: { uri: pathToFileURL(file).href },
      position,
    });
  }

  /** Resolves when the first whole analysis has ended. */
  analysed(): Promise<void> {
    return this.isReady ? Promise.resolve() : new Promise((done) => (this.onAnalysed = done));
  }

  megabytes(field: "VmRSS" | "VmHWM"): number {
    const status = readFileSync(`/proc/${this.process.pid}/status`, "utf8");
    return (Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)![1]) * 1024) / 1e6;
  }

  processorMilliseconds(): number {
    const [user, system] = readFileSync(`/proc/${this.process.pid}/stat`, "utf8").split(" ").slice(13);
    return (Number(user) + Number(system)) * TICK_MILLISECONDS;
  }

  async stop(): Promise<void> {
    await this.connection.sendRequest("shutdown");
    this.connection.dispose();
    this.process.kill();
    await once(this.process, "exit");
  }

  private async send(
    method: string,
    file: string,
    paramsFor: (id: { uri: string; version: number }) => object,
  ): Promise<void> {
    const id = { uri: pathToFileURL(file).href, version: ++this.version };
    const published = new Promise<void>((done) => this.awaited.set(`${id.version} ${id.uri}`, done));
    await this.connection.sendNotification(`textDocument/${method}`, paramsFor(id));
    await published;
  }
}
