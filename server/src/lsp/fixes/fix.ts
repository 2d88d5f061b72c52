import type { Document } from "../../engine/types";
import type { Span } from "../../prose/types";
import type { Context } from "../context";
import type { Match, View } from "../places";

/** Replaces a span of the document as it was analysed. */
export interface Edit extends Span {
  readonly newText: string;
}

export interface FileEdit extends Edit {
  readonly file: string;
}

export type Fix =
  /** The writer sees these edits, and may leave some out, before they are made. */
  | { readonly title: string; readonly acrossFiles: readonly FileEdit[] }
  | { readonly title: string; readonly edits: readonly Edit[] }
  | { readonly title: string; readonly command: string; readonly args: unknown[] };

export type FixMaker = (context: Context, view: View, match: Match) => Fix[];

/** How many twins get a fix of their own where the writer has a choice of twin. */
export const MOST_TWINS_OFFERED = 3;

/** One text can stand for another only where they make the same statement. */
export function canReplace({ format }: Document, { finding, here }: Match): boolean {
  // The cells of a reStructuredText table are drawn to a width, which other text would break.
  const isInDrawnTable = format === "restructuredtext" && here.sentences[0]!.container === "cell";
  return (finding.kind === "exact" || finding.kind === "paraphrase") && !isInDrawnTable;
}
