import type { ProseBuilder } from "../builder";
import type { FormatDefinition } from "../format";
import { InlineText } from "../inline-text";
import { indexFrom, isBlank, joinLines, linesOf, restOf, spanOfLines, type Line } from "../lines";
import { readRestructuredText } from "../restructuredtext";

/** Sphinx projects often keep reStructuredText in `.txt` files. */
const SPHINX_MARKUP = /^\.\. (?:[\w:-]{1,40}::|_[\w .-]{1,100}:$)/m;
const RULE = /^([=\-~*_#])\1{2,}$/;
const ITEM = /^(?:[-*+•]|\(?\d{1,3}[.)]|\(?[a-z]\))\s+/;
const COMMAND = /^(?:\$|>>>) /;
const QUOTE_MARKS = /^>{1,20}(?: >{1,20}){0,20}(?: |$)(?<!^>>> )/;

/** Logs, tables and code have fewer letters than sentences do. */
function isWordy(text: string): boolean {
  const words = text.slice(0, 2000).replace(/`[^`]*`|https?:\S+|\s/g, "");
  return words.replace(/[^\p{L}\p{M}]/gu, "").length >= words.length * 0.65;
}

function addText(inline: InlineText, text: string, start: number): InlineText {
  let offset = 0;
  for (const { 0: code, index } of text.matchAll(/`[^`']{1,200}`/g)) {
    inline.add(text.slice(offset, index), start + offset);
    offset = index + code.length;
    inline.mark("code", start + index, start + offset, { start: start + index + 1, end: start + offset - 1 });
    inline.addCode(code.slice(1, -1), start + index, start + offset, start + index + 1);
  }
  inline.add(text.slice(offset), start + offset);
  return inline;
}

function readBlock(lines: readonly Line[], builder: ProseBuilder): void {
  const [first, ...others] = lines as [Line, ...Line[]];
  const marker = ITEM.exec(first.text)?.[0] ?? "";
  const content = restOf(first, marker.length);
  const text = joinLines([content, ...others]);
  if (COMMAND.test(text)) return builder.sample(spanOfLines(lines));
  if (!isWordy(text)) return builder.skipBlock();
  builder.container = marker ? "item" : "paragraph";
  addText(builder.inline, text, content.start);
  builder.endBlock();
}

/** Reads plain text: paragraphs, lists, quotations and underlined headings. */
function readText(text: string, builder: ProseBuilder): void {
  if (SPHINX_MARKUP.test(text)) return readRestructuredText(text, builder);
  const lines = linesOf(text).map((line) => restOf(line, QUOTE_MARKS.exec(line.text)?.[0].length ?? 0));
  const startsBlock = (line: Line): boolean =>
    isBlank(line) || [RULE, ITEM, COMMAND].some((mark) => mark.test(line.text));
  for (let index = 0, end; index < lines.length; index = end) {
    const line = lines[index]!;
    end = index + 1;
    if (isBlank(line) || RULE.test(line.text)) continue;
    const underline = lines[end]?.text ?? "";
    if (RULE.test(underline) && !line.text.endsWith(".")) {
      const title = addText(new InlineText(), line.text, line.start);
      const source = { start: line.start, end: line.start + line.text.length };
      builder.heading({ start: line.start, source, level: underline.startsWith("=") ? 1 : 2, title, anchor: () => "" });
    } else {
      end = indexFrom(lines, end, startsBlock);
      readBlock(lines.slice(index, end), builder);
    }
  }
}

export const text: FormatDefinition = { extensions: ["txt"], languages: ["plaintext", "text"], read: readText };
