import type { TextEditor } from "vscode";
import type { Location } from "vscode-languageclient/node";
import type { Passage } from "../../../server/src/lsp/protocol";
import { nameOf, plainRange } from "../navigation";

/** One of the two things that are compared. */
export interface Side {
  readonly name: string;
  readonly passage: Passage;
}

export function sideAt({ uri, range }: Location, name: string = nameOf({ uri, range })): Side {
  return { name, passage: { text: "", uri, range } };
}

/** With nothing selected, the server takes the sentence at the cursor. */
export function selectionIn({ document, selection }: TextEditor): Side {
  const { name, passage } = sideAt({ uri: document.uri.toString(), range: plainRange(selection) });
  return { name, passage: { ...passage, text: document.getText(selection) } };
}
