import { matchAt } from "../search";
import { delimited, TAB, TAB_SET, type MarkdownSource, type Markup, type MarkupKind } from "./markup";

/** Longer openers come before the shorter ones that they start with. */
const DELIMITERS: readonly (readonly [opener: string, closer: string, kind: MarkupKind | "tag"])[] = [
  ["{{<", ">}}", "tag"], // Hugo
  ["{{%", "%}}", "tag"],
  ["{{/*", "*/}}", "comment"],
  ["{{#", "}}", "embed"], // mdBook
  ["{{", "}}", "variable"],
  ["{%", "%}", "tag"], // Liquid, Jinja, Nunjucks and Markdoc
  ["{# ", "#}", "comment"],
  ["{#-", "#}", "comment"],
  ["{/*", "*/}", "comment"], // MDX
  ["{* ", "*}", "embed"], // MkDocs includes
  ["{!", "!}", "embed"],
  ["<!--@include:", "-->", "embed"], // VitePress
  ["<%=", "%>", "variable"], // ERB and EJS
  ["<%#", "%>", "comment"],
  ["<%", "%>", "silent"],
];
const TAG_NAME = /[-+]?\s*(\/\s*|end)?([\w./-]*)/y;
const CONTROL = /^(?:if\w*|unless|else|els?e?if|for|case|when|set|assign|raw|verbatim|import|from|extends|load)$/;
const NOT_PROSE = /^(?:highlight|code|code-?block|prettify|mermaid|math|katex|comment|macro)$/;
/** Markdoc's `{% $name %}`, and its annotations: `{% #id %}`, `{% .class %}` and `{% key=1 %}`. */
const MARKDOC_VALUE = /\{%\s*(?:(\$)|[#.][A-Za-z]|[\w-]+=)/y;
/** `{#id}`, `{.class}` and kramdown's `{: ...}`. */
const ATTRIBUTES = /\{(?::| ?[#.][A-Za-z]| ?[a-z-]+=["'\w])[^{}\n]{0,300}\}/y;

/** Some sites compile `.md` files as MDX. */
const JSX_SPACE = /\{(["']) +\1\}/y;

function kindOfTag(source: MarkdownSource, name: string, isClosing: boolean): MarkupKind {
  if (TAB.test(name) && source.paired.has(name)) return isClosing ? "endOption" : "beginOption";
  if (TAB_SET.test(name)) return "endSet";
  return isClosing || CONTROL.test(name) || source.paired.has(name) ? "silent" : "embed";
}

function scanTag(source: MarkdownSource, start: number, opener: string, closer: string): Markup {
  const tag = delimited(source, "silent", start, opener, closer);
  const value = matchAt(MARKDOC_VALUE, source.text, start);
  if (value) return value[1] ? { ...tag, kind: "variable" } : tag;
  const [, closing, name = ""] = matchAt(TAG_NAME, source.text, tag.content.start)!;
  if (!closing && NOT_PROSE.test(name) && source.paired.has(name) && tag.end !== Infinity) {
    const endTag = source.closers.next(endTagPattern(name), tag.end);
    const end = source.closers.next(closer, endTag) + closer.length;
    const kind = name === "comment" ? "comment" : "codeBlock";
    if (end !== Infinity) return { kind, start, end, content: { start: tag.end, end: endTag } };
  }
  const kind = kindOfTag(source, name, closing !== undefined);
  return { ...tag, kind, box: closing || kind === "embed" ? undefined : name };
}

const END_TAGS = new Map<string, RegExp>();

function endTagPattern(name: string): RegExp {
  const pattern = END_TAGS.get(name) ?? new RegExp(`\\{(?:%[-+]? ?(?:end|/)|\\{[<%] ?/ ?)${name}(?![\\w-])`, "g");
  END_TAGS.set(name, pattern);
  return pattern;
}

function scanExpression(source: MarkdownSource, start: number): Markup | undefined {
  const close = source.closers.brace(start);
  if (close === Infinity) return undefined;
  const content = { start: start + 1, end: close };
  const comment = matchAt(/\{\s*\/\*/y, source.text, start);
  if (comment)
    return { kind: "comment", start, end: close + 1, content: { start: start + comment[0].length, end: close } };
  return { kind: "variable", start, end: close + 1, content };
}

/** Reads the template syntax or MDX expression that starts with the `{` or `<` at `start`. */
export function scanTemplate(source: MarkdownSource, start: number): Markup | undefined {
  const { text } = source;
  for (const [opener, closer, kind] of DELIMITERS) {
    if (!text.startsWith(opener, start)) continue;
    return kind === "tag" ? scanTag(source, start, opener, closer) : delimited(source, kind, start, opener, closer);
  }
  if (text[start] !== "{") return undefined;
  const attributes = matchAt(ATTRIBUTES, text, start);
  if (!attributes) return source.isMdx || matchAt(JSX_SPACE, text, start) ? scanExpression(source, start) : undefined;
  const end = start + attributes[0].length;
  return { kind: "silent", start, end, content: { start: start + 1, end: end - 1 } };
}
