import { compareText } from "../content";
import type { Page } from "../index/page";
import { KINDS } from "../rules";
import type { Draft } from "../rules/rule";

export type PageOf = (id: number) => Page;
export type Order = (a: Draft, b: Draft) => number;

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

/** The shown, the baselined and then the other quiet findings, each by tier, and then by worth and length. */
export const order: Order = (a, b) =>
  silenceOf(a) - silenceOf(b) || tierOf(a) - tierOf(b) || weightOf(b) - weightOf(a) || compareText(a.id, b.id);
