import type { Tree } from "@lezer/common";
import { parser, type BlockContext, type BlockParser, type Line } from "@lezer/markdown";
import { checkNesting } from "../limits";
import { matchAt } from "../search";
import { Fences } from "./fences";
import { PHRASING } from "./html";
import { labelKey, type MarkdownSource, type Markup } from "./markup";
import { scanMarkup } from "./scan";

const FRONT_MATTER = /^\s{0,100}(?:(---)(?=[ \t]*\n[ \t]*(?:[\w"'#-]|\n[\w-]+:))|(\+\+\+)(?=[ \t]*\n))/;
const FRONT_MATTER_END = { "---": /^(?:---|\.\.\.)[ \t]*$/gm, "+++": /^\+\+\+[ \t]*$/gm };
const DEFINITION = /\[((?:[^\]\\^]|\\.)(?:[^\]\\]|\\.){0,999})\]:[ \t]*(<[^>]*>|\S*)(?:[ \t]+["'(](.*)["')])?[ \t]*$/y;
const ADMONITION = /(?:!!!|\?\?\?\+?) ?[\w"]|(===[!+]{0,2}) +["']/y;
/** The start of a footnote's text, or of a definition in a definition list. */
const HANGING = /\[\^[^\s\]]{1,100}\]:[ \t]*|:[ \t]+(?=\S)/y;
/** Includes, abbreviations, tables of contents and MyST targets, which take one line. */
const COMMAND = /-+8<-+|<<< |\*\[[^\]]{1,100}\]:|\[\[?_?toc_?\]\]?\s*$|\([\w.-]+\)=\s*$/iy;
/** MkDocs replaces it even in the middle of a paragraph. */
const SNIPPET = /-+8<-+ +["']/y;
const MODULE_CODE = /(?:import|export)\s/y;
const IMPORT = /import (?:[\w{*][^'"]{0,300} from )?['"][^'"]+['"];?\s*$/y;
export const EMPTY_LINE = /\n[ \t]*\n/g;
const LINE_END = /[ \t]*(?:\n|$)/y;
/** A blank line after which no indented or closing line goes on with the code. */
const END_OF_MODULE_CODE = /\n[ \t]*\n(?![ \t})\]])/g;

function continuesIndented(_context: BlockContext, line: Line, indent: number): boolean {
  if (line.next >= 0 && line.indent < line.baseIndent + indent) return false;
  line.moveBaseColumn(line.baseIndent + indent);
  return true;
}

const blockParser = parser.configure({
  defineNodes: [
    { name: "Markup", block: true },
    { name: "Indented", block: true, composite: continuesIndented },
    { name: "Admonition", block: true, composite: continuesIndented },
    { name: "Tab", block: true, composite: continuesIndented },
  ],
  remove: ["HTMLBlock", "LinkReference"],
  // Inline content is parsed later, in pieces of a bounded size.
  parseInline: [{ name: "Deferred", before: "Escape", parse: (context) => context.end }],
});

/** Teaches the parser the blocks that dialects add. HTML is only markup here, so Markdown inside it is read. */
class DialectBlocks {
  /** The markup behind each `Markup` node, by its start. */
  readonly markups = new Map<number, Markup>();
  private readonly fences: Fences;
  private readonly frontMatterEnd: number;
  private openComponents = 0;
  /** The first blank line after the last tag. Up to there, indentation is layout and not code. */
  private htmlEnd = -1;

  constructor(private readonly source: MarkdownSource) {
    this.fences = new Fences(source);
    const [opening, yaml, toml] = FRONT_MATTER.exec(source.text) ?? [];
    const mark = (yaml ?? toml) as "---" | "+++";
    const end = opening ? source.closers.next(FRONT_MATTER_END[mark], opening.length) + mark.length : 0;
    this.frontMatterEnd = end === Infinity ? 0 : end;
  }

  readonly parser: BlockParser = {
    name: "Dialects",
    before: "IndentedCode",
    parse: (context, line) => this.parse(context, line),
    endLeaf: (context, line) => this.interrupts(context, line),
  };

  private parse(context: BlockContext, line: Line): boolean | null {
    // A list takes two of the parser's levels, so the limit is on half their number.
    checkNesting(context.depth / 2 - 1);
    if (line.next < 0) return false;
    const start = context.lineStart + line.pos;
    if (start < this.frontMatterEnd) return this.consume(context, line, plain("codeBlock", start, this.frontMatterEnd));

    const indent = line.indent - line.baseIndent;
    if (indent >= 4) {
      const isLayout = this.source.ignoresIndentation || this.openComponents > 0 || start < this.htmlEnd;
      if (!isLayout && !matchAt(/```|~~~/y, line.text, line.pos)) return false;
      context.startComposite("Indented", line.basePos, indent);
      line.moveBase(line.pos);
      return null;
    }
    const admonition = matchAt(ADMONITION, line.text, line.pos);
    const hanging = admonition ?? matchAt(HANGING, line.text, line.pos);
    if (hanging) {
      context.startComposite(admonition ? (admonition[1] ? "Tab" : "Admonition") : "Indented", line.pos, indent + 4);
      line.moveBase(admonition ? line.text.length : line.pos + hanging[0].length);
      return null;
    }
    const markup = this.fences.take(line, start) ?? this.lineMarkup(context, line, start) ?? this.tagAt(line, start);
    return markup ? this.consume(context, line, markup) : false;
  }

  private interrupts(context: BlockContext, line: Line): boolean {
    if (matchAt(ADMONITION, line.text, line.pos) ?? matchAt(HANGING, line.text, line.pos)) return true;
    if (this.fences.startsAt(line) || matchAt(SNIPPET, line.text, line.pos)) return true;
    const markup = this.tagAt(line, context.lineStart + line.pos);
    if (!markup) return false;
    // A sentence can wrap so that one of these has a line to itself.
    const { kind, tag = "" } = markup;
    return !(["variable", "inlineCode", "lineBreak"].includes(kind) || PHRASING.has(tag) || tag === "img");
  }

  private lineMarkup(context: BlockContext, line: Line, start: number): Markup | undefined {
    const { text, closers, isMdx, labels } = this.source;
    const lineEnd = context.lineStart + line.text.length;
    const definition = matchAt(DEFINITION, line.text, line.pos);
    if (definition) {
      labels.add(labelKey(definition[1]!));
      // `[//]: # (text)` is a common way to write a comment.
      const title = line.text.trimEnd().length - 1 - (definition[3]?.length ?? 0);
      const content = { start: context.lineStart + title, end: lineEnd };
      return { ...plain("comment", start, lineEnd), content, defines: [definition[1]!, definition[2]!] };
    }
    if (matchAt(COMMAND, line.text, line.pos)) return plain("codeBlock", start, lineEnd);
    if (line.pos === 0 && matchAt(isMdx ? MODULE_CODE : IMPORT, line.text, 0)) {
      return plain(
        "codeBlock",
        start,
        isMdx ? Math.min(closers.next(END_OF_MODULE_CODE, start), text.length) : lineEnd,
      );
    }
    if (text.startsWith("$$", start)) {
      const end = closers.next("$$", start + 2) + 2;
      const isMaths = end <= Math.min(closers.next(EMPTY_LINE, start), text.length) && matchAt(LINE_END, text, end);
      if (isMaths) return plain("codeBlock", start, end);
    }
    return undefined;
  }

  /** The tag that starts this line, unless it is a part of the sentence after it. */
  private tagAt(line: Line, start: number): Markup | undefined {
    const { text } = this.source;
    const markup = scanMarkup(this.source, start, text.length);
    if (!markup) return undefined;
    const { kind, tag, end } = markup;
    if (!["inlineCode", "variable", "embed", "open", "close"].includes(kind)) {
      return kind !== "silent" || matchAt(/[ \t]*(?:[\n<{]|$)/y, text, end) ? markup : undefined;
    }
    if (kind === "open" && !PHRASING.has(tag!) && line.text.trimEnd().endsWith(`</${tag}>`)) return markup;
    return matchAt(LINE_END, text, end) ? markup : undefined;
  }

  private consume(context: BlockContext, line: Line, markup: Markup): true | null {
    const { start, end, kind, tag } = markup;
    if (tag !== undefined) {
      this.htmlEnd = this.source.closers.next(EMPTY_LINE, end);
      const isAlone = /^[A-Z]/.test(tag) && matchAt(LINE_END, this.source.text, end);
      if (isAlone && (kind === "open" || kind === "beginOption")) this.openComponents++;
      if (isAlone && (kind === "close" || kind === "endOption") && this.openComponents > 0) this.openComponents--;
    }
    this.markups.set(start, markup);
    context.addElement(context.elt("Markup", start, end));
    while (context.lineStart + line.text.length < end && context.nextLine());
    const rest = line.skipSpace(Math.max(line.pos, end - context.lineStart));
    if (rest < line.text.length) {
      line.moveBase(rest);
      return null;
    }
    context.nextLine();
    return true;
  }
}

function plain(kind: Markup["kind"], start: number, end: number): Markup {
  return { kind, start, end, content: { start, end } };
}

export function parseBlocks(source: MarkdownSource): { tree: Tree; markups: ReadonlyMap<number, Markup> } {
  const dialects = new DialectBlocks(source);
  return {
    tree: blockParser.configure({ parseBlock: [dialects.parser] }).parse(source.text),
    markups: dialects.markups,
  };
}
