import { commands, type Disposable, window } from "vscode";
import {
  ClientCommand,
  INCLUDE_NAME,
  IncludeRequest,
  type RemedyParams,
  ServerCommand,
} from "../../server/src/lsp/protocol";
import { command } from "./commands";
import type { Server } from "./server";
import { inert } from "./text";

/** Asks for the new file's name, and has the server make the edit. */
export function registerExtraction(server: Server): Disposable {
  return command(ClientCommand.extract, async (params: RemedyParams) => {
    const { name: value, path, setting } = await server.request(IncludeRequest, params);
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    const name = await window.showInputBox({
      title: "Extract to an Include",
      value,
      prompt: inert(`Name the new file${folder && ` in ${folder}`}. ${setting ?? ""}`.trim()),
      validateInput: (text) =>
        INCLUDE_NAME.test(text) ? undefined : "Use letters, digits and hyphens, with no extension.",
    });
    return name === undefined || commands.executeCommand(ServerCommand.mendCopies, { ...params, name });
  });
}
