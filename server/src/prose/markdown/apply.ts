import { decodeHTML } from "entities";
import type { ProseBuilder } from "../builder";
import type { InlineText, Notation } from "../inline-text";
import { matchAt } from "../search";
import type { MarkdownSource, Markup } from "./markup";

const STRING_LITERAL = /^\s*(["'])([^"'\\]*)\1\s*$/;

const NOTATIONS = new Map(Object.entries<Notation>({ del: "struck", s: "struck", strike: "struck", sup: "raised" }));

function isInSentence(markup: Markup, source: MarkdownSource, inline: InlineText): boolean {
  return /[^.!?:]/.test(inline.lastCharacter) || matchAt(/\s{0,20}[\p{Ll},']/uy, source.text, markup.end) !== null;
}

/** Adds to a text what the markup stands for there, which may be nothing. */
export function applyToText(markup: Markup, source: MarkdownSource, inline: InlineText): void {
  const { kind, start, end } = markup;
  const content = (): string => source.text.slice(markup.content.start, markup.content.end);
  const notation = NOTATIONS.get(markup.tag ?? "");
  if (notation && kind === "open") inline.beginNotation(notation);
  if (notation && kind === "close") inline.endNotation(notation);
  if (kind === "open") inline.open(start);
  else if (kind === "close") inline.close(end);
  else if (kind === "lineBreak") inline.addLineBreak(start, end);
  else if (kind === "inlineCode") {
    const code = decodeHTML(content().replace(/<\/?[A-Za-z][^<>]*>/g, ""));
    inline.addCode(code, start, end, code === content() ? markup.content.start : undefined);
  } else if (kind === "variable") {
    const literal = STRING_LITERAL.exec(content());
    if (literal) inline.add(literal[2]!, start, end);
    else inline.addVariable(content().replace(/^-|-$/g, ""), start, end);
  }
}

/** Acts on markup that is a block of its own, or that stands inside the block being read. */
export function applyMarkup(markup: Markup, isBlock: boolean, source: MarkdownSource, builder: ProseBuilder): void {
  if (markup.box && markup.kind === "edge") builder.endBlock();
  if (markup.box) builder.beginBox(markup.box);
  const { kind, start, end, content } = markup;
  switch (kind) {
    case "comment":
      return builder.comment(source.text.slice(content.start, content.end).replace(/^--/, ""));
    case "codeBlock":
      return builder.skipBlock();
    case "embed":
      if (isBlock || !isInSentence(markup, source, builder.inline)) return builder.endRun();
      return builder.inline.addVariable(source.text.slice(content.start, content.end), start, end);
    case "edge":
      builder.endBlock();
      if (markup.tag === "tr") builder.tables.beginRow();
      if (markup.tag === "table") builder.tables.beginTable();
      return;
    case "beginItem":
    case "beginCell":
    case "endContainer":
      builder.endBlock();
      builder.container = kind === "beginItem" ? "item" : kind === "beginCell" ? "cell" : "paragraph";
      if (kind === "beginCell") builder.tables.beginCell();
      return;
    case "beginOption":
    case "endOption":
    case "endSet":
      return builder.alternative(kind);
    default:
      if (!isBlock) applyToText(markup, source, builder.inline);
  }
}
