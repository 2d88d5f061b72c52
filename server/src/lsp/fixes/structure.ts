// What a fix may take out of a page without breaking the markup around it.
import type { Document } from "../../engine/types";
import type { Format, Sentence } from "../../prose/types";

/** Between two sentences, anything more is structure, such as the edge of an admonition or a component. */
const PLAIN_GAP = /^(?:[\s>]|(?:[-*+.]+|\d+[.)]|#\.)(?=[ \t]))*$/;
/** A bold phrase that serves as a heading, like **Details**. */
const RUN_IN_HEADING = /^(\*\*|__)[^*_.!?]+\1:?$/;

/** Escapes, code, the targets of links, and bullets. */
const NOT_MARKUP = /\\.|(`+).*?\1|(?<=\])\([^)]*\)|(?<=^|\s)\*+(?=\s)/gs;
/** What opens each kind of inline markup, and what closes it. */
const BRACKETS: readonly (readonly [RegExp, RegExp])[] = [
  [/(?<=^|[\s(["'“‘>/-])[*_]+(?=[^\s*_])/g, /(?<=[^\s*_(["'“‘])[*_]+(?![\p{L}\p{N}*_])/gu],
  [/\[/g, /\]/g],
  [/<(?!br\b|img\b)[a-z][\w-]*(?:\s[^>]*)?(?<!\/)>/gi, /<\/[a-z]/gi],
];

/** False where emphasis, a link or a tag starts inside the text and ends outside it, or the reverse. */
export function isSelfContained(source: string, format: Format): boolean {
  let text = source.replace(NOT_MARKUP, "x");
  // There a trailing underscore makes a reference, not emphasis.
  if (format === "restructuredtext") text = text.replaceAll("_", "");
  const size = (marks: RegExp): number =>
    (text.match(marks) ?? []).reduce((sum, mark) => sum + (/^[*_]/.test(mark) ? mark.length : 1), 0);
  return format === "text" || BRACKETS.every(([opening, closing]) => size(opening) === size(closing));
}

/** A link that stands for several items must not hang from the end of another. */
function withoutTailOfItem(source: string, piece: Sentence[]): Sentence[] {
  const { container, block, start } = piece[0]!;
  const later = piece.filter((sentence) => sentence.block.start !== block.start);
  return container === "item" && /\p{L}/u.test(source.slice(block.start, start)) && later.length > 0 ? later : piece;
}

/** The longest stretch of a passage that can go as one piece, less any heading at its ends. */
export function removablePart({ source, format }: Document, sentences: readonly Sentence[]): Sentence[] {
  const pieces: Sentence[][] = [];
  sentences.forEach((sentence, index) => {
    if (index === 0 || !PLAIN_GAP.test(source.slice(sentences[index - 1]!.end, sentence.start))) pieces.push([]);
    pieces[pieces.length - 1]!.push(sentence);
  });
  const isText = ({ start, end }: Sentence): boolean => !RUN_IN_HEADING.test(source.slice(start, end));
  const sourceOf = (piece: Sentence[]): string => source.slice(piece[0]!.start, piece[piece.length - 1]!.end);
  const removable = pieces
    .map((piece) => withoutTailOfItem(source, piece))
    .map((piece) => piece.slice(piece.findIndex(isText), piece.findLastIndex(isText) + 1))
    .filter((piece) => piece.length > 0 && isSelfContained(sourceOf(piece), format));
  return removable.sort((a, b) => sourceOf(b).length - sourceOf(a).length)[0] ?? [];
}
