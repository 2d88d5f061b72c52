// All that a section holds, so that a merge loses nothing: its statements, and what stands between them.
import type { Document } from "../../index/document";
import { FORMATS } from "../../prose/formats";
import type { Span } from "../../prose/types";
import type { Piece } from "./types";

const HAS_WORDS = /[\p{L}\p{N}]/u;
/** Lines that only open a block of code, or number an item. */
const IS_FRAME = /^[\s>]*(?:```|~~~|\.\. (?:code|code-block|sourcecode)::|\[source\b|\d+[.)]\s*$)/;

type Found = Pick<Piece, "type" | "text" | "start" | "end"> & { readonly links?: number };

function dedented(text: string): string {
  const lines = text.trimEnd().split(/\r\n?|\n/);
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines
    .map((line) => line.slice(indent))
    .join("\n")
    .replace(/^\n+/, "");
}

/** The stretches between the pieces that have words of their own, a paragraph at a time. */
function markupBetween(source: string, { start, end }: Span): Found[] {
  const found: Found[] = [];
  for (const { 0: line, index } of source.slice(start, end).matchAll(/[^\r\n]+/g)) {
    if (!HAS_WORDS.test(line) || IS_FRAME.test(line)) continue;
    const [from, to, last] = [start + index, start + index + line.length, found.at(-1)];
    const first = last && /^\r?\n$/.test(source.slice(last.end, from)) ? found.pop()!.start : from;
    found.push({ type: "markup", text: "", start: first, end: to });
  }
  return found.map((piece) => ({ ...piece, text: dedented(source.slice(piece.start, piece.end)) }));
}

/** In the order of the source. What stands between the pieces of a notebook is its JSON, and is left out. */
export function piecesIn(document: Document, span: Span): Piece[] {
  const { source, sentences, sections, samples } = document;
  const { wrapper } = FORMATS[document.format];
  const isInside = ({ start }: Span): boolean => span.start <= start && start < span.end;
  const headingLine = /[^\p{L}\p{N}]*[^\r\n]*/uy;
  const known = [
    ...sentences
      .filter(isInside)
      .map(({ text, start, end, links }): Found => ({ type: "statement", text, start, end, links: links?.length })),
    ...sections.filter(isInside).map(({ title, start }): Found => {
      headingLine.lastIndex = start;
      const length = HAS_WORDS.test(title) ? headingLine.exec(source)![0].length : 0;
      return { type: "heading", text: title, start, end: start + length };
    }),
    ...samples.filter(isInside).map(({ start, end }): Found => {
      const indent = /[ \t]*$/.exec(source.slice(source.lastIndexOf("\n", start - 1) + 1, start))![0];
      return {
        type: "code",
        text: dedented(wrapper?.unwrap(source.slice(start, end)) ?? indent + source.slice(start, end)),
        start,
        end,
      };
    }),
  ].sort((a, b) => a.start - b.start);

  let covered = span.start;
  const all = known.flatMap((piece) => {
    const before = markupBetween(source, { start: covered, end: Math.max(covered, piece.start) });
    covered = Math.max(covered, piece.end);
    return [...before, piece];
  });
  return [...all, ...markupBetween(source, { start: covered, end: span.end })]
    .filter(({ type, text }) => text !== "" && !(wrapper && type === "markup"))
    .map(({ links = 0, ...piece }) => {
      const range = { start: document.positionAt(piece.start), end: document.positionAt(piece.end) };
      const cell = wrapper && (sentences.find(({ end }) => end > piece.start) ?? sentences.at(-1))?.cell;
      return { ...piece, links, range, ...(cell && { cell }) };
    });
}
