import { setFlagsFromString } from "node:v8";
import { TextDocumentSyncKind } from "vscode-languageserver/node";
import { boundHeap } from "../heap";
import { Buffers } from "./buffers";
import { abilitiesOf } from "./abilities";
import type { Context } from "./context";
import { registerAllCopies } from "./features/allCopies";
import { registerAttention } from "./features/attention";
import { registerCodeActions } from "./features/codeActions";
import { registerCommands } from "./features/commands";
import { registerCompare } from "./features/compare";
import { registerDiagnostics } from "./features/diagnostics";
import { registerDuplicates } from "./features/duplicates";
import { registerFineTuning } from "./features/fineTuning";
import { registerHover } from "./features/hover";
import { registerLabelling } from "./features/labelling";
import { registerOutline } from "./features/outline";
import { registerReferences } from "./features/references";
import { registerSearch } from "./features/search";
import { registerSections } from "./features/sections";
import { registerStatus } from "./features/status";
import { openConnection } from "./lifecycle";
import { Projects } from "./projects";
import { NOTEBOOK_TYPE, ServerCommand } from "./protocol";
import { Settings } from "./settings";
import { Uris } from "./uris";
import { followWorkspace } from "./watching";

const FEATURES: readonly ((context: Context) => void)[] = [
  registerDiagnostics,
  registerHover,
  registerReferences,
  registerCodeActions,
  registerCommands,
  registerAllCopies,
  registerCompare,
  registerSearch,
  registerOutline,
  registerDuplicates,
  registerSections,
  registerAttention,
  registerLabelling,
  registerFineTuning,
  registerStatus,
];

/** Serves over the transport that the command line names: `--stdio` or `--node-ipc`. */
export function startServer(): void {
  boundHeap();
  // Left alone, V8 takes 130 MB more for new objects.
  setFlagsFromString("--semi-space-growth-factor=1");
  const connection = openConnection();
  connection.onInitialize((params) => {
    const client = abilitiesOf(params);
    const uris = new Uris();
    const buffers = new Buffers(connection, uris, client);
    const projects = new Projects(buffers, connection.console, client.trusted);
    const settings = new Settings(connection);
    const context: Context = { connection, client, uris, buffers, projects, settings };
    for (const register of FEATURES) register(context);
    connection.onInitialized(() => {
      settings.follow(client);
      followWorkspace(context, params);
    });
    connection.onShutdown(() => projects.dispose());
    return {
      serverInfo: { name: "sayonce" },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        notebookDocumentSync: { notebookSelector: [{ notebook: NOTEBOOK_TYPE }], save: true },
        hoverProvider: true,
        referencesProvider: true,
        codeActionProvider: { codeActionKinds: ["quickfix"] },
        executeCommandProvider: { commands: Object.values(ServerCommand) },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      },
    };
  });
  connection.listen();
}
