import type { Span } from "../prose/types";
import { english } from "./english";

export interface Change {
  /** `logic` is "and" for "or", "all" for "some", "always" for "rarely", or an "only". All but the last two kinds are clashes. */
  readonly kind: "quantity" | "name" | "polarity" | "obligation" | "logic" | "exchange" | "spelling" | "term";
  /** Where it is in each text. The span is empty in a text that has nothing in its place. */
  readonly a: Span;
  readonly b: Span;
}

/** The likeness from which one text is a light edit of the other. */
export const LIGHT_EDIT = 0.8;
/** The likeness below which one text is a rewriting of the other, which may turn a phrase inside out. */
export const HEAVY_EDIT = 0.6;

const NOWHERE: Span = { start: 0, end: 0 };

export function changeOf(kind: Change["kind"], a: Span = NOWHERE, b: Span = NOWHERE): Change {
  return { kind, a: { start: a.start, end: a.end }, b: { start: b.start, end: b.end } };
}

/** Pairs the two lists off in order. */
export function changesOf(kind: Change["kind"], a: readonly Span[], b: readonly Span[]): Change[] {
  return Array.from({ length: Math.max(a.length, b.length) }, (_, at) => changeOf(kind, a[at], b[at]));
}

/** The change is in a reference such as "Section 7", which each page numbers for itself. `a` is its first text. */
export function isPartNumber(a: string, change: Change): boolean {
  return change.kind === "quantity" && change.b.end > 0 && english.beforePartNumber.test(a.slice(0, change.a.start));
}
