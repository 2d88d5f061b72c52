// A link has been given another target, and the same link in a twin has not.
import { groupBy } from "../../collections";
import { destinationOf } from "../../index/links";
import { placesIn, textIn, type Stretch } from "../../index/places";
import type { Edit } from "../../passages/edits";
import type { History } from "../../passages/history";
import type { Reader } from "../../passages/reader";
import { occurrenceInSource, type Draft, type DraftOccurrence } from "../rule";
import { draftOf, editedAt, spanOf } from "./draft";
import { TwinsOfText } from "./twins";

/** From where each link leads to how it is written. */
function linksIn(stretch: Stretch): Map<string, string> {
  const links = placesIn(stretch).flatMap(({ page, index }) => page.linksAt(index));
  return new Map(links.map((link) => [destinationOf(link, stretch.page), link]));
}

function shown(stretch: Stretch, link: string): string {
  return `${textIn(stretch)} → ${link.replace(/^ref:/, "")}`;
}

/** To add a link or to drop one changes no fact. */
function retargeting(edit: Edit): { edit: Edit; from: string; was: string; now: string }[] {
  const [old, current] = [linksIn(edit.before), linksIn(edit.after)];
  const [lost, gained] = [[...old].find(([to]) => !current.has(to)), [...current].find(([to]) => !old.has(to))];
  if (!lost || !gained || lost[1] === gained[1]) return [];
  return [{ edit, from: lost[0], was: shown(edit.before, lost[1]), now: shown(edit.after, gained[1]) }];
}

/** The edits are of one text, in one zone. */
export function checkLinks(edits: readonly Edit[], history: History, reader: Reader): Draft[] {
  return [...groupBy(edits.flatMap(retargeting), ({ from }) => from)].flatMap(([from, alike]) => {
    const { before, after } = alike[0]!.edit;
    const twins = new TwinsOfText(before, history, reader)
      .verbatim(before, after)
      .flatMap(({ spot }): DraftOccurrence[] => {
        const link = history.isAdded(spot) ? undefined : linksIn(spot).get(from);
        if (link === undefined) return [];
        return [
          { ...occurrenceInSource(spot, "copy", spanOf(spot), shown(spot, link), alike[0]!.now), verbatim: true },
        ];
      });
    const edited = alike.map(({ edit: { before, after }, was, now }) => ({
      ...occurrenceInSource(after, "edited", spanOf(after), now, was),
      previousText: editedAt(after, before).previousText,
    }));
    return twins.length > 0 ? draftOf([...edited, ...twins], reader) : [];
  });
}
