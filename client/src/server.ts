import { type CancellationToken, commands, EventEmitter, type LogOutputChannel, workspace } from "vscode";
import {
  CloseAction,
  ErrorAction,
  type ErrorHandler,
  LanguageClient,
  type RequestParam,
  type RequestType,
  RevealOutputChannelOn,
  State,
  TransportKind,
} from "vscode-languageclient/node";
import { type InitializationOptions, type Status, StatusNotification } from "../../server/src/lsp/protocol";
import { reportingErrors } from "./commands";
import { SYNCED } from "./documents";

const MAX_CRASHES = 4;
const CRASH_MEMORY_MS = 3 * 60 * 1000;

/** The language server, which starts when it is first needed. */
export class Server {
  /** A word until the server has sent its first status. */
  status: Status | "starting" | "stopped" = "stopped";
  private client?: Promise<LanguageClient>;
  private readonly statusChanged = new EventEmitter<void>();
  readonly onDidChangeStatus = this.statusChanged.event;

  constructor(
    private readonly module: string,
    readonly log: LogOutputChannel,
  ) {}

  /** Changes whenever the findings may have. */
  get revision(): number {
    return typeof this.status === "string" ? -1 : this.status.revision;
  }

  async request<P, R>(type: RequestType<P, R, void>, params: RequestParam<P>, token?: CancellationToken): Promise<R> {
    return (await this.start()).sendRequest(type, params, token);
  }

  start(): Promise<LanguageClient> {
    return (this.client ??= this.launch());
  }

  /** For when the writer has asked for nothing: a failure shows in the status item and the log. */
  startQuietly(): void {
    this.start().catch((error: Error) => this.log.error(error));
  }

  async stop(): Promise<void> {
    const stopping = this.client;
    this.client = undefined;
    // A server that has crashed cannot be asked to stop.
    await stopping?.then((client) => client.dispose()).catch((error: Error) => this.log.warn(error.message));
  }

  async restart(): Promise<void> {
    const launching = this.stop().then(() => this.launch());
    await (this.client = launching);
  }

  private async launch(): Promise<LanguageClient> {
    const client = new LanguageClient(
      "sayonce",
      "Sayonce",
      { module: this.module, transport: TransportKind.ipc },
      {
        documentSelector: SYNCED,
        initializationOptions: (): InitializationOptions => ({ extension: true, trusted: workspace.isTrusted }),
        // Not trusted, so no link in a hover can run a command.
        markdown: { supportHtml: true, isTrusted: false },
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        errorHandler: restartQuietly(),
        middleware: { executeCommand: (command, args, next) => reportingErrors(() => next(command, args)) },
      },
    );
    client.onNotification(StatusNotification, (status) => this.setStatus(status));
    client.onDidChangeState(({ newState }) => {
      if (newState !== State.Running) this.setStatus(newState === State.Starting ? "starting" : "stopped");
    });
    void commands.executeCommand("setContext", "sayonce.started", true);
    await client.start();
    return client;
  }

  private setStatus(status: Server["status"]): void {
    this.status = status;
    this.statusChanged.fire();
  }
}

/** Like the library's own handler, less its pop-ups. */
function restartQuietly(): ErrorHandler {
  let crashes: number[] = [];
  return {
    error: () => ({ action: ErrorAction.Continue, handled: true }),
    closed: () => {
      crashes = [...crashes.filter((time) => time > Date.now() - CRASH_MEMORY_MS), Date.now()];
      return { action: crashes.length > MAX_CRASHES ? CloseAction.DoNotRestart : CloseAction.Restart, handled: true };
    },
  };
}
