import { MOST_TWINS_OFFERED } from "../../edits";
import type { Occurrence } from "../../rules/finding";
import { locationOf, nameOf } from "../places";
import { ClientCommand, ServerCommand } from "../protocol";
import { atSpot, opposed } from "../spots";
import type { Fix, FixMaker } from "./fix";

export const openFixes: FixMaker = ({ client, uris }, view, match) => {
  const { here } = match;
  const twins = here.spot ? opposed(match) : match.twins;
  // Those that no fix can bring up to date come first.
  const reworded = twins.filter(({ verbatim }) => verbatim === false).slice(0, MOST_TWINS_OFFERED);
  const chosen = reworded.length > 0 ? reworded : twins.slice(0, 1);
  const name = (twin: Occurrence): string => nameOf(view.snapshot.workspace.root, atSpot(twin), here.file);
  const command = client.extension ? ClientCommand.openPlace : ServerCommand.openTwin;
  const fixes = (client.extension || client.showsDocuments ? chosen : []).map((twin): Fix => {
    return { title: `Open ${name(twin)}`, command, args: [locationOf(uris, atSpot(twin))] };
  });
  const range = view.rangeOf(here);
  const both = [{ uri: view.uri, range }, locationOf(uris, chosen[0]!)];
  if (client.extension && range) {
    fixes.push({ title: `Compare with ${name(chosen[0]!)}`, command: ClientCommand.comparePlaces, args: both });
  }
  return fixes;
};
