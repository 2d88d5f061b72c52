import { window, workspace } from "vscode";
import type { RootParams } from "../../../server/src/lsp/protocol";

/** The root that a command is about: the one it was given, the active file's, or the writer's choice among several. */
export async function chooseRoot(given: unknown): Promise<RootParams | undefined> {
  if (typeof given === "string") return { uri: given };
  const active = window.activeTextEditor?.document.uri;
  if (active?.scheme === "file") return { uri: active.toString() };
  if ((workspace.workspaceFolders?.length ?? 0) < 2) return {};
  const folder = await window.showWorkspaceFolderPick();
  return folder && { uri: folder.uri.toString() };
}
