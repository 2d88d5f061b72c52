// One copy has just been changed in substance, and its twins have not.
import { groupBy } from "../collections";
import { compareText, contentHash } from "../content";
import type { Page } from "../index/page";
import { textIn, type Place, type Stretch } from "../index/places";
import type { Edit, History } from "../passages/edits";
import type { Reader } from "../passages/reader";
import { identityOf } from "../prose";
import { differenceOf, termsOf, without } from "../text";
import { counted } from "./phrases";
import { identitiesIn, occurrenceWithSpot, type Draft, type DraftOccurrence, type Rule } from "./rule";
import { distinctSpots, joined, spotKey } from "./spots";
import { namesOwnSubject, subjectAt } from "./subject";
import { isOfSubstance } from "./substance";
import { twinsOfAddition, twinsOfEdit, type Twin } from "./twins";

/** True if the edit makes a pasted sentence speak of its own section, where the twin goes on speaking of another. */
function fitsOwnSubject(before: Stretch, after: Stretch, twin: Place): boolean {
  const [old, current] = [textIn(before), textIn(after)];
  if (!namesOwnSubject(current, after, old, twin)) return false;
  if (namesOwnSubject(old, twin, current, after)) return true;
  // A heading that changed along with the sentence is a renaming, which the twins have missed.
  const gained = without(termsOf(current), termsOf(old));
  const changesQuantity = differenceOf(old, current).changes.some(({ kind }) => kind === "quantity");
  return !changesQuantity && 2 * without(gained, subjectAt(before)).length <= gained.length;
}

function twinsThatMissed({ before, after }: Edit, isTypo: boolean, history: History, reader: Reader): Twin[] {
  if (!before) return twinsOfAddition(after, history, reader);
  const twins = twinsOfEdit(before, after, history, reader);
  if (isTypo) return twins.filter(({ verbatim }) => verbatim);
  if (twins.length === 0 || !isOfSubstance(textIn(before), textIn(after), reader)) return [];
  return twins.filter(({ spot }) => !fitsOwnSubject(before, after, spot));
}

function sourceOf({ page, index, length }: Stretch): string {
  const { source, sentences } = page.document();
  return source.slice(sentences[index]!.start, sentences[index + length - 1]!.end);
}

function checkEdit(edit: Edit, history: History, reader: Reader): Draft[] {
  const { before, after } = edit;
  if (reader.criteria.editions.isFrozen(after.page.name)) return [];
  const [old, current] = [before ? textIn(before) : "", textIn(after)];
  const isTypo = before !== undefined && differenceOf(old, current).isTypo;
  const twins = twinsThatMissed(edit, isTypo, history, reader);
  if (twins.length === 0) return [];

  const isKept = reader.criteria.kept.hasSentences([after, ...twins.map(({ spot }) => spot)].flatMap(identitiesIn));
  const draft: Draft = {
    id: contentHash(["stale", identityOf(old), identityOf(current)].join("\n\n")),
    kind: "stale",
    score: twins.reduce((lowest, { score }) => Math.min(lowest, score), 1),
    quietReason: isKept ? "kept" : isTypo ? "typo" : undefined,
    occurrences: [
      { ...occurrenceWithSpot(after, "edited", after, old), previousText: before ? sourceOf(before) : "" },
      ...twins.map(({ around, spot, verbatim }) => ({
        ...occurrenceWithSpot(around, "copy", spot, current),
        verbatim,
      })),
    ],
    sentences: 1,
    words: termsOf(current).size,
  };
  return [draft];
}

/** The same change, made in several places, is one finding. */
function merge(drafts: readonly Draft[], _: unknown, pageOf: (id: number) => Page): Draft[] {
  const inOrder = (a: DraftOccurrence, b: DraftOccurrence): number =>
    compareText(pageOf(a.page).name, pageOf(b.page).name) || spotKey(a) - spotKey(b);
  return [...groupBy(drafts, ({ id }) => id).values()].map((alike) => {
    const byRole = groupBy(
      alike.flatMap(({ occurrences }) => occurrences),
      ({ role }) => role,
    );
    return { ...joined(alike), occurrences: [...byRole.values()].flatMap((own) => distinctSpots(own).sort(inOrder)) };
  });
}

function stillSay(count: number): string {
  return `${counted(count, "other place")} still ${count === 1 ? "says" : "say"} the old thing`;
}

export const stale: Rule = {
  kind: "stale",
  title: "Stale copy",
  meaning: "One copy has just changed, and the others have not",
  advice: "Carry the change to the other copies, or keep one and link to it.",
  severity: "warning",
  canBeBaselined: false,
  checkEdit,
  merge,
  headline: ({ occurrences }) => stillSay(occurrences.filter(({ role }) => role !== "edited").length),
  message({ finding, here, name, others }) {
    const [isTypo, places] = [finding.quietReason === "typo", counted(others, "other place")];
    if (here.role !== "edited") {
      if (isTypo) return `${name} has corrected a typo in this.`;
      return here.spot!.wording
        ? `Still says the old thing: ${name} has changed.`
        : `Lacks what ${name} has just gained.`;
    }
    if (isTypo) return `${places} still ${others === 1 ? "has" : "have"} the typo.`;
    if (here.previousText === "") return `${places} with this passage ${others === 1 ? "lacks" : "lack"} this.`;
    return `${stillSay(others)}.`;
  },
};
