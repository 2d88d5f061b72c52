import { directiveComment, type Directive, type Mark, type Sentence } from "../../prose";
import { frontMatterEnd, frontMatterOf, textAt, type Page, type Sites } from "../../site";
import { atEnd, continuationOf, hasMarker, leadOf, lineAbove, lineAt, lineBelow, lineStart, newlineOf } from "../lines";
import { afterMarkup, sliceOf } from "../spans";
import { insertion, type Edit } from "../types";
import { FILE, NEXT, PREVIOUS, writeText, type Syntax } from "./types";
import { moveUrl, placeOf } from "./urls";

const DEFINITION = /^[ \t>]*\[([^\]^][^\]]{0,999})\]:\s*(<[^>]*>|\S+)/gm;
/** A line after which a paragraph starts for every parser: a blank one, a heading, a tag or a container's fence. */
const ENDS_BLOCK = /^[ >]*$|^#{1,6} |^<\/?[A-Z][^<]*>$|^:::|^(?:---|\+\+\+)$/;
/** How settings start that have no fence: MkDocs's and Pelican's keys, Hugo's JSON and Pandoc's title. */
const SETTINGS = /^(?:[\w-]+:|[{%]|;;;)/;

/** Python-Markdown takes no backslash before `<` or `&`. */
function escape(words: string): string {
  return words
    .replace(/&(?=#?\w+;)/g, "&amp;")
    .replace(/<(?! )/g, "&lt;")
    .replace(/[\\*[\]{}]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, "\\$&");
}

const write = (text: string): string => writeText(text, escape, (code) => `\`${code}\``);
const labelKey = (label: string): string =>
  label
    .trim()
    .replace(/[\s>]+/g, " ")
    .toLowerCase();
const isRole = (mark: Mark, { source }: Page): boolean => source[mark.start] === "{";

/** A link's address, by way of its label's definition in `definer` if it has one. */
function urlOf(mark: Mark, page: Page, definer = page): string | undefined {
  const target = sliceOf(page.source, mark.target!);
  const isDefinition = ([, label]: RegExpMatchArray): boolean => labelKey(label!) === labelKey(target);
  const url = mark.kind === "link" ? target : [...definer.source.matchAll(DEFINITION)].find(isDefinition)?.[2];
  return url?.replace(/^<(.*)>$/, "$1");
}

/** Whether an expression's value comes from its page: the front matter, an import or a template's assignment. */
function isPagesOwn(expression: string, { source }: Page): boolean {
  const name = /\w+/.exec(expression)?.[0] ?? "";
  const setting = String.raw`^${name} *[:=]|(?:^(?:import|export|const|let)|\{%-? *(?:set|assign|capture|for)) .{0,200}\b${name}\b`;
  return /^(?:page|frontmatter|props)$/i.test(name) || new RegExp(setting, "m").test(source);
}

/** Some sites compile `.md` files as MDX, and a page that has MDX's comments shows it. */
function isMdx(page: Page, sites: Sites): boolean {
  const hasComment = ({ kind, start }: Mark): boolean => kind === "comment" && page.source.startsWith("{/*", start);
  return sites.siteOf(page).compilesAsMdx?.(page) ?? (page.format === "mdx" || page.marks.some(hasComment));
}

function comment(directive: Directive, page: Page, sites: Sites): string {
  return directiveComment(isMdx(page, sites) ? "mdx" : "markdown", directive)!;
}

/** Docusaurus describes a page by its first line of text, comments and all. */
function givesDescription({ block }: Sentence, page: Page, sites: Sites): boolean {
  const isFirst = page.sentences[0]!.block.start === block.start;
  return isFirst && isMdx(page, sites) && !textAt(frontMatterOf(page), "description") && mayBeDocusaurus(page, sites);
}

function mayBeDocusaurus(page: Page, sites: Sites): boolean {
  return ["docusaurus", "github", "unknown"].includes(sites.siteOf(page).generator);
}

function before(sentence: Sentence, directive: Directive, page: Page, sites: Sites): Edit | undefined {
  const { source } = page;
  const { start } = sentence.block;
  const [lead, text] = [leadOf(page, start), comment(directive, page, sites)];
  const startsLine = lineStart(source, start) + lead.length === start;
  if (givesDescription(sentence, page, sites)) return undefined;
  // At the start of a line, a comment would make HTML of the rest of it.
  if (sentence.container === "cell")
    return /\|\s*$/.test(source.slice(lineStart(source, start), start)) ? insertion(start, `${text} `) : undefined;
  // kramdown makes a paragraph of an item's text that follows a comment.
  if (!startsLine || (sentence.container === "item" && sites.siteOf(page).generator === "jekyll")) return undefined;
  if (!hasMarker(lead) && !ENDS_BLOCK.test(lineAbove(source, start)?.text ?? "")) return undefined;
  // After the list marker, since a comment on a line of its own would cut the list in two.
  return insertion(start, text + newlineOf(source) + continuationOf(lead));
}

function after(sentence: Sentence, directive: Directive, page: Page, sites: Sites): Edit {
  const end = afterMarkup(page.marks, sentence.block.end);
  const [line, text] = [lineAt(page.source, end), comment(directive, page, sites)];
  const endsLine = page.source.slice(end, line.end).trim() === "" && sentence.container !== "cell";
  if (!endsLine || !givesDescription(sentence, page, sites)) return insertion(end, ` ${text}`);
  return insertion(line.end, newlineOf(page.source) + continuationOf(leadOf(page, sentence.block.start)) + text);
}

export const markdown: Syntax = {
  write,

  link: ({ form, target }, text) =>
    form === "wiki"
      ? `[[${target}|${text.replaceAll("`", "")}]]`
      : form === "url"
        ? `[${write(text)}](${target})`
        : `{${form}}\`${text.replaceAll("<", "\\<")} <${target}>\``,

  meaningOf(mark, page, sites) {
    const target = sliceOf(page.source, mark.target!).trim();
    if (mark.kind === "variable") return `${isPagesOwn(target, page) ? page.file : ""} {${target}}`;
    if (isRole(mark, page) && /^\{(?:doc|download)\}/.test(target)) return `${page.file} ${target}`;
    if (page.source.startsWith("[[#", mark.start)) return `${page.file} ${target}`;
    const url = urlOf(mark, page);
    return url === undefined ? `[${labelKey(target)}]` : placeOf(url, page, sites);
  },

  move(mark, from, to, sites) {
    if (from.source.startsWith("[[#", mark.start)) return from.file === to.file ? [] : undefined;
    const url = urlOf(mark, from);
    if (url === undefined) return sites.siteOf(from).generator === sites.siteOf(to).generator ? [] : undefined;
    // The generator rewrites the links of Markdown, and not those of HTML.
    const isHtml = from.source.startsWith("<a", mark.start) && sites.siteOf(from).generator !== "github";
    const moved = isHtml && !/^(?:\/|\w+:)/.test(url) ? undefined : moveUrl(url, from, to, sites);
    if (moved === undefined) return undefined;
    if (mark.kind === "link") return moved === url ? [] : [{ ...mark.target!, newText: moved }];
    // A definition stays behind on its page, so the link becomes an inline one.
    return urlOf(mark, from, to) === moved
      ? []
      : [{ start: mark.words!.end, end: mark.end, newText: `](${moved.replaceAll(" ", "%20")})` }];
  },

  ignoreBlock: (sentence, page, sites) =>
    [before(sentence, NEXT, page, sites) ?? [], after(sentence, PREVIOUS, page, sites)].flat(),

  ignoreBlocks(first, last, page, sites) {
    const opening = before(first, "sayonce-disable", page, sites);
    return opening && [opening, after(last, "sayonce-enable", page, sites)];
  },

  ignoreFile(page, sites) {
    const { source, titles } = page;
    const [text, eol] = [comment(FILE, page, sites), newlineOf(source)];
    const [top, end] = [frontMatterEnd(source), atEnd(source, text)];
    const opening = source.slice(top).trimStart();
    // Generators take a page's title, its excerpt or its settings from how it starts.
    if (isMdx(page, sites) || sites.siteOf(page).generator === "jekyll" || SETTINGS.test(opening)) return [end];
    const [title] = titles;
    if (title?.start === source.length - opening.length) {
      const last = lineAt(source, title.source.end);
      return lineBelow(source, last.end)?.text === "" ? [insertion(last.end, eol + eol + text), end] : [end];
    }
    const isBlankNext = lineAt(source, top).text === "";
    return [insertion(top, (top > 1 ? eol : "") + text + (isBlankNext ? eol : eol + eol)), end];
  },

  // In MDX, an angle bracket or a brace starts code.
  readsAlike: (source, from, to, sites) =>
    isMdx(from, sites) === isMdx(to, sites) || !/[<{]/.test(source.replace(/(`+).*?\1/gs, "")),

  isLiteral(sentence, page, sites) {
    const { html } = page.settingOf(sentence);
    if (!html || isMdx(page, sites)) return false;
    return html === "block" || ["mkdocs", "jekyll"].includes(sites.siteOf(page).generator);
  },
};
