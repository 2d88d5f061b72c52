import type { Span } from "../../prose/types";
import type { Finding, Range } from "../../rules/finding";

/** How two statements stand to each other: they say the same, one says more, or they disagree. */
export type Relation = "same" | "overlap" | "conflict";

/** Names a stretch of a page in a way that outlasts edits. */
export interface SectionName {
  readonly file: string;
  /** A section has its subsections. An opening is the text of a section, or of a page, before its next heading. */
  readonly scope: "page" | "section" | "opening";
  /** Its heading, or "" if it has none. */
  readonly title: string;
  /** How many earlier headings of the page have this title. */
  readonly nth: number;
}

export interface LocatedSection extends SectionName, Span {
  readonly range: Range;
}

export interface SectionSide extends LocatedSection {
  /** How many sentences it has. The next three count those that the other side says too, says in part, or contradicts. */
  readonly statements: number;
  readonly same: number;
  readonly partly: number;
  readonly disagreeing: number;
}

/** Two sections, or pages, that cover the same ground. */
export interface SectionPair<Own = Finding> {
  /** The first is the one of which the other says the larger share. */
  readonly sides: readonly [SectionSide, SectionSide];
  /** Those with a place in each side, in the order in which they were given. */
  readonly findings: readonly Own[];
}

/** Something that a section holds. `markup` is whatever is none of the others, such as an image or an include. */
export interface Piece extends Span {
  readonly type: "statement" | "heading" | "code" | "markup";
  /** A statement's or a heading's plain text, or else the source. */
  readonly text: string;
  readonly range: Range;
  /** How many links it has. */
  readonly links: number;
  /** In a notebook, the cell of a statement, or of the statement next to it. */
  readonly cell?: number;
}

/** With no `relation`, its pieces have no counterparts, and only stand at the same place among the matches. */
export interface Row {
  readonly a?: Piece;
  readonly b?: Piece;
  readonly relation?: Relation;
}

/** Two sections with their matching statements aligned, in the order of the first. A side that has gone is undefined. */
export interface SideBySide {
  readonly sides: readonly [LocatedSection | undefined, LocatedSection | undefined];
  readonly rows: readonly Row[];
}
