import type { ProseBuilder } from "../builder";
import { csvCells } from "../csv";
import type { FormatDefinition } from "../format";
import { countWords } from "../identity";
import { InlineText } from "../inline-text";
import { checkNesting } from "../limits";
import { indexFrom, isBlank, joinLines, linesOf, restOf, spanOfLines, type Line } from "../lines";
import { generatedId } from "./ids";
import { readInline } from "./inline";
import { rowsOf } from "./table";
import { titleAt, type TitleLines } from "./titles";

const DELIMITER = /^(?:-{4,}|\.{4,}|\+{4,}|\/{4,}|={4,}|\*{4,}|_{4,}|--|[|!,:]={3,})$|^```(?!`)/;
const VERBATIM_DELIMITER = /^(?:----|[.+`])/;
const VERBATIM_STYLE = /^\[(?:source|listing|literal|pass|stem|latexmath|asciimath|comment|plantuml|mermaid|,)/;
const SEPARATED = /format=.?([cdt])sv|^\[([cdt])sv\b/;
const SEPARATORS: Readonly<Record<string, string>> = { c: ",", d: ":", t: "\t" };
const LANGUAGE = /^(?:\[(?:source[^,]*)?, ?|```)([\w+#-]+)/;
const NOT_CODE = /^\[(?:comment|pass|stem|\w+math)/;
const BLOCK_ATTRIBUTES = /^\[(?:[\w.#%,"'{].*|\[[^[\]]*\]|)\]$/;
const ANCHOR = /^\[\[([^,\]]+)|^\[[\w.%-]*#([\w:-]+)/;
const ANCHOR_IN_TITLE = / \[\[([\p{L}_:][\p{L}\d_:.-]*)(?:,[^\]]*)?\]\]$/u;
const COMMENT = /^\/\/(?!\/)/;
const CONDITIONAL = /^(?:ifn?def|ifeval|endif)::\S{0,200}?\[.*\]$/;
/** One that holds its text, and so needs no `endif`. */
const ONE_LINE_CONDITIONAL = /^ifn?def::[^\s[]{1,200}\[(?=.+\]$)/;
const BLOCK_MACRO = /^\w[\w-]{0,40}::(?:[^\s[][^[]*)?\[.*\]$/;
const ATTRIBUTE_ENTRY = /^:!?\w[\w -]{0,100}!?:(?:\s|$)/;
/** Block titles, list continuations, rules and page breaks. */
const DECORATION = /^\.\.?[^\s.]|^(?:\+|'{3,}|<{3,}|---|\* \* \*|\*\*\*)$/;
const ITEM = /^(?:\*{1,9}|-|•|\.{1,9}|\d{1,9}\.|[a-zA-Z]\.|[ivxIVX]{1,6}\)|<(?:\d{1,3}|\.)>)[ \t]+(?:\[[ x*]\] )?/;
const TERM = /^.{1,300}?(?<![:\s])(?::{2,4}|;;)(?:\s|$)/;
const LABEL = /^(?:(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):|>)[ \t]+/;

/** A shorter term is a name. */
const MIN_WORDS_IN_TERM = 4;

function endsParagraph({ text }: Line, isInItem: boolean): boolean {
  if (text === "" || text === "+" || [DELIMITER, BLOCK_ATTRIBUTES, BLOCK_MACRO].some((mark) => mark.test(text)))
    return true;
  return /^\/\/\s*sayonce-/.test(text) || (isInItem && (ITEM.test(text) || (TERM.test(text) && !COMMENT.test(text))));
}

class AsciiDocReader {
  private depth = -1;
  private underlines = false;

  constructor(private readonly builder: ProseBuilder) {}

  /** In a tab set, each term of a description list starts a tab. */
  readBlocks(lines: readonly Line[], isTabSet = false): void {
    const { builder } = this;
    checkNesting(++this.depth);
    let attributes: string[] = [];
    let isInTab = false;
    for (let index = 0; index < lines.length; index++) {
      const line = lines[index]!;
      const { text } = line;
      if (ONE_LINE_CONDITIONAL.test(text)) this.readConditional(line);
      if (isBlank(line) || CONDITIONAL.test(text)) continue;
      if (COMMENT.test(text)) builder.comment(text.slice(2));
      else if (BLOCK_ATTRIBUTES.test(text)) attributes.push(text);
      else if (ATTRIBUTE_ENTRY.test(text)) index = indexFrom(lines, index, (entry) => !entry.text.endsWith(" \\"));
      else if (DELIMITER.test(text) || !DECORATION.test(text)) {
        if (isTabSet && TERM.test(text)) {
          if (isInTab) builder.alternative("endOption");
          builder.alternative("beginOption");
          isInTab = true;
        }
        index = this.readBlock(lines, index, attributes) - 1;
        attributes = [];
      }
    }
    if (isInTab) builder.alternative("endOption");
    if (isTabSet) builder.alternative("endSet");
    this.depth--;
  }

  /** Such lines often come in a row, each for another build. */
  private readConditional(line: Line): void {
    const { text, start } = restOf(line, ONE_LINE_CONDITIONAL.exec(line.text)![0].length);
    if ([ATTRIBUTE_ENTRY, BLOCK_MACRO, BLOCK_ATTRIBUTES, DECORATION].some((mark) => mark.test(text.slice(0, -1))))
      return;
    this.builder.alternative("beginOption");
    this.readBlocks([{ text: text.slice(0, -1).trimEnd(), start, indent: 0 }]);
    this.builder.alternative("endOption");
  }

  /** Gives the index of the line after the block. */
  private readBlock(lines: readonly Line[], index: number, attributes: readonly string[]): number {
    const line = lines[index]!;
    const isVerbatim = attributes.some((list) => VERBATIM_STYLE.test(list));
    for (const list of attributes) this.builder.beginBox(/^\[(\w*)/.exec(list)![1]!);
    if (line.indent === 0 && DELIMITER.test(line.text)) {
      const closer = line.text.startsWith("`") ? "```" : line.text;
      const end = indexFrom(lines, index + 1, ({ text, indent }) => text === closer && indent === 0);
      this.readDelimited(line.text, lines.slice(index + 1, end), isVerbatim, attributes);
      return end + 1;
    }
    const title = titleAt(lines, index, this.underlines);
    // Inside a block, and after a list's `+`, an underline starts a listing.
    if (title && (title.length === 1 || (this.depth === 0 && lines[index - 1]?.text !== "+")))
      return this.readTitle(lines, index, title, attributes);
    if (BLOCK_MACRO.test(line.text)) {
      this.builder.skipBlock();
      return index + 1;
    }
    const item = isVerbatim ? null : (ITEM.exec(line.text) ?? TERM.exec(line.text));
    if (isVerbatim || (line.indent > 0 && !item && !attributes.includes("[normal]"))) {
      const end = indexFrom(lines, index + 1, (next) => isBlank(next) || next.text === "+");
      this.readVerbatim(lines.slice(index, end), attributes);
      return end;
    }
    return this.readParagraph(lines, index, item?.[0].length);
  }

  private readDelimited(delimiter: string, body: Line[], isVerbatim: boolean, attributes: readonly string[]): void {
    const { builder } = this;
    const format = attributes.map((list) => SEPARATED.exec(list)?.slice(1).find(Boolean)).find(Boolean);
    const separator = /^[,:]/.test(delimiter)
      ? delimiter[0]
      : delimiter.startsWith("|")
        ? SEPARATORS[format ?? ""]
        : undefined;
    if (delimiter.startsWith("/")) builder.comment(joinLines(body));
    else if (separator) {
      const rows = body.filter(({ text }) => ![COMMENT, BLOCK_MACRO].some((mark) => mark.test(text)));
      builder.table(() =>
        csvCells(rows, separator).forEach(({ text, start }) =>
          builder.aside(readInline(text, start, new InlineText())),
        ),
      );
    } else if (isVerbatim || VERBATIM_DELIMITER.test(delimiter))
      this.readVerbatim(/^[-.`]/.test(delimiter) ? body : [], [...attributes, delimiter]);
    else if (/^[|!]/.test(delimiter)) {
      builder.table(() =>
        builder.tables.read(rowsOf(body, delimiter.startsWith("|") ? "|" : "!"), (cell) => this.readBlocks(cell)),
      );
    } else {
      const isTabSet = attributes.some((list) => list.startsWith("[tabs"));
      this.readBlocks(body, isTabSet);
    }
  }

  private readVerbatim(lines: readonly Line[], attributes: readonly string[]): void {
    const language = attributes.map((list) => LANGUAGE.exec(list)?.[1]).find(Boolean);
    this.builder.sample(attributes.some((list) => NOT_CODE.test(list)) ? undefined : spanOfLines(lines), language);
  }

  private readTitle(
    lines: readonly Line[],
    index: number,
    { level, words: { text, start }, length }: TitleLines,
    attributes: readonly string[],
  ): number {
    const line = lines[index]!;
    this.underlines ||= length > 1;
    const above = attributes.map((list) => ANCHOR.exec(list)?.slice(1).find(Boolean)).findLast(Boolean);
    const id = above ?? ANCHOR_IN_TITLE.exec(text.slice(-500))?.[1];
    const source = { start, end: start + text.length };
    const title = readInline(text, start, new InlineText());
    this.builder.heading({ start: line.start, level, title, source, id, anchor: (plain) => id ?? generatedId(plain) });
    if (level > 1 || this.depth > 0) return index + length;
    // The document's title is followed by its authors and its revision.
    return indexFrom(lines, index + length, (next) => isBlank(next) || /^[:/[]|[a-z]{3}[.!?:]$/.test(next.text));
  }

  private readParagraph(lines: readonly Line[], index: number, markerLength: number | undefined): number {
    const { builder } = this;
    const isItem = markerLength !== undefined;
    const first = restOf(lines[index]!, markerLength ?? 0);
    let previous = first;
    const end = indexFrom(lines, index + 1, (line) => {
      // In the middle of a sentence, the text of a conditional is not read.
      if (CONDITIONAL.test(line.text)) return ONE_LINE_CONDITIONAL.test(line.text) && /[.!?:]$/.test(previous.text);
      previous = line;
      return endsParagraph(line, isItem);
    });
    const term =
      isItem && !ITEM.test(lines[index]!.text)
        ? lines[index]!.text.slice(0, markerLength).replace(/[:;]+\s?$/, "")
        : "";
    if (countWords(term) >= MIN_WORDS_IN_TERM)
      builder.inline.asides.push(readInline(term, lines[index]!.start, new InlineText()));
    const own = [first, ...lines.slice(index + 1, end)];
    const isHidden = ({ text }: Line): boolean => COMMENT.test(text) || CONDITIONAL.test(text);
    for (const { start, text } of own.filter(isHidden)) builder.inline.mark("tag", start, start + text.length);
    builder.beginBox(LABEL.exec(first.text)?.[0].split(":")[0] ?? "");
    const content = own
      .filter((line) => !isBlank(line) && !isHidden(line))
      .map((line, row) =>
        restOf(line, row === 0 || line.text.startsWith(">") ? (LABEL.exec(line.text)?.[0].length ?? 0) : 0),
      );
    const { container } = builder;
    if (isItem) builder.container = "item";
    readInline(joinLines(content), content[0]?.start ?? 0, builder.inline);
    builder.endBlock();
    builder.container = container;
    return end;
  }
}

export const asciidoc: FormatDefinition = {
  extensions: ["adoc", "asciidoc"],
  languages: ["asciidoc"],
  read: (text, builder) => new AsciiDocReader(builder).readBlocks(linesOf(text)),
  comment: (text) => `// ${text}`,
};
