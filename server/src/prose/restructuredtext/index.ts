import type { ProseBuilder } from "../builder";
import { csvCells } from "../csv";
import type { FormatDefinition } from "../format";
import { InlineText } from "../inline-text";
import { checkNesting } from "../limits";
import { indexFrom, isBlank, joinLines, linesOf, restOf, spanOfLines, type Line } from "../lines";
import { directiveKind } from "./directive-kinds";
import { readInline } from "./inline";
import { tableAt } from "./tables";

const ADORNMENT = /^([!-/:-@[-`{-~])\1+$/;
const BULLET = /^[-*+•‣⁃](?:\s|$)/;
const ENUMERATOR = /^\(?(?:\d{1,9}|#|[A-Za-z]|[ivx]{1,6}|[IVX]{1,6})[.)](?:\s|$)/;
const FIELD = /^:(?:[^:\s`]|\\.)(?:[^:`\\]|\\.|:(?=[^\s`])){0,200}:(?:\s|$)/;
const OPTION = /^(?:--?|\/)\w[\w-]{0,60}(?:[ =]\S{1,40})?(?:, --?\w[\w-]{0,60}(?:[ =]\S{1,40})?){0,5} {2}/;
const FOOTNOTE = /^\.\. +\[[\w#*.-]+\](?:\s|$)/;
const DIRECTIVE = /^\.\. +(\w[\w.+:-]{0,60}?) ?::(?:\s|$)/;
const TARGET = /^\.\. +_`?([^`:]+)`?:$/;
const DEFINITION = /^\.\. +_`?([^`:]+)`?:\s+(\S[^]*)/;
const CODE_DIRECTIVE = /^(?:code|code-block|sourcecode)$/;

function slug(title: string): string {
  const words = title.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return words.replace(/[^a-z\d]+/g, "-").replace(/^[-\d]+|-$/g, "");
}

function leastIndent(lines: readonly Line[]): number {
  return lines.reduce((least, line) => (isBlank(line) ? least : Math.min(least, line.indent)), Infinity);
}

/** The index of the first line from `from` on that is not indented further than `indent`. */
function endOfIndented(lines: readonly Line[], from: number, indent: number): number {
  return indexFrom(lines, from, (line) => !isBlank(line) && line.indent <= indent);
}

/** A block without the marker that starts it. Its first line lines up with the others if they stand further left. */
function afterMarker([first, ...others]: readonly Line[], length: number): Line[] {
  const rest = restOf(first!, length);
  return [{ ...rest, indent: Math.min(rest.indent, leastIndent(others)) }, ...others];
}

/** The items of a bulleted list, without their markers. None, if the lines hold anything else. */
function itemsIn(lines: readonly Line[]): Line[][] {
  const items: Line[][] = [];
  for (let at = indexFrom(lines, 0, (line) => !isBlank(line)), end; at < lines.length; at = end) {
    const marker = BULLET.exec(lines[at]!.text);
    if (!marker) return [];
    end = endOfIndented(lines, at + 1, lines[at]!.indent);
    items.push(afterMarker(lines.slice(at, end), marker[0].length));
  }
  return items;
}

class RestructuredTextReader {
  /** Title styles get their levels in the order in which they appear. */
  private readonly titleStyles: string[] = [];
  private label: string | undefined;
  private depth = -1;

  constructor(private readonly builder: ProseBuilder) {}

  readBlocks(lines: readonly Line[]): void {
    checkNesting(++this.depth);
    const indent = leastIndent(lines);
    for (let index = 0; index < lines.length;) {
      const line = lines[index]!;
      if (isBlank(line)) index++;
      else if (line.indent > indent) {
        const end = endOfIndented(lines, index, indent);
        this.readBlocks(lines.slice(index, end));
        index = end;
      } else {
        const { label } = this;
        this.label = undefined;
        index =
          this.readTitle(lines, index, label) ?? this.readMarked(lines, index) ?? this.readParagraph(lines, index);
      }
    }
    this.depth--;
  }

  /** Like the other readers, it gives the index of the line after what it has read. */
  private readTitle(lines: readonly Line[], index: number, label: string | undefined): number | undefined {
    const first = lines[index]!;
    const hasOverline = ADORNMENT.test(first.text) && first.text === lines[index + 2]?.text;
    const titleIndex = hasOverline ? index + 1 : index;
    const [title, underline] = [lines[titleIndex]!, lines[titleIndex + 1]];
    if (!underline || isBlank(title) || underline.indent !== first.indent || !ADORNMENT.test(underline.text)) return;
    if (underline.text.length < Math.min(4, title.text.length)) return;
    const style = underline.text.slice(0, hasOverline ? 2 : 1);
    if (!this.titleStyles.includes(style)) this.titleStyles.push(style);
    this.builder.heading({
      start: first.start,
      level: this.titleStyles.indexOf(style) + 1,
      source: { start: title.start, end: title.start + title.text.length },
      id: label,
      title: readInline(title.text, title.start, new InlineText()),
      anchor: (plain) => slug(label ?? plain),
    });
    return titleIndex + 2;
  }

  private readMarked(lines: readonly Line[], index: number): number | undefined {
    const { builder } = this;
    const { text, indent } = lines[index]!;
    const table = tableAt(lines, index);
    if (table) {
      builder.table(() => builder.tables.read(table.rows, (cell) => this.readBlocks(cell)), true);
      return table.end;
    }
    if (text.startsWith(">>>") || (ADORNMENT.test(text) && text.length >= 4)) {
      const end = indexFrom(lines, index, isBlank);
      builder.sample(text.startsWith(">>>") ? spanOfLines(lines.slice(index, end)) : undefined, "pycon");
      return end;
    }
    const next = lines[index + 1];
    // "A. Einstein" can start a wrapped paragraph.
    const wraps = next?.text && next.indent === indent && !ENUMERATOR.test(next.text);
    const item = BULLET.exec(text) ?? (wraps ? null : ENUMERATOR.exec(text));
    const marker = item ?? FIELD.exec(text) ?? OPTION.exec(text) ?? FOOTNOTE.exec(text) ?? /^\|(?:\s|$)/.exec(text);
    if (!marker && !/^(?:\.\.|__)(?:\s|$)/.test(text)) return undefined;

    // An empty comment ends what came before it, and holds nothing.
    const end = text === ".." && !next?.text ? index + 1 : endOfIndented(lines, index + 1, indent);
    const block = lines.slice(index, end);
    if (marker) {
      const { container } = builder;
      if (marker[0].trim() !== "|") builder.container = "item";
      this.readBlocks(afterMarker(block, marker[0].length));
      builder.container = container;
    } else this.readExplicit(block);
    return end;
  }

  private readExplicit(block: readonly Line[]): void {
    const { builder } = this;
    const { text } = block[0]!;
    const directive = DIRECTIVE.exec(text);
    if (!directive) {
      this.label = TARGET.exec(text)?.[1];
      const definition = DEFINITION.exec(joinLines(block));
      if (definition) builder.links.define(definition[1]!, definition[2]!);
      return builder.comment(joinLines(block).slice(2));
    }
    const kind = directiveKind(directive[1]!);
    const bodyStart = indexFrom(block, 1, isBlank);
    const body = block.slice(bodyStart);
    if (CODE_DIRECTIVE.test(directive[1]!)) return builder.sample(spanOfLines(body), text.slice(directive[0].length));
    if (kind === "none") return builder.skipBlock();
    builder.beginBox(directive[1]!);
    if (kind === "all" || kind === "versioned") {
      const version = kind === "versioned" ? /^\s*\S*(?: - )?/.exec(text.slice(directive[0].length))![0] : "";
      const head = block.slice(0, bodyStart).filter((line) => !/^:(?:class|name|collapsible):/.test(line.text));
      this.readBlocks(afterMarker([...head, ...body], directive[0].length + version.length));
    } else if (kind === "table") builder.table(() => this.readListTable(body));
    else if (kind === "csv") this.readCsv(block.slice(0, bodyStart), body);
    else {
      if (kind === "body") builder.endRun();
      else builder.alternative(kind === "tab" ? "beginOption" : "endSet");
      this.readBlocks(body);
      if (kind === "tab") builder.alternative("endOption");
    }
  }

  private readCsv(options: readonly Line[], body: readonly Line[]): void {
    const { builder } = this;
    const separator = options.map(({ text }) => /^:delim: +(\S+)/.exec(text)?.[1]).find(Boolean);
    builder.table(() => {
      for (const { text, start } of csvCells(body, separator === "tab" ? "\t" : separator))
        builder.aside(readInline(text, start, new InlineText()));
    });
  }

  /** A list of rows, each a list of cells. */
  private readListTable(body: readonly Line[]): void {
    const rows = itemsIn(body).map(itemsIn);
    if (rows.length === 0 || rows.some((cells) => cells.length === 0)) this.readBlocks(body);
    else this.builder.tables.read(rows, (cell) => this.readBlocks(cell));
  }

  private readParagraph(lines: readonly Line[], index: number): number {
    const { builder } = this;
    const { start, indent } = lines[index]!;
    const end = indexFrom(
      lines,
      index + 1,
      (line) => isBlank(line) || line.indent !== indent || /^\.\. /.test(line.text),
    );
    const text = joinLines(lines.slice(index, end));
    const leadsToCode = text.endsWith("::");
    // "Run this::" shows one colon, and "Run this. ::" none.
    const shown = leadsToCode ? text.slice(0, /^\s?$/.test(text.at(-3) ?? "") ? -2 : -1) : text;
    readInline(shown, start, builder.inline);
    builder.endBlock();
    if (!leadsToCode) return end;
    const next = indexFrom(lines, end, (line) => !isBlank(line));
    const isQuoted = lines[next]?.indent === indent && /^[>$#%]/.test(lines[next].text);
    const codeEnd = isQuoted ? indexFrom(lines, next, isBlank) : endOfIndented(lines, end, indent);
    builder.sample(spanOfLines(lines.slice(end, codeEnd)));
    return codeEnd;
  }
}

/** Reads reStructuredText, with Sphinx's roles and directives. */
export function readRestructuredText(text: string, builder: ProseBuilder): void {
  new RestructuredTextReader(builder).readBlocks(linesOf(text));
}

export const restructuredtext: FormatDefinition = {
  extensions: ["rst", "rest"],
  languages: ["restructuredtext", "rst"],
  read: readRestructuredText,
  comment: (text) => `.. ${text}`,
};
