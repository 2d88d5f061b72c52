import type { InlineText } from "../inline-text";
import { Closers, matchAt } from "../search";
import type { Span } from "../types";

/** Markup starts only after white space or punctuation, and ends only before them. */
const BEFORE = String.raw`(?<![^\s\p{Ps}\p{Pi}\p{Pf}\p{Pd}'"</:。，、])`;
const AFTER = String.raw`(?![^\s\p{Pe}\p{Pi}\p{Pf}\p{Pd}'">/\\.,:;!?。，、])`;
const ROLE = String.raw`:[A-Za-z][\w.+:-]{0,60}:`;
const START = new RegExp(
  String.raw`\\[^]?|${BEFORE}(?:(${ROLE}\x60|\x60\x60|_?\x60|\*\*?|\|)(?=\S)|(\[[\w#*.-]{1,60}\]_)${AFTER})|(?<=[\p{L}\d])__?${AFTER}`,
  "gu",
);
const closing = (mark: string): RegExp => new RegExp(String.raw`(?<![\s\\])${mark}${AFTER}`, "gu");
const CLOSING: Readonly<Record<string, RegExp>> = {
  // Writers often let a plural follow a literal directly.
  "``": /(?<!\s)``(?!`)/g,
  "**": closing(String.raw`\*\*`),
  "*": closing(String.raw`\*`),
  "|": closing(String.raw`\|_{0,2}`),
};
const CLOSING_BACKTICK = new RegExp(String.raw`(?<![\s\\])\x60(?:__?|${ROLE})?`, "g");
/** The name that a trailing underscore makes a reference. */
const NAME_BEFORE = /(?<![\p{L}\d])[\p{L}\d](?:[-_.:+]?[\p{L}\d])*$/u;

const WORD_ROLES =
  /^(?:term|abbr|guilabel|menuselection|emphasis|strong|dfn|sub(?:script)?|sup(?:erscript)?|t|title.*|kbd)$/;
/** With no title of their own, these show the title of their target, which is not known here. */
const LINK_ROLES = /^(?:ref|doc|numref|any|download)$/;
const NUMBERED_ROLES = /^(?:pep|rfc)$/;

/** Adds the text between backticks: a role's content, a reference, or interpreted text. */
function addInterpreted(
  inline: InlineText,
  content: string,
  role: string,
  start: number,
  end: number,
  at: number,
): void {
  const angle = content.endsWith(">") && !/^(?:code|math|samp|literal)$/.test(role) ? content.lastIndexOf("<") : -1;
  const title = /\s/.test(content.charAt(angle - 1)) ? content.slice(0, angle).trimEnd() : undefined;
  const isWords = role === "reference" || WORD_ROLES.test(role);
  if (isWords || (title !== undefined && (LINK_ROLES.test(role) || NUMBERED_ROLES.test(role) || /\s/.test(title)))) {
    const words = title ?? (role === "abbr" ? content.split(" (")[0]! : content);
    inline.open(start);
    if (role.startsWith("sup")) inline.beginNotation("raised");
    inline.add(words, at);
    inline.endNotation("raised");
    inline.close(end);
  } else if (NUMBERED_ROLES.test(role)) inline.add(`${role.toUpperCase()} ${content.split("#")[0]}`, start, end);
  else if (LINK_ROLES.test(role)) inline.addVariable(content, start, end);
  else {
    const isObject = role !== "" && !/^(?:code|math|samp|literal|file|command|program)$/.test(role);
    const prefix = isObject && title === undefined ? (/^~(?:.*\.)?|^!?\.?/.exec(content)?.[0].length ?? 0) : 0;
    inline.addCode(title ?? content.slice(prefix), start, end, at + prefix);
  }
}

/** Roles that only set their words apart. Any other may link to something. */
const STYLE_ROLES =
  /^(?:abbr|guilabel|menuselection|emphasis|strong|dfn|sub(?:script)?|sup(?:erscript)?|t|title.*|kbd)$/;
const CODE_ROLES = /^(?:|code|math|samp|literal|file|command|program)$/;

function markInterpreted(inline: InlineText, content: string, role: string, whole: Span, at: number): void {
  const all = { start: at, end: at + content.length };
  const { start, end } = whole;
  if (STYLE_ROLES.test(role)) return inline.mark("style", start, end, all);
  if (CODE_ROLES.test(role)) return inline.mark("code", start, end, all);
  const angle = content.endsWith(">") ? content.lastIndexOf("<") : -1;
  if (angle < 0) return inline.mark("reference", start, end, all, all);
  const isAddress = role === "reference" && !content.endsWith("_>");
  const words = angle > 0 ? { start: at, end: at + content.slice(0, angle).trimEnd().length } : undefined;
  inline.mark(isAddress ? "link" : "reference", start, end, words, { start: at + angle + 1, end: all.end - 1 });
}

function roleOf(opener: string, closer: string): string {
  if (opener === "_`" || closer.endsWith("_")) return "reference";
  // The last name in `:py:func:` is the role; those before it are its domain.
  return (opener.length > 1 ? opener : closer).split(":").at(-2) ?? "";
}

/** Reads the inline markup of `text`, which stands at `offset` in the source. It does not nest. */
export function readInline(text: string, offset: number, inline: InlineText): InlineText {
  const closers = new Closers(text);
  let done = 0;
  for (let from = 0, match; (match = matchAt(START, text, from));) {
    const { 0: mark, 1: opener, 2: footnote, index } = match;
    const contentStart = (from = index + mark.length);
    const pattern = opener && (CLOSING[opener] ?? CLOSING_BACKTICK);
    const contentEnd = pattern ? closers.next(pattern, contentStart + 1) : contentStart;
    // A quoted mark, as in "*", is a character.
    if (contentEnd === Infinity || /^(?:"."|'.'|\(.\))$/.test(text.slice(index - 1, index + 2))) continue;
    const closer = pattern ? matchAt(pattern, text, contentEnd)![0] : "";
    const before = text.slice(done, index);
    inline.add(footnote ? before.trimEnd() : before, offset + done);
    from = done = contentEnd + closer.length;

    const content = text.slice(contentStart, contentEnd);
    const [start, end, at] = [offset + index, offset + done, offset + contentStart];
    const inside = { start: at, end: at + content.length };
    if (mark.startsWith("\\")) inline.add(mark.slice(1).trim(), start, end);
    else if (!opener) {
      const name = { start: start - (NAME_BEFORE.exec(before.slice(-100))?.[0].length ?? 0), end: start };
      if (footnote) inline.mark("note", start, end);
      else inline.mark("reference", name.start, end, name, name);
      inline.close(end);
    } else if (opener === "``") {
      inline.mark("code", start, end, inside);
      inline.addCode(content, start, end, at);
    } else if (opener === "|") {
      inline.mark("variable", start, end, undefined, inside);
      inline.addVariable(content, start, end);
    } else {
      const role = opener.startsWith("*") ? "strong" : roleOf(opener, closer);
      if (opener === "_`" || role === "index") inline.mark("anchor", start, end, inside);
      else markInterpreted(inline, content, role, { start, end }, at);
      addInterpreted(inline, content, role, start, end, at);
    }
  }
  inline.add(text.slice(done), offset + done);
  return inline;
}
