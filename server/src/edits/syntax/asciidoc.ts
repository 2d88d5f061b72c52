import { basename, dirname } from "node:path";
import { directiveComment, type Directive, type Mark } from "../../prose";
import { attributesIn, frontMatterEnd, resourceOf, type Page, type Sites } from "../../site";
import { atEnd, lineAbove, lineAt, lineBelow, newlineOf } from "../lines";
import { sliceOf } from "../spans";
import { insertion } from "../types";
import { FILE, NEXT, PREVIOUS, writeText, type Syntax } from "./types";
import { moveUrl, placeOf } from "./urls";

/** A comment shows in it. */
const VERSE = /^\[verse\b.*\s+(_{4,}|--)$[^]*?(?:^\1$|(?![^]))/gm;

const comment = (directive: Directive): string => directiveComment("asciidoc", directive)!;

/** Fills in the attributes that the page sets. The others come from the site, and are the same on every page. */
function filledIn(text: string, page: Page, offset: number): string {
  const attributes = text.includes("{") ? attributesIn(page.source.slice(0, offset)) : undefined;
  return text.replace(/\{([\w-]+)\}/g, (written, name: string) => attributes!.get(name) || written);
}

const isXref = (mark: Mark, { source }: Page): boolean => /^(?:xref:|<<)/.test(sliceOf(source, mark));

/** A cross reference's page, which is "" for its own, and the ID in it. */
function partsOf(target: string): { path: string; id: string } {
  const [path = "", id] = target.split("#");
  return id === undefined && !/\.adoc$/.test(path) ? { path: "", id: path } : { path, id: id ?? "" };
}

/** A page's ID in Antora, with its module. */
function inModule(path: string, page: Page, sites: Sites): string {
  const own = resourceOf(sites.siteOf(page).folder, page.file);
  if (path.includes(":") || !own) return path;
  const beside = path.startsWith("./") ? own.path.slice(0, -basename(own.path).length) + path.slice(2) : path;
  return `${own.module}:${beside || own.path}`;
}

function meaningOfXref(target: string, page: Page, sites: Sites): string {
  const { path, id } = partsOf(target);
  const { generator, folder } = sites.siteOf(page);
  if (generator !== "antora") return placeOf(`${path}#${id}`, page, sites);
  return `${path.split(":").length > 2 ? "" : dirname(folder)} ${inModule(path, page, sites)}#${id}`;
}

export const asciiDoc: Syntax = {
  write: (text) =>
    writeText(
      text,
      (words) => words.replace(/\{(?=[\w-]+\})/g, "\\{"),
      (code, touchesWord) => {
        const mark = touchesWord ? "``" : "`";
        return mark + (/[*_#{^~]|--|[-=]>|\.\.\./.test(code) ? `+${code}+` : code) + mark;
      },
    ),

  link({ form, target }, title) {
    if (form === "title") return `<<${target}>>`;
    const text = title.replaceAll("]", "\\]");
    // With an equals sign, the text would be read as attributes.
    return `${form === "url" ? "link" : "xref"}:${target}[${text.includes("=") ? `"${text.replaceAll('"', '\\"')}"` : text}]`;
  },

  meaningOf(mark, page, sites) {
    const written = sliceOf(page.source, mark.kind === "variable" ? mark : mark.target!);
    const target = filledIn(written, page, mark.start);
    if (mark.kind === "variable") return `${written} ${target}`;
    if (!isXref(mark, page)) return placeOf(target, page, sites);
    return meaningOfXref(target, page, sites);
  },

  meaningOfSelf: (page, sites) => meaningOfXref("", page, sites),

  move(mark, from, to, sites) {
    const written = sliceOf(from.source, mark.target!);
    const retarget = (newText: string | undefined): ReturnType<Syntax["move"]> =>
      newText === undefined ? undefined : [{ ...mark.target!, newText }];
    if (from.file === to.file) return [];
    // An attribute that only the other page sets is filled in.
    const target = filledIn(written, from, mark.start);
    const isSetAlike = target === filledIn(written, to, to.source.length);
    if (!isXref(mark, from))
      return isSetAlike && written.startsWith("{") ? [] : retarget(moveUrl(target, from, to, sites));
    const { path, id } = partsOf(target);
    const fragment = id && `#${id}`;
    // A title stands for an ID only on its own page.
    if (path === "")
      return /[\s\p{Lu}]/u.test(id) ? undefined : retarget(sites.addressOf(to, from)?.target.concat(fragment));
    if (sites.siteOf(from).generator !== "antora") return retarget(moveUrl(path, from, to, sites)?.concat(fragment));
    const [full, own] = [inModule(path, from, sites), inModule("", to, sites).replace(/:.*/, ":")];
    return retarget((full.startsWith(own) && full.split(":").length === 2 ? full.slice(own.length) : full) + fragment);
  },

  ignoreBlock({ block, container }, { source }) {
    const isAround = ({ index, 0: text }: RegExpExecArray): boolean =>
      index < block.start && block.end < index + text.length;
    if ([...source.matchAll(VERSE)].some(isAround)) return [];
    const eol = newlineOf(source);
    const [first, last] = [lineAt(source, block.start), lineAt(source, block.end)];
    const before = insertion(first.start, comment(NEXT) + eol);
    const after = insertion(last.end, eol + comment(PREVIOUS));
    // A table's first line is its header only if a blank one follows.
    if (container === "cell")
      return /^[|!]===/.test(lineAbove(source, first.start)?.text ?? "") && !lineBelow(source, last.end)?.text
        ? []
        : [after];
    // After a blank line, a comment ends a list.
    return container === "item" && lineAbove(source, first.start)?.text === "" ? [after] : [before, after];
  },

  ignoreFile: ({ source }) => [
    insertion(frontMatterEnd(source), comment(FILE) + newlineOf(source)),
    atEnd(source, comment(FILE)),
  ],
};
