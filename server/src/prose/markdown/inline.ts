import { parser, Strikethrough, type InlineContext, type MarkdownParser } from "@lezer/markdown";
import { decodeHTMLStrict } from "entities";
import type { InlineText } from "../inline-text";
import { matchAt } from "../search";
import type { MarkKind, Span } from "../types";
import { HtmlMarks } from "./html-marks";
import { labelKey, type MarkdownSource, type Markup } from "./markup";
import { addWikilink, endOfWikilink } from "./obsidian";
import { scanMarkup } from "./scan";

/** The parser's elements have children, though its declarations leave them out. */
interface Node {
  readonly type: number;
  readonly from: number;
  readonly to: number;
  readonly children: readonly Node[];
}

/** Where the words go, and who acts on markup. */
export interface InlineTarget {
  readonly inline: () => InlineText;
  readonly markup: (markup: Markup) => void;
}

/** The parser's time grows with the square of what it is given, so a huge paragraph goes to it in pieces. */
const PIECE_LENGTH = 4000;
const PLAIN_RUN = /(?:[^\\&`<*_![\]{~:%^$@ ]| +(?![ \n])|:(?!:)){1,1000}/y;
const TEMPLATED_DESTINATION = /\]\([^()\s]{0,200}(?:\{[{%]|<%)[^()\n]{0,300}\)/g;
const AUTOLINK = /<(?:[a-z][\w+.-]{1,31}:[^\s<>]*|[\w.+-]+@[\w.-]+)>/iy;
const BRACKETS = /\[((?:[^[\]`\\]|\\.|`[^`]{0,200}`){0,300})\](?=([([])?)/y;
const MYST_ROLE = /\{[a-z][\w:-]{0,30}\}(?=`)/y;

const inlineParser = parser.configure([
  Strikethrough,
  { defineNodes: ["Markup", "Role", "Wikilink"], remove: ["HTMLTag"] },
]);

function endOfPiece(text: string, start: number): number {
  if (text.length - start <= PIECE_LENGTH) return text.length;
  const piece = text.slice(start, start + PIECE_LENGTH);
  const cuts = [".\n", ". ", "\n", " "].map((mark) => piece.lastIndexOf(mark) + mark.length);
  return start + (cuts.find((cut) => cut > PIECE_LENGTH / 4) ?? PIECE_LENGTH);
}

export class InlineReader {
  private readonly parser: MarkdownParser;
  private readonly markups = new Map<number, Markup>();
  /** Where the closing brackets are that end no link. */
  private readonly plainBrackets = new Set<number>();
  private readonly htmlMarks: HtmlMarks;

  constructor(private readonly source: MarkdownSource) {
    this.htmlMarks = new HtmlMarks(source.text);
    const parse = (context: InlineContext, _next: number, offset: number): number => this.parseAt(context, offset);
    this.parser = inlineParser.configure({ parseInline: [{ name: "Dialects", before: "Escape", parse }] });
  }

  /** Reads `text`, which stands at `offset` in the source. */
  read(text: string, offset: number, target: InlineTarget): void {
    const slice = (from: number, to: number): string => text.slice(from - offset, to - offset);
    for (let start = 0, end; start < text.length; start = end) {
      end = endOfPiece(text, start);
      // The spaces in a template tag would end a link's destination.
      const piece = text
        .slice(start, end)
        .replace(TEMPLATED_DESTINATION, (found) => `](${"x".repeat(found.length - 3)})`);
      const nodes = this.parser.parseInline(piece, offset + start) as unknown as Node[];
      this.walk(nodes, offset + start, offset + end, slice, target);
    }
  }

  private parseAt(context: InlineContext, offset: number): number {
    const local = offset - context.offset;
    const run = matchAt(PLAIN_RUN, context.text, local);
    if (run) return offset + run[0].length;
    const role = this.source.isMdx ? null : matchAt(MYST_ROLE, context.text, local);
    if (role) return context.addElement(context.elt("Role", offset, offset + role[0].length));
    const wikilinkEnd = endOfWikilink(this.source, offset) ?? Infinity;
    if (wikilinkEnd <= context.end) return context.addElement(context.elt("Wikilink", offset, wikilinkEnd));
    const markup = scanMarkup(this.source, offset, context.end);
    const autolink = markup?.kind === "inlineCode" ? null : matchAt(AUTOLINK, context.text, local);
    if (autolink) return context.addElement(context.elt("Autolink", offset, offset + autolink[0].length));
    if (!markup) return this.isPlainBracket(context, offset) ? offset + 1 : -1;
    this.markups.set(offset, markup);
    return context.addElement(context.elt("Markup", offset, markup.end));
  }

