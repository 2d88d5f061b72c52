import type { InitializeParams } from "vscode-languageserver/node";
import type { InitializationOptions } from "./protocol";

/** The richest form of hover that the client shows. `themed` is HTML that may use the extension's theme colours. */
export type Markup = "themed" | "html" | "markdown" | "plain";

export interface ClientAbilities {
  readonly extension: boolean;
  readonly trusted: boolean;
  readonly markup: Markup;
  readonly answersConfiguration: boolean;
  readonly announcesConfiguration: boolean;
  readonly announcesFolders: boolean;
  readonly watchesFiles: boolean;
  readonly showsDocuments: boolean;
  readonly showsProgress: boolean;
  readonly versionedEdits: boolean;
  readonly previewsEdits: boolean;
  readonly appliesEdits: boolean;
  readonly createsFiles: boolean;
  /** If not, a quick fix can only be a command. */
  readonly takesActionLiterals: boolean;
  readonly showsDisabledActions: boolean;
}

export function abilitiesOf({ capabilities, initializationOptions }: InitializeParams): ClientAbilities {
  const { general, textDocument, window, workspace } = capabilities;
  const options = initializationOptions as InitializationOptions | null | undefined;
  const extension = options?.extension === true;
  let markup: Markup = "markdown";
  if (textDocument?.hover?.contentFormat?.includes("markdown") === false) markup = "plain";
  else if (general?.markdown?.allowedTags?.includes("span")) markup = extension ? "themed" : "html";
  return {
    extension,
    trusted: options?.trusted !== false,
    markup,
    answersConfiguration: workspace?.configuration === true,
    announcesConfiguration: workspace?.didChangeConfiguration?.dynamicRegistration === true,
    announcesFolders: workspace?.workspaceFolders === true,
    watchesFiles: workspace?.didChangeWatchedFiles?.dynamicRegistration === true,
    showsDocuments: window?.showDocument?.support === true,
    showsProgress: window?.workDoneProgress === true,
    versionedEdits: workspace?.workspaceEdit?.documentChanges === true,
    // Annotations exist only in `documentChanges`, which Neovim takes without saying so.
    previewsEdits: workspace?.workspaceEdit?.changeAnnotationSupport !== undefined,
    appliesEdits: workspace?.applyEdit === true,
    createsFiles: workspace?.workspaceEdit?.resourceOperations?.includes("create") === true,
    takesActionLiterals: textDocument?.codeAction?.codeActionLiteralSupport !== undefined,
    showsDisabledActions: textDocument?.codeAction?.disabledSupport === true,
  };
}
