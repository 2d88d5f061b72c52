import { commands, Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import { type ComparisonResult, type LabelParams, ServerCommand } from "../../../server/src/lsp/protocol";
import { reportingErrors } from "../commands";
import { open } from "../navigation";
import { comparisonPage } from "./page";
import type { Side } from "./side";

/** What the page may ask for. It names rows and sides, and never supplies text or a place of its own. */
type PageMessage = { action: "label"; row: number; label: string } | { action: "open"; side: "a" | "b" };

/** The one panel in which comparisons are shown. */
export class ComparisonPanel {
  private panel?: WebviewPanel;
  private shown?: { a: Side; b: Side; result: ComparisonResult };

  constructor(private readonly extensionUri: Uri) {}

  show(a: Side, b: Side, result: ComparisonResult): void {
    const media = Uri.joinPath(this.extensionUri, "media");
    if (this.panel) this.panel.reveal();
    else this.panel = this.create(media);
    const { webview } = this.panel;
    const asset = (name: string): string => webview.asWebviewUri(Uri.joinPath(media, name)).toString();
    this.shown = { a, b, result };
    const assets = { source: webview.cspSource, style: asset("comparison.css"), script: asset("comparison.js") };
    webview.html = comparisonPage(a, b, result, assets);
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private create(media: Uri): WebviewPanel {
    const options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [media],
      retainContextWhenHidden: true,
    };
    const panel = window.createWebviewPanel("sayonce.comparison", "Sayonce: Compare", ViewColumn.Beside, options);
    panel.onDidDispose(() => (this.panel = undefined));
    panel.webview.onDidReceiveMessage((message: PageMessage) => reportingErrors(() => this.receive(message)));
    return panel;
  }

  private async receive(message: PageMessage): Promise<void> {
    const { a, b, result } = this.shown!;
    if (message.action === "open") {
      const { uri, range } = (message.side === "a" ? a : b).passage;
      const viewColumn = this.panel?.viewColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
      if (uri && range) await open({ uri, range }, { viewColumn });
      return;
    }
    const row = result.rows[message.row];
    if (!row?.a || !row.b) return;
    const label = message.label === "same" ? "same" : "not-same";
    const params: LabelParams = { uri: a.passage.uri, pairs: [{ a: row.a.text, b: row.b.text }], label };
    const isStored = await commands.executeCommand<boolean>(ServerCommand.label, params);
    if (isStored) await this.panel?.webview.postMessage({ row: message.row, label });
  }
}
