import { commands, Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import {
  type ComparisonResult,
  type LabelParams,
  ServerCommand,
  UnlabelRequest,
} from "../../../server/src/lsp/protocol";
import { reportingErrors } from "../commands";
import { open } from "../navigation";
import type { Server } from "../server";
import { comparisonHtml, comparisonPage, placeOn, type Shown } from "./page";
import type { Side } from "./side";

/** What the page may ask for. It names rows and sides, and never supplies text or a place of its own. */
type PageMessage = { action: "label"; row: number; label: string } | { action: "open"; side: "a" | "b" };

/** The one panel in which comparisons are shown. */
export class ComparisonPanel {
  private panel?: WebviewPanel;
  private shown?: Shown;
  private isSaving = false;

  constructor(
    private readonly server: Server,
    private readonly extensionUri: Uri,
  ) {}

  show(a: Side, b: Side, result: ComparisonResult): void {
    const media = Uri.joinPath(this.extensionUri, "media");
    if (this.panel) this.panel.reveal();
    else this.panel = this.create(media);
    const { webview } = this.panel;
    const asset = (name: string): string => webview.asWebviewUri(Uri.joinPath(media, name)).toString();
    this.shown = { a, b, result };
    const assets = { source: webview.cspSource, style: asset("comparison.css"), script: asset("comparison.js") };
    webview.html = comparisonPage(this.shown, assets);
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
    if (message.action === "open") {
      const { uri, range } = placeOn(message.side === "a" ? "a" : "b", this.shown!).passage;
      const viewColumn = this.panel?.viewColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
      if (uri && range) await open({ uri, range }, { viewColumn });
    } else if (!this.isSaving) {
      this.isSaving = true;
      await this.label(message.row, message.label === "same").finally(() => (this.isSaving = false));
    }
  }

  /** A pair keeps one row in the file, however often the writer changes their mind. */
  private async label(index: number, isSame: boolean): Promise<void> {
    const shown = this.shown!;
    const [{ uri }, row] = [shown.a.passage, shown.result.rows[index]];
    if (!row?.a || !row.b || !row.verdict) return;
    const [pair, verdict] = [{ a: row.a.text, b: row.b.text }, row.verdict];
    if (verdict.labelled && (verdict.labelled === "same") === isSame) return;
    if (verdict.labelled) await this.server.request(UnlabelRequest, { uri, ...pair });
    const params: LabelParams = { uri, pairs: [pair], label: isSame ? "same" : "not-same" };
    if (!(await commands.executeCommand<boolean>(ServerCommand.label, params)) || this.shown !== shown) return;

    const ruled = {
      score: Number(isSame),
      label: isSame ? "same" : "different",
      confidence: 1,
      basis: "label",
    } as const;
    const labelled = { ...(verdict.basis === "copy" ? verdict : ruled), labelled: params.label };
    this.shown = {
      ...shown,
      result: { ...shown.result, rows: shown.result.rows.with(index, { ...row, verdict: labelled }) },
    };
    await this.panel?.webview.postMessage({ html: comparisonHtml(this.shown), row: index });
  }
}
