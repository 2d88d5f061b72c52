import type { Occurrence } from "../../rules/finding";
import type { Document } from "../../engine/types";
import { directiveComment } from "../../prose";
import type { Sentence } from "../../prose/types";
import type { Edit, Fix, FixMaker } from "./fix";
import { continuationOf, leadOf, lineEndOf, lineStart } from "./lines";

const FRONT_MATTER = /^\uFEFF?(?:(---|\+\+\+)[ \t]*(?:\r\n?|\n)[^]*?(?<=[\r\n])\1[ \t]*(?:\r\n?|\n))?/;

function insertion(offset: number, newText: string): Edit {
  return { start: offset, end: offset, newText };
}

/** Puts the directive where it governs the sentence's block and leaves the page's structure as it was. */
function ignoreBlock({ source, format }: Document, { block, container }: Sentence, comment: string): Edit | undefined {
  const eol = lineEndOf(source);
  const start = lineStart(source, block.start);
  const lead = leadOf(source, block.start);
  const startsLine = start + lead.length === block.start;
  switch (format) {
    case "markdown":
    case "mdx":
      if (container === "cell" || !startsLine) return insertion(block.start, `${comment} `);
      // After the list marker, since a comment on a line of its own would cut the list in two.
      return insertion(block.start, comment + eol + continuationOf(lead));
    case "restructuredtext":
      return startsLine ? insertion(block.start, comment + eol + eol + continuationOf(lead)) : undefined;
    default:
      return container === "cell" ? undefined : insertion(start, comment + eol);
  }
}

/** A long passage gets one pair of directives, where the format allows one in mid-line. */
function ignoreHere(document: Document, here: Occurrence): Edit[] | undefined {
  const comment = directiveComment(document.format, "sayonce-ignore-next");
  const blocks = new Map(here.sentences.map((sentence) => [sentence.block.start, sentence]));
  const { format } = document;
  if (blocks.size > 2 && (format === "markdown" || format === "mdx")) {
    const disable = ignoreBlock(document, here.sentences[0]!, directiveComment(format, "sayonce-disable")!)!;
    return [disable, insertion(here.end, ` ${directiveComment(format, "sayonce-enable")}`)];
  }
  const edits = [...blocks.values()].map((sentence) => comment && ignoreBlock(document, sentence, comment));
  return edits.every((edit) => typeof edit === "object") ? edits : undefined;
}

function ignoreFile({ source, format }: Document): Edit[] | undefined {
  const comment = directiveComment(format, "sayonce-disable-file");
  if (!comment) return undefined;
  const eol = lineEndOf(source);
  // Front matter is only front matter at the very top.
  const offset = FRONT_MATTER.exec(source)![0].length;
  const isBlankNext = /^[ \t]*[\r\n]/.test(source.slice(offset, offset + 80));
  const before = offset > 1 ? eol : "";
  return [insertion(offset, before + comment + (isBlankNext || format === "asciidoc" ? eol : eol + eol))];
}

export const ignoreFixes: FixMaker = (_context, { analysed }, { here }) => {
  const fix = (title: string, edits: Edit[] | undefined): Fix[] => (edits ? [{ title, edits }] : []);
  return [...fix("Ignore here", ignoreHere(analysed, here)), ...fix("Ignore in this file", ignoreFile(analysed))];
};
