import { type ExtensionContext, window, workspace } from "vscode";
import { registerAttention } from "./attention";
import { registerCompare } from "./compare/commands";
import { onFirstDocsFile } from "./documents";
import { registerDuplicatesView } from "./duplicatesView";
import { registerExtraction } from "./extraction";
import { registerNavigation } from "./navigation";
import { registerSearch } from "./search";
import { registerSections } from "./sections/panel";
import { Server } from "./server";
import { registerStatus } from "./status";
import { registerFineTuning } from "./tuning/fineTuning";
import { registerLabelling } from "./tuning/labelling";
import { registerPairsDiagnostics } from "./tuning/pairsDiagnostics";

let server: Server | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("Sayonce", { log: true });
  const created = (server = new Server(context.asAbsolutePath("dist/server.js"), log));
  context.subscriptions.push(
    log,
    ...registerStatus(created),
    ...registerNavigation(),
    registerExtraction(created),
    ...registerDuplicatesView(created, context.workspaceState),
    ...registerCompare(created, context.extensionUri),
    ...registerSections(created, context.extensionUri),
    ...registerSearch(created),
    ...registerAttention(created),
    ...registerLabelling(created, context.extensionUri),
    ...registerFineTuning(created),
    ...registerPairsDiagnostics(created),
    // The server learns at its start whether it may ask git for the earlier texts.
    workspace.onDidGrantWorkspaceTrust(() => {
      if (created.status !== "stopped") created.restart().catch((error: Error) => log.error(error));
    }),
    onFirstDocsFile(() => created.startQuietly()),
  );
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
