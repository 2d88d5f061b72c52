import type { InlineText } from "../inline-text";
import type { Mark, MarkKind } from "../types";
import { PHRASING } from "./html";
import type { Markup, MarkupKind } from "./markup";

const KINDS: Readonly<Partial<Record<MarkupKind, MarkKind>>> = {
  comment: "comment",
  inlineCode: "code",
  variable: "variable",
};
const HAS_ID = /\s(?:id|name)=|^\{[^{}]*#/;
const HREF = /\shref=["']([^"']*)/d;
/** How far back an end tag looks for its start tag. */
const MOST_MARKS_ENCLOSED = 50;

/** Notes the marks that HTML, JSX and template syntax make. An element that is closed in its block is one mark. */
export class HtmlMarks {
  private readonly unclosed = new WeakMap<Mark, string>();

  constructor(private readonly text: string) {}

  add(markup: Markup, inline: InlineText): void {
    const { kind, start, end, tag, content } = markup;
    const written = this.text.slice(start, end);
    // A line break marks itself, and `{" "}` is only a space.
    if (kind === "lineBreak" || /^\{(["']) +\1\}$/.test(written)) return;
    if (kind === "close" && tag !== undefined && this.close(markup, inline)) return;
    if (written.startsWith("<xref:")) return inline.mark("reference", start, end, undefined, content);
    if (written.startsWith("[^")) return inline.mark("note", start, end);
    if (tag === "img" || written.startsWith(":::image")) return inline.addImage(written, start, end);
    const own = KINDS[kind] ?? (HAS_ID.test(written) ? "anchor" : "tag");
    inline.mark(own, start, end, own === "code" ? content : undefined, own === "variable" ? content : undefined);
    if (kind === "open") this.unclosed.set(inline.marks.at(-1)!, tag!);
  }

  private close({ tag, start, end }: Markup, { marks }: InlineText): boolean {
    const opening = marks.slice(-MOST_MARKS_ENCLOSED).findLast((mark) => this.unclosed.get(mark) === tag);
    if (!opening) return false;
    const href = tag === "a" ? HREF.exec(this.text.slice(opening.start, opening.end))?.indices![1] : undefined;
    const target = href && { start: opening.start + href[0], end: opening.start + href[1] };
    // An attribute may hold words of its own, such as a tooltip.
    const isStyle = PHRASING.has(tag!) && opening.end - opening.start === `<${tag}>`.length;
    const kind = opening.kind === "anchor" ? "anchor" : target ? "link" : isStyle ? "style" : "tag";
    marks[marks.lastIndexOf(opening)] = {
      kind,
      start: opening.start,
      end,
      words: { start: opening.end, end: start },
      target,
    };
    return true;
  }
}
