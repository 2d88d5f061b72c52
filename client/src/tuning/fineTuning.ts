import { type Disposable, ProgressLocation, ViewColumn, type WebviewPanel, window, workspace } from "vscode";
import {
  AdoptRequest,
  type FineTuneParams,
  FineTuneProgress,
  FineTuneRequest,
  type FineTuneResult,
  RevertRequest,
  type RootParams,
} from "../../../server/src/lsp/protocol";
import { command, reportingErrors } from "../commands";
import type { Server } from "../server";
import { chooseRoot } from "./root";

const USE_ANYWAY = "Use It Anyway";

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
    let shown = 0;
    const listener = client.onNotification(FineTuneProgress, ({ done, message }) => {
      progress.report({ increment: 100 * (done - shown), message });
      shown = done;
    });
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
      const options = { enableScripts: false, localResourceRoots: [] };
      report = window.createWebviewPanel("sayonce.report", "Sayonce: Fine-tuning Report", ViewColumn.Beside, options);
      report.onDidDispose(() => (report = undefined));
    }
    report.webview.html = page;
    report.reveal();
  }

  async function offerToUseAnyway({ uri, summary }: FineTuneResult): Promise<void> {
    if ((await window.showInformationMessage(summary, USE_ANYWAY)) !== USE_ANYWAY) return;
    showReport(await server.request(AdoptRequest, { uri }));
  }

  async function fineTune(given: unknown): Promise<void> {
    if (!workspace.isTrusted) throw new Error("Fine-tuning needs a trusted workspace.");
    const root = await chooseRoot(given);
    if (!root) return;
    if (isTraining) throw new Error("Fine-tuning is already running.");
    isTraining = true;
    const result = await trainWithProgress(server, root).finally(() => (isTraining = false));
    if (!result) return;
    showReport(result);
    if (!result.adopted) void reportingErrors(() => offerToUseAnyway(result));
  }

  async function revert(given: unknown): Promise<void> {
    const root = await chooseRoot(given);
    if (root)
      void window.showInformationMessage(
        `Sayonce: the ${await server.request(RevertRequest, root)} model is in use again.`,
      );
  }

  return [
    command("sayonce.fineTune", fineTune),
    command("sayonce.revertModel", revert),
    { dispose: () => void report?.dispose() },
  ];
}
