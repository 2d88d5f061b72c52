import { Diagnostic, DiagnosticSeverity, type Disposable, languages, type TextDocument, workspace } from "vscode";
import { CheckPairsRequest } from "../../../server/src/lsp/protocol";
import type { Server } from "../server";

const TYPING_PAUSE_MS = 300;

/** Shows the bad rows and contradictory labels of each open `.pairs` file. */
export function registerPairsDiagnostics(server: Server): Disposable[] {
  const collection = languages.createDiagnosticCollection("sayonce-pairs");

  async function check(document: TextDocument, version: number): Promise<void> {
    const isCurrent = (): boolean => document.version === version && !document.isClosed;
    if (!isCurrent()) return;
    const problems = await server.request(CheckPairsRequest, { text: document.getText() });
    if (!isCurrent()) return;
    const diagnostics = problems.map(({ line, severity, message }) => {
      const { range } = document.lineAt(Math.min(line, document.lineCount) - 1);
      const level = severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning;
      return Object.assign(new Diagnostic(range, message, level), { source: "sayonce", code: "pairs" });
    });
    collection.set(document.uri, diagnostics);
  }

  function checkSoon(document: TextDocument): void {
    if (document.languageId !== "sayonce-pairs" || !["file", "untitled"].includes(document.uri.scheme)) return;
    const { version } = document;
    setTimeout(() => void check(document, version).catch((error: Error) => server.log.error(error)), TYPING_PAUSE_MS);
  }

  workspace.textDocuments.forEach(checkSoon);
  return [
    collection,
    workspace.onDidOpenTextDocument(checkSoon),
    workspace.onDidChangeTextDocument(({ document }) => checkSoon(document)),
    workspace.onDidCloseTextDocument(({ uri }) => collection.delete(uri)),
  ];
}
