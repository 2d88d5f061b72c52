import { identityOf } from "../prose";
import { changeOf, type VerdictOn } from "./change";
import { append, groupBy, type Steps } from "../collections";
import { compareText, contentHash } from "../content";
import type { Kept } from "../rules/decisions";
import { isAddition } from "./disagreement";
import { areMeantToDiffer, scoreOf } from "./drift";
import type { Edit, Revision } from "./edits";
import type { Matches } from "./matches";
import type { NearCopy } from "./nearCopies";
import { numbersOf } from "./numbers";
import { keyOf, occurrenceAt, placesIn, sentencesIn, spotAt, textIn, type Place, type Stretch } from "./places";
import type { Reported } from "./rank";
import { namesOwnSubject, subjectAt } from "./subject";
import type { Twin } from "./twins";
import type { Occurrence, QuietReason } from "../rules/finding";
import { termsOf, without } from "./words";

/** A change that one twin has missed. Where sentences were added, `before` is missing and the twin is empty. */
export interface Miss {
  readonly before?: Stretch;
  readonly after: Stretch;
  readonly twin: Twin;
  /** What to show of the twin. */
  readonly around: Stretch;
  readonly isTypo: boolean;
}

/** True if the edit makes a pasted sentence speak of its own section, where the twin goes on speaking of another. */
function fitsOwnSubject({ before, after }: Edit, twin: Place): boolean {
  const [old, current] = [textIn(before), textIn(after)];
  if (!namesOwnSubject(current, after, old, twin)) return false;
  if (namesOwnSubject(old, twin, current, after)) return true;
  // A heading that changed along with the sentence is a renaming, which the twins have missed.
  const subject = subjectAt(before);
  const gained = without(termsOf(current), termsOf(old));
  return numbersOf(old) === numbersOf(current) && 2 * without(gained, subject).length <= gained.length;
}

export function* missedEdits(twins: ReadonlyMap<Edit, readonly Twin[]>, verdictOn: VerdictOn): Steps<Miss[]> {
  const misses: Miss[] = [];
  for (const [edit, all] of twins) {
    const [old, current] = [textIn(edit.before), textIn(edit.after)];
    const change = changeOf(old, current, verdictOn(old, current));
    for (const twin of change === "wording" ? [] : all) {
      if (change === "typo" ? !twin.verbatim : fitsOwnSubject(edit, twin)) continue;
      misses.push({ ...edit, twin, around: twin, isTypo: change === "typo" });
    }
    yield;
  }
  return misses;
}

/** Sentences written since the reference into a passage that was a copy before. */
export function* missedAdditions(
  copies: readonly NearCopy[],
  revisions: readonly Revision[],
  matches: Matches,
): Steps<Miss[]> {
  const revisionOf = new Map(revisions.map((revision) => [revision.page, revision]));
  const moved = new Set(revisions.flatMap(({ removed }) => removed));
  const edited = new Set(revisions.flatMap(({ edits }) => edits.flatMap(({ after }) => placesIn(after).map(keyOf))));
  const isNew = (place: Place): boolean =>
    revisionOf.get(place.page)?.added.has(place.index) === true &&
    !edited.has(keyOf(place)) &&
    !moved.has(place.page.statements[place.index]!.identity);

  const misses: Miss[] = [];
  for (const copy of revisions.length > 0 ? copies : []) {
    for (const gap of copy.gaps) {
      const [own, other] = gap.a.length > 0 ? (["a", "b"] as const) : (["b", "a"] as const);
      const [after, point] = [gap[own], gap[other]];
      if (point.length > 0 || !placesIn(after).every(isNew) || !isAddition(after, point, matches)) continue;
      if (copy.links.filter(({ a, b }) => !isNew(a) && !isNew(b)).length < 2 || areMeantToDiffer(copy)) continue;
      if (namesOwnSubject(textIn(after), after, "", copy.links[0]![other])) continue;
      const verbatim = copy.links.every(({ a, b }) => a.page.statements[a.index] === b.page.statements[b.index]);
      const twin = { ...point, score: scoreOf(copy), verbatim };
      misses.push({ after, twin, around: gap.around[other], isTypo: false });
    }
    yield;
  }
  return misses;
}

function distinct(misses: readonly Miss[], placeOf: (miss: Miss) => Place): Miss[] {
  const inOrder = (a: Place, b: Place): number => compareText(a.page.name, b.page.name) || a.index - b.index;
  const firsts = [...groupBy(misses, (miss) => keyOf(placeOf(miss))).values()].map(([first]) => first!);
  return firsts.sort((a, b) => inOrder(placeOf(a), placeOf(b)));
}

function reportedOf(id: string, misses: readonly Miss[], kept: Kept): Reported {
  const [edits, twins] = [distinct(misses, ({ after }) => after), distinct(misses, ({ twin }) => twin)];
  const occurrences = [
    ...edits.map(({ before, after }): Occurrence => ({
      ...occurrenceAt(after, after.length),
      role: "edited",
      previousText: before ? occurrenceAt(before, before.length).text : "",
      spot: spotAt(after, before ? textIn(before) : ""),
    })),
    ...twins.map(({ after, twin, around }): Occurrence => {
      const spot = spotAt(twin, textIn(after), around);
      return { ...occurrenceAt(around, around.length), role: "copy", spot, verbatim: twin.verbatim };
    }),
  ];
  const stretches = [...edits.map(({ after }) => after), ...twins.map(({ twin }) => twin)];
  const isKept = kept.hasSentences(stretches.flatMap(sentencesIn).map(({ text }) => identityOf(text)));
  const quietReason: QuietReason | undefined = isKept ? "kept" : misses[0]!.isTypo ? "typo" : undefined;
  const score = twins.reduce((lowest, { twin }) => Math.min(lowest, twin.score), 1);
  return {
    finding: { id, kind: "stale", score, quiet: !!quietReason, ...(quietReason && { quietReason }), occurrences },
    pages: stretches.map(({ page }) => page),
    sentences: 1,
    words: termsOf(textIn(edits[0]!.after)).size,
  };
}

/** The same change, made in several places, is one finding. */
export function staleOf(misses: readonly Miss[], kept: Kept): Reported[] {
  const byId = new Map<string, Miss[]>();
  for (const miss of misses) {
    const wordings = [miss.before, miss.after].map((stretch) => (stretch ? identityOf(textIn(stretch)) : ""));
    append(byId, contentHash(["stale", ...wordings].join("\n\n")), miss);
  }
  return [...byId].map(([id, alike]) => reportedOf(id, alike, kept));
}
