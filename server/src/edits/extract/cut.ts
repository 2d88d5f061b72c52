// Which source leaves a page for an include, and how the directive takes its place.
import type { Sentence, Span } from "../../prose";
import type { Page, Partials } from "../../site";
import { PLAIN_GAP } from "../check";
import { continuationOf, findLine, hasMarker, leadOf, lineAbove, lineAt, lineBelow, newlineOf } from "../lines";
import { afterMarkup, beforeMarkup } from "../spans";
import type { Edit, Reason } from "../types";

/** With `lines`, the markers of list items and quotes go into the file too. */
export type Shape = "words" | "lines";

export interface Cut extends Span {
  /** What its later lines start with, and the file's lines do not. */
  readonly indent: string;
}

const LINE_BREAK = /\r\n?|\n/;
const ADMONITION_LABEL = /^[A-Z]+: +$/;
/** A directive or a box whose body may follow at once. */
const OPENS_BODY = /^(?:\.\. [\w-]+::|:::.*|<[A-Za-z][^<]*>|#{1,6} .*)$/;

/** Whether a list goes on above or below. A directive would cut it in two. */
function listGoesOn(page: Page, { block }: Sentence, step: typeof lineAbove, indent: string): boolean {
  const line = findLine(page.source, step === lineAbove ? block.start : block.end, step, ({ text }) => text !== "");
  if (!line) return false;
  return line.indent.length > indent.length || (line.indent === indent && hasMarker(leadOf(page, line.end)));
}

/** Where a generator parses the file by itself, it can stand only for whole blocks. */
function whyNotBlocks(page: Page, sentences: readonly Sentence[], cut: Cut, shape: Shape): Reason | undefined {
  const [{ source }, first, last] = [page, sentences[0]!, sentences.at(-1)!];
  if (first.start > first.block.start || last.end < last.block.end) return "partOfBlock";
  if (lineAt(source, cut.end).text.endsWith("::")) return "leadIn";
  if (sentences.some((sentence) => page.settingOf(sentence).html) && page.format === "markdown") return "html";
  const [line, lead] = [lineAt(source, first.start), leadOf(page, first.start)];
  const above = lineAbove(source, first.start)?.text ?? "";
  const below = lineBelow(source, cut.end);
  const isAlone =
    line.start + lead.length === first.start && source.slice(cut.end, lineAt(source, cut.end).end).trim() === "";
  const isTerm = below?.text && below.indent.length > leadOf(page, last.block.start).length;
  if (!isAlone || isTerm || !(hasMarker(lead) || /^>*$/.test(above) || OPENS_BODY.test(above))) return "structure";
  // In Markdown, an item that holds a block is spaced unlike the others.
  if (shape === "words" && hasMarker(lead)) return page.format === "restructuredtext" ? undefined : "partOfBlock";
  const hasItems = sentences.some(({ block }) => hasMarker(leadOf(page, block.start)));
  const cutsList =
    (hasMarker(lead) && listGoesOn(page, first, lineAbove, cut.indent)) ||
    (hasItems && last.container === "item" && listGoesOn(page, last, lineBelow, cut.indent));
  return cutsList ? "partOfBlock" : undefined;
}

export function cutOf(page: Page, sentences: readonly Sentence[], shape: Shape, { form }: Partials): Cut | Reason {
  const [{ source, marks }, first, last] = [page, sentences[0]!, sentences.at(-1)!];
  const isPlain = sentences.slice(1).every(({ start }, at) => PLAIN_GAP.test(source.slice(sentences[at]!.end, start)));
  if (!isPlain || sentences.some(({ container }) => container === "cell")) return "structure";
  const [start, end] = [beforeMarkup(marks, first.start), afterMarkup(marks, last.end)];
  const [line, lead] = [lineAt(source, start), leadOf(page, first.block.start)];
  const before = source.slice(line.start, start);
  if (/[^\s>]$/.test(before) || /\S/.test(source[end] ?? "")) return "cutsMarkup";
  const breaksLine = marks.some((mark) => mark.kind === "lineBreak" && end <= mark.start && mark.start <= end + 1);
  if (breaksLine && form !== "inline") return "structure";

  let cut: Cut;
  if (shape === "lines") {
    const startsBlock = first.start === first.block.start && (before === lead || ADMONITION_LABEL.test(before));
    if (!startsBlock || before === line.indent) return "structure";
    const indent = page.format === "asciidoc" ? "" : line.indent;
    cut = { start: line.start + indent.length, end, indent };
  } else {
    cut = { start, end, indent: page.format === "asciidoc" ? "" : continuationOf(lead) };
    if (hasMarker(lead) && first.block.start !== last.block.start) return "structure";
    const followsMarker = first.start === first.block.start && before !== (form === "margin" ? "" : line.indent);
    if ((form === "line" || form === "margin") && (followsMarker || cut.indent.includes(">"))) return "structure";
  }
  return (form === "block" && whyNotBlocks(page, sentences, cut, shape)) || cut;
}

/** The cut's source as the file has it: with line feeds, and without the page's indentation. */
export function unindented(source: string, { indent }: Cut): string {
  const strip = (line: string): string => {
    let length = 0;
    while (length < indent.length && line[length] === indent[length]) length++;
    return line.slice(length);
  };
  const [first, ...others] = source.split(LINE_BREAK);
  return [first, ...others.map(strip)].join("\n");
}

/** Puts text where the directive stands: the directive itself, or what the generator makes of it. */
export function placed({ source }: Page, { start, end, indent }: Cut, text: string, { form }: Partials): Edit {
  const eol = newlineOf(source);
  const lines = text
    .split("\n")
    .map((line, at) => (at === 0 || form === "inline" ? line : (indent + line).trimEnd() + /[ \t]*$/.exec(line)![0]));
  if (form === "inline" || form === "block") return { start, end, newText: lines.join(eol) };
  const before = source.slice(lineAt(source, start).start, start);
  const after = source.slice(end, lineAt(source, end).end);
  const isLineStart = before.trim() === "" && (form === "line" || before === "");
  const opening = isLineStart ? "" : before.trim() === "" ? indent : eol + indent;
  return {
    start: isLineStart ? start : start - (before.length - before.trimEnd().length),
    end: end + (after.length - after.trimStart().length),
    newText: opening + lines.join(eol) + (after.trim() === "" ? "" : eol + indent),
  };
}

/** Whether more stands right after the cut, which a further line break would set apart. */
export function isFollowed({ source }: Page, { end }: Cut): boolean {
  return source.slice(end, lineAt(source, end).end).trim() !== "" || Boolean(lineBelow(source, end)?.text);
}
