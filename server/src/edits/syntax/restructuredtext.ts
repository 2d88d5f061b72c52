import { directiveComment, type Directive, type Mark, type Sentence } from "../../prose";
import { frontMatterEnd, type Page } from "../../site";
import {
  atEnd,
  continuationOf,
  findLine,
  hasMarker,
  leadOf,
  lineAbove,
  lineAt,
  lineBelow,
  newlineOf,
  type Line,
} from "../lines";
import { sliceOf } from "../spans";
import { insertion, type Edit } from "../types";
import { FILE, NEXT, PREVIOUS, writeText, type Syntax } from "./types";
import { moveUrl, placeOf } from "./urls";

const LABEL = /^\.\. _.*:$/;
/** Sphinx runs the first paragraph of these into a line of its own making. */
const VERSIONED = /^\.\. (?:version-?\w+|deprecated)::/;
const FIGURE = /^\.\. figure::/;
const FIELD = /^:[^:\s`][^`]*:(?:\s|$)/;
/** Roles that name the same thing from every page. */
const GLOBAL_ROLE = /^(?:ref|term|numref|pep|rfc|envvar|ticket|issue|pr|pypi)$/;

const comment = (directive: Directive): string => directiveComment("restructuredtext", directive)!;
const nameOf = (text: string): string => text.replace(/\s+/g, " ").toLowerCase();
const roleOf = (mark: Mark, { source }: Page): string | undefined =>
  /^:(?:[\w-]+:)*([\w-]+):`/.exec(sliceOf(source, mark))?.[1];

/** What follows `.. NAME` on the line that defines it. */
function definitionOf({ source }: Page, pattern: RegExp, name: string): string | undefined {
  return [...source.matchAll(pattern)].find(([, defined]) => nameOf(defined!) === nameOf(name))?.[2]!.trim();
}

const TARGETS = /^[ \t]*\.\. _`?([^`:\n]+)`?:(.*(?:\r?\n[ \t]+\S+$)?)/gm;
const SUBSTITUTIONS = /^[ \t]*\.\. \|([^|\n]+)\|(.*)/gm;

/** The module in which Sphinx looks for an object's short name. */
function moduleAt({ source }: Page, offset: number): string {
  return [...source.slice(0, offset).matchAll(/^\.\. (?:py:)?(?:current)?module:: *(\S+)/gm)].at(-1)?.[1] ?? "";
}

/** Above any labels, which must stay next to what they name. */
function above({ source }: Page, line: Line): Edit {
  let top = line;
  for (let next; (next = findLine(source, top.start, lineAbove, ({ text }) => text !== "")); top = next) {
    if (next.indent !== line.indent || !(LABEL.test(next.text) || /^\.\. (?:index|(?:rst-)?class)::/.test(next.text)))
      break;
  }
  const eol = newlineOf(source);
  return insertion(top.start + top.indent.length, comment(NEXT) + eol + eol + top.indent);
}

function below({ source }: Page, { block }: Sentence, opener: Line): Edit[] {
  const last = lineAt(source, block.end);
  // Code follows at once.
  if (last.text.endsWith("::")) return [];
  const body = findLine(source, opener.start, lineBelow, ({ text }) => text !== "");
  const indent = body && body.indent.length > opener.indent.length ? body.indent : `${opener.indent}   `;
  const eol = newlineOf(source);
  const rest = lineBelow(source, last.end)?.text ? eol : "";
  return [insertion(last.end, eol + eol + indent + comment(PREVIOUS) + rest)];
}

function ignoreBlock(sentence: Sentence, page: Page): Edit[] {
  const { source } = page;
  const { start, end } = sentence.block;
  const [line, lead, eol] = [lineAt(source, start), leadOf(page, start), newlineOf(source)];
  if (page.settingOf(sentence).isDrawn || /^\|(?:\s|$)/.test(line.text)) return [];
  const startsLine = line.start + lead.length === start;
  const isOutside = ({ text, indent }: Line): boolean => text !== "" && indent.length < line.indent.length;
  const opener = startsLine ? findLine(source, start, lineAbove, isOutside) : line;
  const previous = page.sentences.findLast(({ block }) => block.start < start);
  if (opener && !hasMarker(lead) && (previous?.start ?? -1) < opener.start) {
    if (FIGURE.test(opener.text)) return [above(page, opener)];
    // Sphinx lays out a field by how many things it holds.
    if (FIELD.test(opener.text)) return [];
    if (VERSIONED.test(opener.text) || (!startsLine && opener.text.startsWith(".. "))) {
      return [...below(page, sentence, opener), ...(opener.text.startsWith(".. [") ? [] : [above(page, opener)])];
    }
  }
  if (!startsLine) return [];
  // Above a term, a comment would cut the list of definitions in two.
  const next = lineBelow(source, end);
  if (next?.text && next.indent.length > lead.length) {
    return [insertion(next.start + next.indent.length, comment(PREVIOUS) + eol + eol + next.indent)];
  }
  return [hasMarker(lead) ? insertion(start, comment(NEXT) + eol + eol + continuationOf(lead)) : above(page, line)];
}

export const restructuredText: Syntax = {
  write: (text) =>
    writeText(
      text,
      (words) => words.replace(/[\\*|]|_\b/g, "\\$&"),
      (code) => `\`\`${code}\`\``,
      // Markup that touches a word needs an escaped space, which does not show.
    ).replace(
      /([\p{L}\d])?(``[^`]+``)(?=([\p{L}\d])?)/gu,
      (_all, before: string | undefined, code: string, after: string | undefined) =>
        (before ? `${before}\\ ` : "") + code + (after ? "\\ " : ""),
    ),

  link({ form, target }, title) {
    if (form === "title") return `\`${target}\`_`;
    const text = title.replace(/[\\<]/g, "\\$&");
    return form === "url" ? `\`${text} <${target}>\`__` : `:${form}:\`${text} <${target}>\``;
  },

  meaningOf(mark, page, sites) {
    const target = sliceOf(page.source, mark.target!).replace(/\s+/g, " ");
    if (mark.kind === "variable") return `|${target}| ${definitionOf(page, SUBSTITUTIONS, target) ?? ""}`;
    const role = roleOf(mark, page);
    if (mark.kind === "link" || role === "doc" || role === "download") return placeOf(target, page, sites);
    if (role === undefined) {
      // An anonymous link is paired with its target by their order on the page.
      if (sliceOf(page.source, mark).endsWith("__") && !target.endsWith("_")) return `${page.file} __ ${target}`;
      const url = definitionOf(page, TARGETS, target.replace(/_$/, ""));
      return url && !url.endsWith("_") ? placeOf(url, page, sites) : `${page.file} ${nameOf(target)}_`;
    }
    const name = target.replace(/^[~!]/, "");
    // Short names are looked up in the current module. A leading dot, or a path, reaches further.
    const isFull = GLOBAL_ROLE.test(role) || name.includes(".");
    return `:${role}:${name}${isFull ? "" : ` ${moduleAt(page, mark.start)}`}`;
  },

  move(mark, from, to, sites) {
    const [role, target] = [roleOf(mark, from), sliceOf(from.source, mark.target!)];
    if (role !== undefined && sites.siteOf(to).generator !== sites.siteOf(from).generator) return undefined;
    if (role === "doc" || role === "download") {
      // A page's name has no extension, though it names a file.
      const moved = moveUrl(`${target}.rst`, from, to, sites);
      return moved === undefined ? undefined : [{ ...mark.target!, newText: moved.slice(0, -".rst".length) }];
    }
    if (role !== undefined || from.file === to.file) return [];
    const url = mark.kind === "link" ? target : definitionOf(from, TARGETS, target);
    if (mark.kind === "reference" && url && url === definitionOf(to, TARGETS, target)) return [];
    const moved = url && !url.endsWith("_") ? moveUrl(url.replace(/\s/g, ""), from, to, sites) : undefined;
    if (moved === undefined) return undefined;
    // With two underscores it defines no name, which this page might have already.
    const words = mark.words ? `${sliceOf(from.source, mark.words)} ` : "";
    return [{ start: mark.start, end: mark.end, newText: `\`${words}<${moved}>\`__` }];
  },

  isDefinition(mark, page) {
    if (mark.kind !== "link" || !mark.words || sliceOf(page.source, mark).endsWith("__")) return false;
    const name = nameOf(sliceOf(page.source, mark.words));
    const isUse = (other: Mark): boolean =>
      other.kind === "reference" && nameOf(sliceOf(page.source, other.target!)).replace(/_$/, "") === name;
    return page.marks.some(isUse);
  },

  ignoreBlock,

  ignoreFile({ source }) {
    const [top, eol] = [frontMatterEnd(source), newlineOf(source)];
    const last = atEnd(source, comment(FILE));
    // An indented start would become a part of the comment.
    const isIndented = /^\s*[ \t]\S/.test(/^\s*\S/.exec(source.slice(top))?.[0] ?? "");
    return isIndented ? [last] : [insertion(top, comment(FILE) + eol + (lineAt(source, top).text ? eol : "")), last];
  },
};
