import { matchAt } from "../search";
import type { Span } from "../types";
import { delimited, TAB, TAB_SET, type MarkdownSource, type Markup, type MarkupKind } from "./markup";

const names = (list: string): Set<string> => new Set(list.split(" "));
const NOT_PROSE = /^(?:pre|script|style|textarea|svg|head|code-block|(?:Code|Console|Terminal)(?:Block\w*)?|Mermaid)$/;
const CODE = names("code tt samp math");
export const BLOCK = names(
  "address article aside audio blockquote body caption center col colgroup dd details dialog div dl dt fieldset " +
    "figcaption figure footer form header hr html iframe legend link main meta nav ol p picture section source " +
    "summary table template tbody tfoot thead tr ul video",
);
export const PHRASING = names(
  "a abbr b big cite del dfn em font i ins kbd mark nobr q s small span strike strong sub sup u var",
);

const TAG_NAME = /<(\/?)([A-Za-z][\w.:-]{0,60})?(?=[\s/>])/y;
const ATTRIBUTE = /\s*(?:(\/?>)|(["'{])|[\w:@#.[\]$-]+|=\s*(?:(?!\/>)[^\s"'<>`{])*)/y;
const MAXIMUM_ATTRIBUTE_PARTS = 200;
/** A value of five words or more that starts as a sentence does. Images' descriptions are left out everywhere. */
const PROSE_ATTRIBUTE =
  /\s(?!(?:alt|aria-\w+|class\w*|code|command|d|query|style|sql)=)[\w-]{1,40}=\{?(["'])(\p{Lu}\p{Ll}*(?:\s+(?:(?!\1)[^\s{}])+){4,200})\1/dgu;

function endOfTag({ text, closers }: MarkdownSource, from: number): number {
  let offset = from;
  for (let parts = 0; parts < MAXIMUM_ATTRIBUTE_PARTS && offset < text.length; parts++) {
    const match = matchAt(ATTRIBUTE, text, offset);
    if (!match) break;
    const [whole, end, opener] = match;
    offset += whole.length;
    if (end) return offset;
    if (opener) offset = (opener === "{" ? closers.brace(offset - 1) : closers.next(opener, offset)) + 1;
  }
  return Infinity;
}

function proseAttributesIn(text: string, start: number, end: number): Span[] {
  return Array.from(text.slice(start, end).matchAll(PROSE_ATTRIBUTE), ({ indices }) => ({
    start: start + indices![2]![0],
    end: start + indices![2]![1],
  }));
}

function kindOf(tag: string, isClosing: boolean): MarkupKind | undefined {
  if (TAB.test(tag)) return isClosing ? "endOption" : "beginOption";
  if (TAB_SET.test(tag)) return "endSet";
  if (tag === "li") return isClosing ? "endContainer" : "beginItem";
  if (tag === "td" || tag === "th") return isClosing ? "endContainer" : "beginCell";
  // The end tags of items and cells are optional.
  if (isClosing && /^(?:ul|ol|tr|table)$/.test(tag)) return "endContainer";
  if (tag === "br") return "lineBreak";
  if (tag === "img" || tag === "wbr" || tag === "input") return "silent";
  return BLOCK.has(tag) || tag === "" ? "edge" : undefined;
}

function enclosingKindOf(tag: string): MarkupKind | undefined {
  if (NOT_PROSE.test(tag)) return "codeBlock";
  if (CODE.has(tag)) return "inlineCode";
  return /^h[1-6]$/.test(tag) ? "heading" : undefined;
}

/** Reads the HTML or JSX that starts with the `<` at `start`. */
export function scanHtml(source: MarkdownSource, start: number): Markup | undefined {
  const { text } = source;
  if (text.startsWith("<!--", start)) return delimited(source, "comment", start, "<!", "-->");
  if (text.startsWith("<![CDATA[", start)) return delimited(source, "codeBlock", start, "<![", "]]>");
  if (text.startsWith("<?", start)) return delimited(source, "silent", start, "<?", "?>");
  if (matchAt(/<!doctype/iy, text, start)) return delimited(source, "silent", start, "<!", ">");

  const match = matchAt(TAG_NAME, text, start);
  if (!match) return undefined;
  const [opener, slash, name = ""] = match;
  if (name === "" && !(source.isMdx && text[start + opener.length] === ">")) return undefined;
  const end = endOfTag(source, start + opener.length);
  if (end === Infinity) return undefined;

  // HTML is written in either case, and components in both at once.
  const tag = name === name.toUpperCase() ? name.toLowerCase() : name;
  const isClosing = slash === "/";
  const isEmpty = text[end - 2] === "/";
  const enclosing = isClosing || isEmpty || !source.paired.has(name) ? undefined : enclosingKindOf(tag);
  if (enclosing) {
    const element = delimited(source, enclosing, start, text.slice(start, end), `</${name}>`);
    if (element.end !== Infinity) return { ...element, tag };
  }
  const asides = /^[A-Z]/.test(tag) ? proseAttributesIn(text, start, end) : undefined;
  const markup = { start, end, tag, asides, content: { start: start + 1, end: end - (isEmpty ? 2 : 1) } };
  const kind = kindOf(tag, isClosing);
  if (kind) return { ...markup, kind: isEmpty && kind === "beginOption" ? "edge" : kind };
  if (isEmpty) return { ...markup, kind: PHRASING.has(tag) ? "silent" : "embed" };
  if (isClosing) return { ...markup, kind: "close" };
  // What is never closed is a placeholder or a type, as in `<name>` and `List<String>`.
  const isElement = source.paired.has(name) || PHRASING.has(name) || text.slice(start, end).includes("=");
  return isElement ? { ...markup, kind: "open", box: tag } : undefined;
}
