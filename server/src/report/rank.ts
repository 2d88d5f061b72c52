import { compareText } from "../content";
import type { Page } from "../index/page";
import { KINDS } from "../rules";
import type { Draft } from "../rules/rule";

export type PageOf = (id: number) => Page;

/** Each kind that is about a spot has a tier, in the order of the rules. Repetition follows, and overlaps come last. */
const [GENERATED, REPETITION, OVERLAP] = [0, 1, 2].map((step) => KINDS.length + step) as [number, number, number];

function tierOf({ kind, generated, occurrences }: Draft): number {
  if (generated) return GENERATED;
  return occurrences[0]!.spot ? KINDS.indexOf(kind) : kind === "overlap" ? OVERLAP : REPETITION;
}

function silenceOf({ baselined, quietReason }: Draft): number {
  return baselined ? 1 : quietReason ? 2 : 0;
}

/** Length counts for less than worth, or a long formula would come before a short fact. */
function weightOf({ worth = 1, words }: Draft): number {
  return worth * Math.sqrt(words);
}

/** By `groupOf`. Then the shown, the baselined and the other quiet findings, each by tier, and then by worth and length. */
export function ranked(drafts: readonly Draft[], groupOf: (draft: Draft) => number = () => 0): Draft[] {
  return drafts
    .map((draft) => ({
      draft,
      group: groupOf(draft),
      silence: silenceOf(draft),
      tier: tierOf(draft),
      weight: weightOf(draft),
    }))
    .sort(
      (a, b) =>
        a.group - b.group ||
        a.silence - b.silence ||
        a.tier - b.tier ||
        b.weight - a.weight ||
        compareText(a.draft.id, b.draft.id),
    )
    .map(({ draft }) => draft);
}
