import type { Document } from "../../engine/types";
import { identityOf } from "../../prose";
import type { Format, Sentence } from "../../prose/types";
import { counterpart, nameOf } from "../places";
import { canReplace, type Edit, type Fix, type FixMaker, MOST_TWINS_OFFERED } from "./fix";
import { continuationOf, leadOf, lineEndOf } from "./lines";
import { moveLinks } from "./relativeLinks";
import { isSelfContained } from "./structure";

const LINE_BREAK = /[ \t]*(?:\r\n?|\n)[ \t]*(?:>[ \t]*)*/g;

/** Plain text has no markup to escape. */
const MARKUP: Readonly<Partial<Record<Format, RegExp>>> = {
  markdown: /[\\*_[\]<&]/g,
  mdx: /[\\*_[\]<&{]/g,
  restructuredtext: /[\\*|]|_\b/g,
};

/** Writes a sentence from its text alone, for when its markup cannot come along. */
function withoutMarkup(text: string, format: Format): string {
  const markup = MARKUP[format];
  const write = (piece: string, index: number): string => {
    const isCode = index % 2 === 1;
    if (isCode) return format === "restructuredtext" ? `\`${piece}\`` : piece;
    return markup ? piece.replace(markup, "\\$&") : piece;
  };
  return text
    .split(/(`[^`]+`)/)
    .map(write)
    .join("");
}

/** The twin's sentence as it must be written to stand in the place of ours. */
export function transplant(theirs: Sentence, from: Document, ours: Sentence, to: Document): string {
  const lines = from.source.slice(theirs.start, theirs.end).replace(LINE_BREAK, "\n");
  // Markdown and MDX read alike, except for braces and tags.
  const areKin = [from.format, to.format].every((format) => format === "markdown" || format === "mdx");
  const keepsMarkup =
    (from.format === to.format || (areKin && !/[{<]/.test(lines))) && isSelfContained(lines, from.format);
  const text = (keepsMarkup ? moveLinks(lines, from, to) : undefined) ?? withoutMarkup(theirs.text, to.format);
  if (ours.container === "cell") return text.replaceAll("\n", " ").replace(/(?<!\\)\|/g, "\\|");
  const unescaped = theirs.container === "cell" ? text.replaceAll("\\|", "|") : text;
  // A paragraph that is not wrapped stays on one line.
  const isWrapped = /[\r\n]/.test(to.source.slice(ours.block.start, ours.block.end).trim());
  const indent = to.format === "asciidoc" ? "" : continuationOf(leadOf(to.source, ours.start));
  return unescaped.replaceAll("\n", isWrapped ? lineEndOf(to.source) + indent : " ");
}

export const wordingFixes: FixMaker = (_context, { analysed, snapshot }, match) => {
  const { here, twins } = match;
  if (!canReplace(analysed, match)) return [];
  const byWording = new Map<string, Fix>();
  for (const twin of twins) {
    const wording = twin.sentences.map(({ text }) => identityOf(text)).join("\n");
    if (byWording.has(wording) || byWording.size === MOST_TWINS_OFFERED) continue;
    const edits = here.sentences.flatMap((ours): Edit[] => {
      const theirs = counterpart(ours, here, twin);
      if (identityOf(theirs.text) === identityOf(ours.text)) return [];
      if (!isSelfContained(analysed.source.slice(ours.start, ours.end), analysed.format)) return [];
      const newText = transplant(theirs, snapshot.documents.get(twin.file)!, ours, analysed);
      return [{ start: ours.start, end: ours.end, newText }];
    });
    const title = `Use the wording of ${nameOf(snapshot.workspace.root, twin, here.file)}`;
    if (edits.length > 0) byWording.set(wording, { title, edits });
  }
  return [...byWording.values()];
};
