// A status notice, such as "in preview" or "deprecated", has been deleted. To delete any other copy is what Sayonce asks for.
import { leadsTo } from "../../index/links";
import { textAt, type Place } from "../../index/places";
import type { Deletion } from "../../passages/edits";
import type { History } from "../../passages/history";
import type { Reader } from "../../passages/reader";
import type { Span } from "../../prose";
import { english, termsOf } from "../../text";
import { occurrenceInSource, occurrenceWithSpot, type Draft, type DraftOccurrence } from "../rule";
import { titleOf } from "../subject";
import { draftOf, editedAt } from "./draft";
import { TwinsOfText, type Twin } from "./twins";

function headingAt({ page, index }: Place): string | undefined {
  return page.headingsAt(index)[0]?.title;
}

/** "This feature is in preview" is of whatever it stands under. */
function namesItsSubject(notice: string): boolean {
  const lead = notice.slice(0, english.status.exec(notice)!.index).replace(english.label, "");
  return !english.leansOnContext.test(lead) && [...termsOf(lead)].some((term) => !english.anyThing.has(term));
}

function haveOneSubject(a: Place, b: Place): boolean {
  const subjectOf = (place: Place): string => {
    const titles = place.page.headingsAt(place.index).map(({ title }) => title);
    return [...termsOf(titles.length > 0 ? titles.join(" ") : titleOf(place.page))].sort().join(" ");
  };
  return subjectOf(a) === subjectOf(b);
}

/** What to mark where the notice stood: a sentence of its section, or else the heading. None if the section has gone too. */
function spanBeside({ before, point: { page, index } }: Deletion): Span | undefined {
  const [{ source, sentences, sections }, title] = [page.document(), headingAt(before)];
  const beside = [index - 1, index].find((at) => sentences[at] && headingAt({ page, index: at }) === title);
  if (beside !== undefined) return sentences[beside];
  const start = title === undefined ? 0 : sections.find((section) => section.title === title)?.start;
  return start === undefined ? undefined : { start, end: start + source.slice(start).search(/[\r\n]|$/) };
}

/** Whoever puts a link to the twin in its place has kept the notice. */
function linksTo({ point: { page, index } }: Deletion, twin: Place, history: History): boolean {
  return [index - 1, index].some(
    (at) => history.isAdded({ page, index: at }) && page.linksAt(at).some((link) => leadsTo(link, page, twin.page)),
  );
}

/** The deletions are of one sentence, in one zone. */
export function checkDeletions(deletions: readonly Deletion[], history: History, reader: Reader): Draft[] {
  const notice = textAt(deletions[0]!.before);
  if (!english.status.test(notice)) return [];
  const copies = new TwinsOfText(deletions[0]!.before, history, reader);
  const [isPlain, edited, missed] = [namesItsSubject(notice), [] as DraftOccurrence[], new Set<Twin>()];
  for (const deletion of deletions) {
    const { before, point } = deletion;
    const span = point.page.id < 0 ? undefined : spanBeside(deletion);
    const twins = copies.all(before, point).filter(({ spot }) => isPlain || haveOneSubject(before, spot));
    // A page that still has the notice has only ceased to repeat it.
    if (
      !span ||
      twins.length === 0 ||
      twins.some(({ spot }) => spot.page === point.page || linksTo(deletion, spot, history))
    )
      continue;
    const occurrence = occurrenceInSource(
      point,
      "edited",
      { start: span.start, end: span.end, text: `Deleted: ${notice}` },
      "",
      notice,
    );
    edited.push({ ...occurrence, previousText: editedAt(before, before).previousText });
    for (const twin of twins) missed.add(twin);
  }
  const others = [...missed].map(({ spot }) => ({ ...occurrenceWithSpot(spot, "copy", spot, ""), verbatim: false }));
  return draftOf([...edited, ...others], reader);
}
