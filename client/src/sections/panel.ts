import { CancellationTokenSource, type Disposable, env, Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import {
  ClientCommand,
  SectionLinkRequest,
  type SectionPlace,
  SectionsRequest,
  type SectionsResult,
} from "../../../server/src/lsp/protocol";
import { command, reportingErrors } from "../commands";
import { open } from "../navigation";
import type { Server } from "../server";
import { sectionsHtml, sectionsPage } from "./page";

/** The page says that it has loaded, or names a side and perhaps a row. It never supplies a place of its own. */
type PageMessage = { action: "ready" } | { action: "open" | "link"; side: number; row?: number };

/** The one panel in which two sections stand side by side. It follows the writer's edits. */
class SectionsPanel {
  private panel?: WebviewPanel;
  private sides?: readonly [SectionPlace, SectionPlace];
  private shown?: { result: SectionsResult; html: string };
  private revision?: number;
  private asking?: CancellationTokenSource;

  constructor(
    private readonly server: Server,
    private readonly media: Uri,
  ) {}

  async show(a: SectionPlace, b: SectionPlace): Promise<void> {
    [this.sides, this.shown, this.revision] = [[a, b], undefined, undefined];
    this.panel ??= this.create();
    this.panel.reveal();
    await this.refresh();
  }

  /** New sections show at once as the findings have them. After an edit, only the closer look replaces what is there. */
  async refresh(): Promise<void> {
    const { panel, sides, server } = this;
    if (!panel || !sides || server.revision === this.revision) return;
    if (typeof server.status === "string" || !server.status.ready) return;
    this.revision = server.revision;
    this.asking?.cancel();
    const { token } = (this.asking = new CancellationTokenSource());
    try {
      for (const closely of this.shown ? [true] : [false, true]) {
        const result = await server.request(SectionsRequest, { sides, closely }, token);
        if (token.isCancellationRequested) return;
        const isNew = !this.shown;
        this.shown = { result, html: sectionsHtml(sides, result, closely) };
        void panel.webview.postMessage({ html: this.shown.html, isNew });
      }
    } catch (error) {
      if (!token.isCancellationRequested) throw error;
    }
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private create(): WebviewPanel {
    const options = {
      enableScripts: true,
      enableForms: false,
      enableFindWidget: true,
      localResourceRoots: [this.media],
      retainContextWhenHidden: true,
    };
    const panel = window.createWebviewPanel("sayonce.sections", "Sayonce: Sections", ViewColumn.One, options);
    const { webview } = panel;
    const asset = (name: string): string => webview.asWebviewUri(Uri.joinPath(this.media, name)).toString();
    webview.html = sectionsPage({
      source: webview.cspSource,
      style: asset("sections.css"),
      script: asset("sections.js"),
    });
    webview.onDidReceiveMessage((message: PageMessage) => reportingErrors(() => this.receive(message)));
    panel.onDidDispose(() => {
      this.asking?.cancel();
      this.panel = undefined;
    });
    return panel;
  }

  private async copyLink(side: number): Promise<void> {
    const [a, b] = this.sides!;
    await env.clipboard.writeText(
      await this.server.request(SectionLinkRequest, { sides: side === 0 ? [b, a] : [a, b] }),
    );
    void this.panel?.webview.postMessage({ copied: side });
  }

  private async receive(message: PageMessage): Promise<void> {
    const { panel, shown } = this;
    if (!panel || !shown) return;
    if (message.action === "ready") return void panel.webview.postMessage({ html: shown.html });
    const { action, side, row } = message;
    if (action === "link") return this.copyLink(side);
    const { sides, rows } = shown.result;
    const place = row === undefined ? sides[side] : rows[row]?.[side === 0 ? "a" : "b"];
    const viewColumn = panel.viewColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
    // A merge goes back and forth between two files, so neither may take the other's tab.
    if (place) await open(place, { viewColumn, preview: false });
  }
}

export function registerSections(server: Server, extensionUri: Uri): Disposable[] {
  const panel = new SectionsPanel(server, Uri.joinPath(extensionUri, "media"));
  return [
    panel,
    command(ClientCommand.openSections, (a: SectionPlace, b: SectionPlace) => panel.show(a, b)),
    server.onDidChangeStatus(() => void panel.refresh().catch((error: Error) => server.log.warn(error.message))),
  ];
}
