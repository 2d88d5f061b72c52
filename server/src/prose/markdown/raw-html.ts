import type { Setting } from "../types";
import { EMPTY_LINE } from "./blocks";
import { BLOCK } from "./html";
import type { MarkdownSource, Markup } from "./markup";

/** Elements that need no end tag. */
const OFTEN_UNCLOSED = /^(?:p|hr|col|link|meta|source|dd|dt|tr|tbody|thead|tfoot)$/;

/** Tracks where a generator passes the text through as HTML. This reader finds the prose there all the same. */
export class RawHtml {
  /** CommonMark's HTML block lasts to a blank line. */
  private blockEnd = -1;
  /** For Python-Markdown and kramdown it lasts to the end tag, unless the element has a `markdown` attribute. */
  private readonly open: { tag: string; isRaw: boolean }[] = [];

  constructor(private readonly source: MarkdownSource) {}

  pass({ kind, tag, start, end }: Markup, isBlock: boolean): void {
    const { text, closers, isMdx } = this.source;
    if (isMdx || text[start] !== "<" || (tag === undefined && kind !== "comment")) return;
    const isClosed = kind === "comment" || kind === "codeBlock";
    if (isBlock) this.blockEnd = Math.max(this.blockEnd, closers.next(isClosed ? "\n" : EMPTY_LINE, end));
    if (!tag || !BLOCK.has(tag) || OFTEN_UNCLOSED.test(tag) || text[end - 2] === "/") return;
    if (text[start + 1] !== "/") this.open.push({ tag, isRaw: !/\smarkdown\b/.test(text.slice(start, end)) });
    else if (this.open.at(-1)?.tag === tag) this.open.pop();
  }

  at(offset: number): Setting["html"] {
    if (offset < this.blockEnd) return "block";
    return this.open[0]?.isRaw || this.open.at(-1)?.isRaw ? "element" : undefined;
  }
}
