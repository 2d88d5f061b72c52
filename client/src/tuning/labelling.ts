import { commands, type Disposable, ProgressLocation, Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import {
  type LabelParams,
  type LabelQueue,
  LabelQueueRequest,
  ServerCommand,
  UnlabelRequest,
} from "../../../server/src/lsp/protocol";
import { command, reportingErrors } from "../commands";
import { open } from "../navigation";
import type { Server } from "../server";
import { type Answer, ANSWERS, labellingPage, pairHtml } from "./labellingPage";
import { chooseRoot } from "./root";

type PageMessage =
  { action: "ready" | "train" } | { action: "answer"; answer: Answer } | { action: "open"; side: number };

/** No one reads two sentences faster, so an earlier answer is the second half of a double press. */
const MIN_READING_MS = 500;

/** One walk through a queue of pairs. Each label is on disk before the next pair shows. */
class LabellingRound {
  readonly panel: WebviewPanel;
  /** One for each pair so far. */
  private readonly answered: Answer[] = [];
  private isSaving = false;
  private readableAt = 0;

  constructor(
    private readonly server: Server,
    private queue: LabelQueue,
    media: Uri,
  ) {
    const options = { enableScripts: true, enableForms: false, localResourceRoots: [media] };
    this.panel = window.createWebviewPanel("sayonce.labelling", "Sayonce: Label Pairs", ViewColumn.Active, options);
    const { webview } = this.panel;
    const asset = (name: string): string => webview.asWebviewUri(Uri.joinPath(media, name)).toString();
    webview.onDidReceiveMessage((message: PageMessage) => reportingErrors(() => this.receive(message)));
    webview.html = labellingPage({
      source: webview.cspSource,
      style: asset("comparison.css"),
      script: asset("labelling.js"),
    });
  }

  /** A key pressed before the next pair can be read is dropped, or it would label a pair that nobody read. */
  async answer(answer: unknown): Promise<void> {
    if (this.isSaving || !ANSWERS.has(answer)) return;
    if (answer !== "undo" && Date.now() < this.readableAt) return;
    this.isSaving = true;
    try {
      await (answer === "undo" ? this.undo() : this.advance(answer as Exclude<Answer, "undo">));
      await this.show();
      this.readableAt = answer === "undo" ? 0 : Date.now() + MIN_READING_MS;
    } finally {
      this.isSaving = false;
    }
  }

  private async advance(answer: Exclude<Answer, "undo">): Promise<void> {
    const pair = this.queue.pairs[this.answered.length];
    if (!pair) return;
    if (answer !== "skip") {
      const params: LabelParams = { uri: this.queue.uri, pairs: [{ a: pair.a.text, b: pair.b.text }], label: answer };
      if (!(await commands.executeCommand<boolean>(ServerCommand.label, params))) return;
    }
    this.answered.push(answer);
    if (this.answered.length === this.queue.pairs.length) await this.refill();
  }

  private async refill(): Promise<void> {
    const { pairs } = this.queue;
    const seen = new Set(pairs.map(({ a, b }) => `${a.text}\t${b.text}`));
    const more = (await this.server.request(LabelQueueRequest, { uri: this.queue.uri })).pairs;
    this.queue = { ...this.queue, pairs: [...pairs, ...more.filter(({ a, b }) => !seen.has(`${a.text}\t${b.text}`))] };
  }

  private async undo(): Promise<void> {
    const pair = this.queue.pairs[this.answered.length - 1];
    if (pair && this.answered.at(-1) !== "skip") {
      await this.server.request(UnlabelRequest, { uri: this.queue.uri, a: pair.a.text, b: pair.b.text });
    }
    this.answered.pop();
  }

  private async show(): Promise<void> {
    await this.panel.webview.postMessage(pairHtml(this.queue, this.answered));
  }

  private async receive(message: PageMessage): Promise<void> {
    if (message.action === "answer") await this.answer(message.answer);
    else if (message.action === "ready") await this.show();
    else if (message.action === "open") {
      const place = this.queue.pairs[this.answered.length]?.places[message.side];
      if (place) await open(place, { viewColumn: ViewColumn.Beside, preserveFocus: true });
    } else await commands.executeCommand("sayonce.fineTune", this.queue.uri);
  }
}

export function registerLabelling(server: Server, extensionUri: Uri): Disposable[] {
  let round: LabellingRound | undefined;
  const start = async (given: unknown): Promise<void> => {
    const root = await chooseRoot(given);
    if (!root) return;
    const progress = { location: ProgressLocation.Window, title: "Sayonce: choosing pairs" };
    const queue = await window.withProgress(progress, () => server.request(LabelQueueRequest, root));
    round?.panel.dispose();
    round = new LabellingRound(server, queue, Uri.joinPath(extensionUri, "media"));
    round.panel.onDidDispose(() => (round = undefined));
  };
  return [
    command("sayonce.labelPairs", start),
    command("sayonce.labelPairs.answer", (answer: unknown) => round?.answer(answer)),
    { dispose: () => void round?.panel.dispose() },
  ];
}
