import { basename, extname } from "node:path";
import type { Occurrence } from "../../detect/types";
import type { Document } from "../../engine/types";
import type { Section } from "../../prose/types";
import { isOnDisk, pathBelow } from "../uris";
import { canReplace, type Edit, type Fix, type FixMaker, MOST_TWINS_OFFERED } from "./fix";
import { relativePath, relativeUrl } from "./relativeLinks";

function restructuredTextLink(from: Document, to: Document, section: Section | undefined, title: string): string {
  const text = title.replace(/`/g, "").replace(/[\\<]/g, "\\$&");
  if (section && to.source.includes(`.. _${section.anchor}:`)) return `:ref:\`${text} <${section.anchor}>\``;
  if (from === to) return `\`${text}\`_`;
  return `:doc:\`${text} <${relativePath(from.file, to.file).replace(/\.\w+$/, "")}>\``;
}

/** A link, in `from`'s syntax, to a section of `to` or to the whole of it. */
export function linkTo(from: Document, to: Document, section: Section | undefined): string {
  const title = section?.title ?? basename(to.file, extname(to.file));
  const isPageTitle = section === to.sections[0] && section?.level === 1 && from !== to;
  const path = from === to ? "" : relativeUrl(from.file, to.file);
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
export function replacePassage({ sentences: all }: Document, here: Occurrence, newText: string): Edit[] {
  const last = here.sentences.at(-1)!;
  const next = all.find(({ start }) => start >= last.end);
  const inLastBlock = here.sentences.findIndex(({ block }) => block.start === last.block.start);
  if (inLastBlock === 0 || next?.block.start !== last.block.start)
    return [{ start: here.start, end: here.end, newText }];
  return [
    { start: here.start, end: here.sentences[inLastBlock - 1]!.end, newText },
    { start: here.sentences[inLastBlock]!.start, end: next.start, newText: "" },
  ];
}

export const linkFixes: FixMaker = (_context, { analysed, snapshot }, match) => {
  const { here, twins } = match;
  if (!canReplace(analysed, match)) return [];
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
    fixes.set(title, { title, edits: replacePassage(analysed, here, `See ${linkTo(analysed, document, section)}.`) });
  }
  return [...fixes.values()];
};
