import { basename, extname } from "node:path";
import type { Document } from "../../engine/types";
import type { Section, Sentence } from "../../prose/types";
import { isOnDisk, pathBelow } from "../uris";
import { canReplace, type Edit, type Fix, type FixMaker, MOST_TWINS_OFFERED } from "./fix";
import { relativePath, relativeUrl, xrefTarget } from "./relativeLinks";
import { removablePart } from "./structure";

function restructuredTextLink(from: Document, to: Document, section: Section | undefined, title: string): string {
  const text = title.replace(/`/g, "").replace(/[\\<]/g, "\\$&");
  if (section && to.source.includes(`.. _${section.anchor}:`)) return `:ref:\`${text} <${section.anchor}>\``;
  if (from === to) return `\`${text}\`_`;
  return `:doc:\`${text} <${relativePath(from.file, to.file).replace(/\.\w+$/, "")}>\``;
}

/** A link, in `from`'s syntax, to a section of `to` or to the whole of it. */
function linkTo(from: Document, to: Document, section: Section | undefined): string {
  const title = section?.title ?? basename(to.file, extname(to.file));
  const isPageTitle = section === to.sections[0] && section?.level === 1 && from !== to;
  const path = from === to ? "" : (from.format === "asciidoc" ? xrefTarget : relativeUrl)(from.file, to.file);
  const target = section && !isPageTitle ? `${path}#${section.anchor}` : path;
  switch (from.format) {
    case "markdown":
    case "mdx": {
      const text = title.replace(/[\\`[\]<>*_{}|&]/g, "\\$&");
      return `[${text}](${target})`;
    }
    case "restructuredtext":
      return restructuredTextLink(from, to, section, title);
    case "asciidoc":
      return `xref:${target.replace(/^#/, "")}[${title.replaceAll("]", "\\]")}]`;
    case "text":
      return from === to ? `"${title}"` : `${section ? `"${title}" in ` : ""}${relativePath(from.file, to.file)}`;
  }
}

/** Puts `newText` in place of a passage. The rest of its last paragraph or item stays a paragraph or item. */
function replacePassage({ sentences: all }: Document, passage: readonly Sentence[], newText: string): Edit[] {
  const { start } = passage[0]!;
  const last = passage.at(-1)!;
  const next = all.find((sentence) => sentence.start >= last.end);
  const inLastBlock = passage.findIndex(({ block }) => block.start === last.block.start);
  if (inLastBlock === 0 || next?.block.start !== last.block.start) return [{ start, end: last.end, newText }];
  return [
    { start, end: passage[inLastBlock - 1]!.end, newText },
    { start: passage[inLastBlock]!.start, end: next.start, newText: "" },
  ];
}

export const linkFixes: FixMaker = (_context, { analysed, snapshot }, match) => {
  const { here, twins } = match;
  const passage = removablePart(analysed, here.sentences);
  if (!canReplace(analysed, match) || passage.length === 0) return [];
  const fixes = new Map<string, Fix>();
  for (const twin of twins) {
    if (fixes.size === MOST_TWINS_OFFERED) break;
    const document = snapshot.documents.get(twin.file)!;
    const section = document.sections[twin.sentences[0]!.section];
    const isElsewhere =
      twin.file === here.file
        ? section && twin.sentences[0]!.section !== here.sentences[0]!.section
        : isOnDisk(twin.file) && isOnDisk(here.file);
    if (!isElsewhere) continue;
    const path = twin.file === here.file ? [] : [pathBelow(snapshot.workspace.root, twin.file)];
    const title = `Replace with a link to ${[...(section ? [`“${section.title}”`] : []), ...path].join(" in ")}`;
    fixes.set(title, {
      title,
      edits: replacePassage(analysed, passage, `See ${linkTo(analysed, document, section)}.`),
    });
  }
  return [...fixes.values()];
};