  private walk(nodes: readonly Node[], from: number, to: number, slice: Slice, target: InlineTarget): void {
    let offset = from;
    for (const node of nodes) {
      if (node.from < from || node.to > to) continue;
      target.inline().add(slice(offset, node.from), offset);
      this.visit(node, slice, target);
      offset = node.to;
    }
    target.inline().add(slice(offset, to), offset);
  }

  private visit(node: Node, slice: Slice, target: InlineTarget): void {
    const { from, to, children } = node;
    const inline = target.inline();
    const enclose = (kind: MarkKind, start: number, end: number, address?: Span): void => {
      inline.mark(kind, from, to, { start, end }, address);
      inline.open(from);
      this.walk(children, start, end, slice, target);
      target.inline().close(to);
    };
    switch (nameOf(node)) {
      case "Escape":
        return inline.add(slice(from + 1, to), from, to);
      case "Entity":
        return inline.add(decodeHTMLStrict(slice(from, to)), from, to);
      case "HardBreak":
        return inline.addLineBreak(from, to);
      case "InlineCode": {
        const [start, end] = [children[0]!.to, children[1]!.from];
        const role = inline.marks.at(-1);
        if (role?.end === from && role.kind === "reference" && !role.words) {
          inline.marks.pop();
          inline.mark("reference", role.start, to, { start, end }, { start: role.start, end: to });
        } else inline.mark("code", from, to, { start, end });
        return inline.addCode(slice(start, end), from, to, start);
      }
      case "Autolink":
        return enclose("link", from + 1, to - 1, { start: from + 1, end: to - 1 });
      case "Emphasis":
      case "StrongEmphasis":
        return enclose("style", children[0]!.to, children.at(-1)!.from);
      case "Strikethrough":
        inline.beginNotation("struck");
        enclose("style", children[0]!.to, children.at(-1)!.from);
        return inline.endNotation("struck");
      case "Wikilink":
        return addWikilink(this.source.text, { start: from, end: to }, inline);
      case "Link": {
        const end = children.find((child, index) => index > 0 && nameOf(child) === "LinkMark")!.from;
        const url = children.find((child) => child.from > end && nameOf(child) === "URL");
        if (url) return enclose("link", from + 1, end, { start: url.from, end: url.to });
        const hasLabel = to - end > "][]".length;
        return enclose(
          "reference",
          from + 1,
          end,
          hasLabel ? { start: end + 2, end: to - 1 } : { start: from + 1, end },
        );
      }
      case "Image":
        return inline.addImage(slice(from, to), from, to);
      case "Role":
        inline.mark("reference", from, to, undefined, { start: from, end: to });
        return inline.open(from);
      case "Markup":
        this.htmlMarks.add(this.markups.get(from)!, inline);
        target.markup(this.markups.get(from)!);
        this.markups.delete(from);
    }
  }

  /** The parser takes all brackets for links, `items[0]` too. A label may be defined in another file, though. */
  private isPlainBracket(context: InlineContext, offset: number): boolean {
    if (this.plainBrackets.delete(offset)) return true;
    const [whole, label = "", next] = matchAt(BRACKETS, context.text, offset - context.offset) ?? [];
    if (!whole || next === "(" || this.source.labels.has(labelKey(label))) return false;
    const isIndex = /[\w\]]/.test(this.source.text.charAt(offset - 1));
    if (!isIndex && (next === "[" || /^`[^`]+`$/.test(label))) return false;
    this.plainBrackets.add(offset + whole.length - 1);
    return true;
  }
}

type Slice = (from: number, to: number) => string;

function nameOf(node: Node): string {
  return inlineParser.nodeSet.types[node.type]!.name;
}
