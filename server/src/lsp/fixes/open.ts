import { locationOf, nameOf } from "../places";
import { ClientCommand, ServerCommand } from "../protocol";
import type { Fix, FixMaker } from "./fix";

export const openFixes: FixMaker = ({ client, uris }, view, { here, twins }) => {
  const name = nameOf(view.snapshot.workspace.root, twins[0]!, here.file);
  const twin = locationOf(uris, twins[0]!);
  const both = [{ uri: view.buffer.document.uri, range: view.rangeOf(here) }, twin];
  const open: Fix = { title: `Open ${name}`, command: ServerCommand.openTwin, args: [twin] };
  if (!client.extension) return client.showsDocuments ? [open] : [];
  return [
    { ...open, command: ClientCommand.openPlace },
    { title: `Compare with ${name}`, command: ClientCommand.comparePlaces, args: both },
  ];
};
