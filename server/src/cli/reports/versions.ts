import { groupBy } from "../../collections";
import type { Finding, Occurrence, Range } from "../../rules/finding";
import { identityOf } from "../../prose";
import type { Span } from "../../prose/types";
import { counterpart } from "../../report/counterparts";
import type { Side } from "../quote";
import { differingWords } from "../../text";

export interface MarkedText {
  readonly text: string;
  /** The words that the other side lacks. */
  readonly marks: readonly Span[];
  readonly differs: boolean;
}

/** One wording of a finding, with the places that have it. */
export interface Version {
  readonly occurrences: readonly Occurrence[];
  /** Says how the texts stand to the places, where that is not plain. */
  readonly caption?: string;
  readonly side: Side;
  readonly texts: readonly MarkedText[];
}

/** Where to send the reader: to the spot, if the copies differ at one. */
export function rangeOf({ spot, range }: Occurrence): Range {
  return spot?.range ?? range;
}

function marked(text: string, other: string): MarkedText {
  return { text, marks: differingWords(text, other), differs: identityOf(text) !== identityOf(other) };
}

/** The original is set against the next wording, and the rest against the original. */
function wordingsOf({ occurrences }: Finding): Version[] {
  const wordingOf = ({ sentences }: Occurrence): string => sentences.map(({ text }) => identityOf(text)).join("\n");
  const wordings = [...groupBy(occurrences, wordingOf).values()];
  return wordings.map((alike, index) => {
    const other = wordings[index === 0 && wordings.length > 1 ? 1 : 0]![0]!;
    return {
      occurrences: alike,
      side: index === 0 ? "first" : "second",
      texts: alike[0]!.sentences.map((own) => marked(own.text, counterpart(own, alike[0]!, other).text)),
    };
  });
}

function captionOf({ kind }: Finding, { role }: Occurrence, count: number): string | undefined {
  if (kind !== "stale") return undefined;
  const verb = count === 1 ? "says" : "say";
  return role === "edited" ? `now ${verb}` : `still ${verb}`;
}

/** A copy that lacks something has no text to show, so the sentence beside the gap stands in. */
function gapIn(occurrences: readonly Occurrence[], side: Side): Version {
  const { sentences, spot, role } = occurrences[0]!;
  if (role === "edited")
    return { occurrences, caption: `${occurrences.length === 1 ? "has" : "have"} just deleted it`, side, texts: [] };
  const before = sentences.findLast(({ start }) => start < spot!.start);
  const beside = before ?? sentences[0];
  return {
    occurrences,
    caption: `${occurrences.length === 1 ? "does" : "do"} not say that${beside ? `, which would ${before ? "follow" : "precede"} this` : ""}`,
    side,
    texts: beside ? [{ text: beside.text, marks: [], differs: false }] : [],
  };
}

function spotsOf(finding: Finding): Version[] {
  const keyOf = ({ role, spot }: Occurrence): string => `${role === "edited"} ${identityOf(spot!.wording)}`;
  const spots = [...groupBy(finding.occurrences, keyOf).values()];
  // A copy that lacks something makes sense only after what it lacks.
  spots.sort((a, b) => Number(!a[0]!.spot!.wording) - Number(!b[0]!.spot!.wording));
  const hasGap = !spots.at(-1)?.[0]!.spot!.wording;
  return spots.map((alike, index) => {
    const first = alike[0]!;
    const { wording, differences } = first.spot!;
    const isNewer = finding.kind === "stale" ? first.role === "edited" : index > 0 || hasGap;
    const side = isNewer ? "second" : "first";
    if (!wording) return gapIn(alike, side);
    const marks = hasGap && spots.length === 2 ? [{ start: 0, end: wording.length }] : differences;
    const texts = [{ text: wording, marks, differs: true }];
    return { occurrences: alike, caption: captionOf(finding, first, alike.length), side, texts };
  });
}

/** The old text of an edit, unless a twin shows it by still having it word for word. */
function formerWording({ occurrences }: Finding): Version[] {
  const { previousWording, spot: edited } = occurrences.find(({ role }) => role === "edited") ?? {};
  if (!previousWording || occurrences.some(({ verbatim, spot }) => verbatim || !spot?.wording)) return [];
  return [
    { occurrences: [], caption: "before the edit", side: "first", texts: [marked(previousWording, edited!.wording)] },
  ];
}

/** What every report shows of a finding: each wording once, with the words that differ. */
export function versionsOf(finding: Finding): Version[] {
  if (!finding.occurrences.every(({ spot }) => spot)) return wordingsOf(finding);
  return spotsOf(finding).toSpliced(1, 0, ...formerWording(finding));
}
