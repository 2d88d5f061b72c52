import { matchAt, type Closers } from "../search";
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
  /** The name of the container that it closes. */
  readonly closes?: string;
  readonly defines?: readonly [label: string, address: string];
  /** The prose that it holds, such as a component's description. */
  readonly asides?: readonly Span[];
}

/** What a format changes in Markdown. */
export interface Dialect {
  readonly isMdx?: boolean;
  /** Indentation never makes code. */
  readonly ignoresIndentation?: boolean;
  /** Reads the syntax of its own at `start`, which is tried first. */
  readonly scan?: (source: MarkdownSource, start: number) => Markup | undefined;
}

/** A document, with what its scanners need to know about the whole of it. */
export interface MarkdownSource extends Dialect {
  readonly text: string;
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

/** Markup that a sticky pattern matches. Its content is the first group that took part, if the pattern has the flag `d`. */
export function matched(kind: MarkupKind, pattern: RegExp, text: string, start: number): Markup | undefined {
  const match = matchAt(pattern, text, start);
  if (!match) return undefined;
  const end = start + match[0].length;
  const [from, to] = match.indices?.slice(1).find(Boolean) ?? [start, end];
  return { kind, start, end, content: { start: from, end: to } };
}

export const TAB = /^(?:tab|tab-?item|tab-?pane?l?|code-?tab|code-group-item|group-tab)$/i;
export const TAB_SET = /^(?:tabs|tab-?set|tab-?group|code-?tabs|code-?group)$/i;
