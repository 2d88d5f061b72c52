import type { SyntaxNode } from "@lezer/common";
import GithubSlugger from "github-slugger";
import type { ProseBuilder } from "../builder";
import type { FormatDefinition } from "../format";
import { InlineText } from "../inline-text";
import { Closers, matchAt } from "../search";
import type { Span } from "../types";
import { applyMarkup, applyToText } from "./apply";
import { parseBlocks } from "./blocks";
import { InlineReader, type InlineTarget } from "./inline";
import { pairedNames, type Dialect, type MarkdownSource, type Markup } from "./markup";
import { RawHtml } from "./raw-html";
import { rowsOf, startOfTable } from "./table";

const EXPLICIT_ANCHOR =
  /\{:? ?#([^\s{}]+)[^{}]*\}$|\{\/\* ?#?([\w-]+) ?\*\/\}$|\{% ?#([\w-]+)[^{}]*%\}$|<a (?:name|id)="([^"]+)"/;
const DOCFX_TAB = /\]\(#tab\/[^()]*\)$/;
/** In R Markdown, the subsections of this heading are tabs. */
const TABSET = /\{[^{}]*\.tabset\b[^{}]*\}$/;
/** Quarto takes a heading that opens a callout for its title. */
const OPENS_CALLOUT = /^:{3,} *\{?[^\n]{0,60}callout-[^\n]*\s*$(?![^])/m;
const TASK_BOX = /\[[ xX]\][ \t]/y;

class MarkdownReader {
  private readonly inlineReader: InlineReader;
  private readonly rawHtml: RawHtml;
  private readonly slugger = new GithubSlugger();
  private readonly markups: ReadonlyMap<number, Markup>;
  private readonly document: SyntaxNode;
  /** The level of the heading that began the open tab. */
  private tabLevel: number | undefined;
  /** Set where the headings of one level are tabs, as in Quarto's `panel-tabset`. */
  private isInTabset = false;

  private readonly target: InlineTarget = {
    inline: () => this.builder.inline,
    markup: (markup) => this.readMarkup(markup, false),
  };

  constructor(
    private readonly source: MarkdownSource,
    private readonly builder: ProseBuilder,
  ) {
    const { tree, markups } = parseBlocks(source);
    this.document = tree.topNode;
    this.markups = markups;
    this.rawHtml = new RawHtml(source);
    this.inlineReader = new InlineReader(source);
  }

  readChildren(parent = this.document): void {
    for (let node = parent.firstChild; node; node = node.nextSibling) this.readBlock(node);
  }

  private readBlock(node: SyntaxNode): void {
    const { builder } = this;
    switch (node.name) {
      case "Paragraph":
        return this.readParagraph(node);
      case "Markup":
        return this.readMarkup(this.markups.get(node.from)!, true);
      case "ListItem": {
        const { container } = builder;
        builder.container = "item";
        this.readChildren(node);
        builder.container = container;
        return;
      }
      case "Admonition":
        builder.beginBox("admonition");
        return this.readChildren(node);
      case "Tab":
        builder.alternative("beginOption");
        this.readChildren(node);
        return builder.alternative("endOption");

      case "CodeBlock":
      case "FencedCode":
        return this.readCode(node);
      case "HorizontalRule":
        this.endTabs();
        return builder.endRun();
      default:
        return node.name.includes("Heading") ? this.readMarkdownHeading(node) : this.readChildren(node);
    }
  }

  private readCode(node: SyntaxNode): void {
    const [code, info] = [node.getChildren("CodeText"), node.getChild("CodeInfo")];
    const language = info ? /[\w+#-]+/.exec(this.source.text.slice(info.from, info.to))?.[0] : undefined;
    this.builder.sample(code[0] && { start: code[0].from, end: code.at(-1)!.to }, language);
  }

  private readParagraph(node: SyntaxNode): void {
    const { text } = this.source;
    const box = this.builder.container === "item" ? matchAt(TASK_BOX, text, node.from) : null;
    const start = Math.min(node.from + (box?.[0].length ?? 0), node.to);
    let content = "";
    for (const mark of node.getChildren("QuoteMark")) content += `${text.slice(start + content.length, mark.from)} `;
    content += text.slice(start + content.length, node.to);
    const tableStart = startOfTable(content);
    this.readInline(content.slice(0, tableStart), start);
    if (tableStart === undefined) return;
    const table = content.slice(tableStart);
    this.builder.table(() =>
      this.builder.tables.read(rowsOf(table), (cell) => {
        if (cell) this.readInline(table.slice(cell.start, cell.end), start + tableStart + cell.start);
      }),
    );
  }

  private readInline(text: string, offset: number): void {
    this.builder.html = this.rawHtml.at(offset);
    this.inlineReader.read(text, offset, this.target);
    this.builder.endBlock();
  }

  private readMarkup(markup: Markup, isBlock: boolean): void {
    this.rawHtml.pass(markup, isBlock);
    if (markup.defines) this.builder.links.define(...markup.defines);
    if (markup.box === "panel-tabset" || markup.closes === "panel-tabset") {
      this.endTabs();
      this.isInTabset = markup.closes === undefined;
    }
    const asides = markup.asides?.map((span) => this.readApart(span).inline) ?? [];
    for (const aside of asides) {
      if (isBlock) this.builder.aside(aside);
      else this.builder.inline.asides.push(aside);
    }
    if (markup.kind !== "heading") return applyMarkup(markup, isBlock, this.source, this.builder);
    const id = / id="([^"]+)"/.exec(this.source.text.slice(markup.start, markup.content.start))?.[1];
    this.readHeading(markup.start, Number(markup.tag!.slice(1)), markup.content, id);
  }

  private readMarkdownHeading(node: SyntaxNode): void {
    const level = Number(node.name.at(-1));
    const [first, second] = node.getChildren("HeaderMark");
    const content = node.name.startsWith("ATX")
      ? { start: first!.to, end: second?.from ?? node.to }
      : { start: node.from, end: first!.from };
    const written = this.source.text.slice(content.start, content.end).trim().slice(-500);
    if (OPENS_CALLOUT.test(this.source.text.slice(Math.max(0, node.from - 200), node.from))) return;
    if (DOCFX_TAB.test(written) || (this.isInTabset && level === (this.tabLevel ?? level))) {
      if (this.tabLevel !== undefined) this.builder.alternative("endOption");
      this.builder.alternative("beginOption");
      this.tabLevel = level;
      return;
    }
    if (level < (this.tabLevel ?? 0)) this.endTabs();
    this.readHeading(node.from, level, content, EXPLICIT_ANCHOR.exec(written)?.slice(1).find(Boolean));
    this.isInTabset ||= TABSET.test(written);
  }

  /** Reads words that are no part of the block at hand. */
  private readApart(content: Span): { inline: InlineText; comments: Span[] } {
    const { source } = this;
    const inline = new InlineText();
    const comments: Span[] = [];
    this.inlineReader.read(source.text.slice(content.start, content.end), content.start, {
      inline: () => inline,
      markup: (markup) =>
        markup.kind === "comment" ? comments.push(markup.content) : applyToText(markup, source, inline),
    });
    return { inline, comments };
  }

  private readHeading(start: number, level: number, content: Span, id: string | undefined): void {
    const { source, builder } = this;
    const { inline: title, comments } = this.readApart(content);
    builder.heading({ start, level, title, source: content, id, anchor: (plain) => id ?? this.slugger.slug(plain) });
    for (const comment of comments) builder.comment(source.text.slice(comment.start, comment.end));
  }

  private endTabs(): void {
    this.isInTabset = false;
    if (this.tabLevel === undefined) return;
    this.tabLevel = undefined;
    this.builder.alternative("endOption");
    this.builder.alternative("endSet");
  }
}

/** Reads CommonMark, GFM and MDX, with the dialects of the common site generators. */
export function readMarkdown(text: string, builder: ProseBuilder, dialect: Dialect = {}): void {
  const source = { ...dialect, text, closers: new Closers(text), paired: pairedNames(text), labels: new Set<string>() };
  new MarkdownReader(source, builder).readChildren();
}

export const markdown: FormatDefinition = {
  // The last four are coding agents' instructions.
  extensions: ["md", "markdown", "mdown", "mkd", "mdc", "cursorrules", "windsurfrules", "clinerules"],
  languages: ["markdown"],
  read: readMarkdown,
  comment: (text) => `<!-- ${text} -->`,
};
