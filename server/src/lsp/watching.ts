import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import { DidChangeWatchedFilesNotification, FileChangeType, type InitializeParams } from "vscode-languageserver/node";
import { messageOf } from "../errors";
import { formatOf } from "../prose";
import { CONFIGURATION_FILE } from "../io/configuration";
import type { Context } from "./context";
import { pollTwins } from "./twinPolling";

/** A folder that is renamed or deleted is announced under its own name, which no pattern for docs would match. */
const WATCHERS = [{ globPattern: "**/*" }];
const STORED_SETTINGS = /[\\/](\.sayonce([\\/]|$)|\.gitignore$|\.git[\\/]info[\\/]exclude$)/;
const OWN_PASSING_FILE = /\.(json|pairs)\.(lock|[0-9a-f]+\.tmp)$/;

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Most of what changes in a repository is not docs, and each change that is passed on may cost a walk of the root. */
function mayMatter(path: string, type: FileChangeType, { projects }: Context): boolean {
  if (OWN_PASSING_FILE.test(path)) return false;
  if (basename(path) === CONFIGURATION_FILE || STORED_SETTINGS.test(path)) return true;
  if (/[\\/](\.git|node_modules)[\\/]/.test(path)) return false;
  return (
    (formatOf(path) ?? projects.of(path)?.snapshot?.workspace.formatOf(path)) !== undefined ||
    type === FileChangeType.Deleted ||
    (type === FileChangeType.Created && isFolder(path))
  );
}

/** Tells the projects which folders the client has open, and what changes in them on disk. */
export function followWorkspace(context: Context, params: InitializeParams): void {
  const { connection, client, uris, projects, buffers } = context;
  const announced = params.workspaceFolders?.map(({ uri }) => uri) ?? [];
  let folders = announced.length > 0 || !params.rootUri ? announced : [params.rootUri];
  projects.setFolders(uris.setFolders(folders));
  if (client.announcesFolders) {
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const gone = new Set(removed.map(({ uri }) => uris.fileOf(uri)));
      folders = [...folders.filter((uri) => !gone.has(uris.fileOf(uri))), ...added.map(({ uri }) => uri)];
      projects.setFolders(uris.setFolders(folders));
    });
  }

  // Some editors, such as Helix, declare that they watch files and report only what they themselves do.
  let isWatched = client.extension;
  connection.onDidChangeWatchedFiles(({ changes }) => {
    const paths = changes.flatMap(({ uri, type }) =>
      uris.changedPathsOf(uri).filter((path) => mayMatter(path, type, context)),
    );
    isWatched ||= paths.some((path) => formatOf(path) && !buffers.of(path) && existsSync(path));
    projects.changedOnDisk(paths);
  });
  if (client.watchesFiles) {
    connection.client
      .register(DidChangeWatchedFilesNotification.type, { watchers: WATCHERS })
      .catch((error: unknown) => connection.console.warn(`Cannot watch files: ${messageOf(error)}`));
  }
  buffers.onDidChange(({ change }) => {
    if (!isWatched && (change === "opened" || change === "saved")) projects.rescan();
  });
  if (!client.extension) pollTwins(context);
}
