// A sentence has been changed, or a passage has gained one.
import { groupBy } from "../../collections";
import { placeKey, textIn, type Place, type Stretch } from "../../index/places";
import type { Edit } from "../../passages/edits";
import type { History } from "../../passages/history";
import type { Reader } from "../../passages/reader";
import { identityOf } from "../../prose";
import { differenceOf, termsOf, without } from "../../text";
import { occurrenceWithSpot, type Draft, type DraftOccurrence } from "../rule";
import { eitherNamesOwnSubject, namesOwnSubject, subjectAt } from "../subject";
import { draftOf, editedAt } from "./draft";
import { isOfSubstance } from "./substance";
import { TwinsOfText, twinsOfAddition, type Twin } from "./twins";

/** Edits of one text to one wording. */
type Version = readonly Edit[];

function textOf(version: Version): string {
  return textIn(version[0]!.after);
}

function lowestScore(twins: readonly Twin[]): number {
  return twins.reduce((lowest, { score }) => Math.min(lowest, score), 1);
}

function twinAt({ around, spot, verbatim }: Twin, against: string): DraftOccurrence {
  return { ...occurrenceWithSpot(around, "copy", spot, against), verbatim };
}

/** True if the edit makes a pasted sentence speak of its own section, where the twin goes on speaking of another. */
function fitsOwnSubject({ before, after }: Edit, twin: Place): boolean {
  const [old, current] = [textIn(before), textIn(after)];
  if (!namesOwnSubject(current, after, old, twin)) return false;
  if (namesOwnSubject(old, twin, current, after)) return true;
  // A heading that changed along with the sentence is a renaming, which the twins have missed.
  const gained = without(termsOf(current), termsOf(old));
  const changesQuantity = differenceOf(old, current).changes.some(({ kind }) => kind === "quantity");
  return !changesQuantity && 2 * without(gained, subjectAt(before)).length <= gained.length;
}

function twinsThatMissed(edit: Edit, twins: readonly Twin[]): readonly Twin[] {
  const gained = without(termsOf(textIn(edit.after)), termsOf(textIn(edit.before)));
  const mayFit = without(gained, subjectAt(edit.after)).length < gained.length;
  return mayFit ? twins.filter(({ spot }) => !fitsOwnSubject(edit, spot)) : twins;
}

/** Whether two copies that were one now disagree. More versions than two, in words alone, fill in a blank. */
function haveParted(a: Version, b: Version, versions: number): boolean {
  const { clashes, changes } = differenceOf(textOf(a), textOf(b));
  if (!clashes || (versions > 2 && !changes.some(({ kind }) => kind === "quantity"))) return false;
  return !eitherNamesOwnSubject(a[0]!.after, b[0]!.after);
}

function draftFor(edits: readonly Edit[], twins: readonly Twin[], reader: Reader, extra?: Partial<Draft>): Draft[] {
  const occurrences = [
    ...edits.map(({ before, after }) => editedAt(after, before)),
    ...twins.map((twin) => twinAt(twin, textIn(edits[0]!.after))),
  ];
  return draftOf(occurrences, reader, { score: lowestScore(twins), ...extra });
}

/** The edits are of one text, in one zone. */
export function checkEdits(edits: readonly Edit[], history: History, reader: Reader): Draft[] {
  const old = textIn(edits[0]!.before);
  const byWording = groupBy(edits, ({ after }) => identityOf(textIn(after)));
  byWording.delete(identityOf(old));
  const all: Version[] = [...byWording.values()];
  const copies = new TwinsOfText(edits[0]!.before, history, reader);
  const typos = all.filter((version) => differenceOf(old, textOf(version)).isTypo);
  const hints = typos.flatMap((version) => {
    const { before, after } = version[0]!;
    return draftFor(version, copies.verbatim(before, after), reader, { quietReason: "typo" });
  });

  const [edited, missed] = [new Set<Edit>(), new Map<number, Twin>()];
  const note = (twin: Twin): unknown => missed.set(placeKey(twin.spot.page.id, twin.spot.index), twin);
  const isChanged = (version: Version): boolean =>
    !typos.includes(version) && isOfSubstance(old, textOf(version), reader);
  for (const version of all) {
    const rivals = all.slice(0, 3).filter((other) => other !== version && haveParted(version, other, all.length));
    // The cheapest question comes first, since each verdict delays the marks.
    if ((rivals.length === 0 && !version.some((edit) => copies.hasAny(edit))) || !isChanged(version)) continue;
    const twins = version.map((edit) => twinsThatMissed(edit, copies.missing(edit)));
    version.forEach((edit, at) => (rivals.length > 0 || twins[at]!.length > 0) && edited.add(edit));
    for (const own of twins) own.forEach(note);
    // A copy that was only reworded still says the old thing.
    for (const { after } of rivals.filter((rival) => !isChanged(rival)).flat())
      note({ spot: after, around: after, score: 1, verbatim: false });
  }
  return [...hints, ...draftFor([...edited], [...missed.values()], reader)];
}

/** The same sentences, written into the same passage. */
export function checkAdditions(additions: readonly Stretch[], history: History, reader: Reader): Draft[] {
  const twins = twinsOfAddition(additions[0]!, history, reader);
  const occurrences = [
    ...additions.map((added) => editedAt(added, undefined)),
    ...twins.map((twin) => twinAt(twin, textIn(additions[0]!))),
  ];
  return draftOf(occurrences, reader, { score: lowestScore(twins) });
}
