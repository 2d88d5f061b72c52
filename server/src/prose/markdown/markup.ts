import type { Closers } from "../search";
import type { Span } from "../types";

/** What a piece of HTML, JSX or template syntax means for the prose around it. */
export type MarkupKind =
  | "comment"
  | "codeBlock"
  | "inlineCode"
  | "heading"
  /** A value that is filled in. */
  | "variable"
  /** A value in the middle of a sentence, and a block of its own anywhere else. */
  | "embed"
  | "open"
  | "close"
  | "silent"
  | "lineBreak"
  | "edge"
  | "beginItem"
  | "beginCell"
  | "endContainer"
  | "beginOption"
  | "endOption"
  | "endSet";

export interface Markup extends Span {
  readonly kind: MarkupKind;
  /** What the delimiters enclose. */
  readonly content: Span;
  /** The element's name, for HTML and JSX. */
  readonly tag?: string;
  /** The name of the container that it opens, such as `warning`. */
  readonly box?: string;
  readonly defines?: readonly [label: string, address: string];
}

/** A document, with what its scanners need to know about the whole of it. */
export interface MarkdownSource {
  readonly text: string;
  readonly isMdx: boolean;
  readonly closers: Closers;
  /** The names of the elements and template tags that are closed somewhere. */
  readonly paired: ReadonlySet<string>;
  /** The labels of the link definitions. */
  readonly labels: Set<string>;
}

export function pairedNames(text: string): Set<string> {
  const closings = text.matchAll(/(?:<\/|\{%[-+]? ?end|\{% ?\/|\{\{[<%] ?\/ ?)([\w.:/-]+)/g);
  return new Set(Array.from(closings, (match) => match[1]!));
}

export function labelKey(label: string): string {
  return label.trim().replace(/\s+/g, " ").toLowerCase();
}

/** Markup that runs from `start` to the next `closer`. Its end is Infinity if it is never closed. */
export function delimited(
  source: MarkdownSource,
  kind: MarkupKind,
  start: number,
  opener: string,
  closer: string,
): Markup {
  const end = source.closers.next(closer, start + opener.length);
  return { kind, start, end: end + closer.length, content: { start: start + opener.length, end } };
}

export const TAB = /^(?:tab|tab-?item|tab-?pane?l?|code-?tab|code-group-item|group-tab)$/i;
export const TAB_SET = /^(?:tabs|tab-?set|tab-?group|code-?tabs|code-?group)$/i;
