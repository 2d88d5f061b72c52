import { type Disposable, ProgressLocation, ViewColumn, type WebviewPanel, window, workspace } from "vscode";
import {
  AdoptRequest,
  type FineTuneParams,
  FineTuneProgress,
  FineTuneRequest,
  type FineTuneResult,
  ReportCommand,
  RevertRequest,
  type RootParams,
} from "../../../server/src/lsp/protocol";
import { command } from "../commands";
import type { Server } from "../server";
import { chooseRoot } from "./root";

/** Resolves to undefined if the writer cancels. */
async function trainWithProgress(server: Server, root: RootParams): Promise<FineTuneResult | undefined> {
  const settings = workspace.getConfiguration("sayonce.training");
  const params: FineTuneParams = {
    ...root,
    backend: settings.get("backend", "auto"),
    tfjsNode: settings.get("tfjsNodePath"),
  };
  const client = await server.start();
  const options = { location: ProgressLocation.Notification, title: "Sayonce: fine-tuning", cancellable: true };
  return window.withProgress(options, async (progress, token) => {
    const listener = client.onNotification(FineTuneProgress, ({ message }) => progress.report({ message }));
    try {
      return await server.request(FineTuneRequest, params, token);
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    } finally {
      listener.dispose();
    }
  });
}

export function registerFineTuning(server: Server): Disposable[] {
  let report: WebviewPanel | undefined;
  let isTraining = false;

  function showReport({ page }: FineTuneResult): void {
    if (!report) {
      const options = { enableScripts: false, enableCommandUris: Object.values(ReportCommand), localResourceRoots: [] };
      report = window.createWebviewPanel("sayonce.report", "Sayonce: Fine-tuning Report", ViewColumn.Beside, options);
      report.onDidDispose(() => (report = undefined));
    }
    report.webview.html = page;
    report.reveal();
  }

  async function fineTune(given: unknown): Promise<void> {
    if (!workspace.isTrusted) throw new Error("Fine-tuning needs a trusted workspace.");
    const root = await chooseRoot(given);
    if (!root) return;
    if (isTraining) throw new Error("Fine-tuning is already running.");
    isTraining = true;
    const result = await trainWithProgress(server, root).finally(() => (isTraining = false));
    if (result) showReport(result);
    else void window.showInformationMessage("Sayonce: fine-tuning was cancelled. The model in use has not changed.");
  }

  async function revert(given: unknown): Promise<void> {
    const root = await chooseRoot(given);
    if (!root) return;
    const { summary, page } = await server.request(RevertRequest, root);
    if (report && page) report.webview.html = page;
    if (!page || !report?.visible) void window.showInformationMessage(`Sayonce: ${summary}`);
  }

  return [
    command("sayonce.fineTune", fineTune),
    command(ReportCommand.adopt, async (uri: string) => showReport(await server.request(AdoptRequest, { uri }))),
    command(ReportCommand.revert, revert),
    { dispose: () => void report?.dispose() },
  ];
}
