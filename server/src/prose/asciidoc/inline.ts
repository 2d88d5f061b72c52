import { decodeHTMLStrict } from "entities";
import { InlineText } from "../inline-text";
import { Closers, matchAt } from "../search";
import type { MarkKind, Span } from "../types";

const NOT_AFTER_WORD = String.raw`(?<![\p{L}\d;}])`;
const MACRO_NAMES =
  "xref|link|mailto|https?|ftp|irc|image|icon|footnote|anchor|indexterm2?|pass|kbd|btn|menu|stem|latexmath|asciimath";
const START = new RegExp(
  [
    String.raw`(?<escape>\\{1,2}[*_\x60#+{<[^~|(])`,
    String.raw`(?<macro>(?:(?:${MACRO_NAMES}):|\{(?:ur[li]-[\w-]{1,60}|[\w-]{1,60}(?=\}[^\s[:]{0,300}\[[^.#]))\})[^\s[]{0,300}\[)`,
    String.raw`(?<attribute>\{[\w][\w:-]{0,60}\})`,
    String.raw`(?<entity>&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|\w{2,30});)`,
    String.raw`(?<hidden>\[\[{1,2}[\w:][^[\]\n]{0,200}\]{2,3}|\(\(\([^()]{1,200}\)\)\)|(?<=\S)\^(?=[\],]))`,
    String.raw`(?<lineBreak> \+(?=\n|$))`,
    String.raw`(?<quote>"\x60(?=\S)|(?<![\p{L}\d])'\x60(?=\S)|(?<=[^\s(])\x60["'])`,
    String.raw`(?:\[[\w.# -]{1,60}\])?(?<pair>\+\+\+|\+\+|\x60\x60|\*\*|__|##|<<|\(\(|${NOT_AFTER_WORD}[\x60*_#+](?=\S))`,
  ].join("|"),
  "gu",
);
const constrained = (mark: string): RegExp => new RegExp(String.raw`(?<=\S)[${mark}](?![\p{L}\d])`, "gu");
const CLOSING: Readonly<Record<string, string | RegExp>> = {
  "<<": ">>",
  "((": "))",
  ...Object.fromEntries([..."`*_#+"].map((mark) => [mark, constrained(mark)])),
};
const CLOSING_BRACKET = /(?<!\\)\]/g;
const NOTE_TEXT = /(?:[^[\]\\]|\\.|\[[^[\]]{0,300}\]){0,2000}(?=\])/y;
const CHARACTERS = new Map(
  Object.entries({
    ...{ empty: "", blank: "", zwsp: "", wj: "", sp: " ", nbsp: " ", apos: "'", quot: '"', deg: "°", plus: "+" },
    ...{ vbar: "|", amp: "&", lt: "<", gt: ">", startsb: "[", endsb: "]", caret: "^", asterisk: "*", tilde: "~" },
    ...{ backslash: "\\", backtick: "`", "two-colons": "::", "two-semicolons": ";;", cpp: "C++", pp: "++" },
  }),
);
/** The macros that are not links. `pass` is read as a pair of marks. */
const MACRO_KINDS = new Map(
  Object.entries<MarkKind>({
    ...{ image: "image", icon: "image", footnote: "note", anchor: "anchor", indexterm: "anchor", indexterm2: "anchor" },
    ...{ kbd: "style", btn: "style", menu: "style", stem: "code", latexmath: "code", asciimath: "code" },
  }),
);
/** Markup that nests deeper than this is left as it is written. */
const MAXIMUM_DEPTH = 8;

class InlineReader {
  private readonly closers: Closers;

  constructor(
    private readonly text: string,
    private readonly offset: number,
    private readonly inline: InlineText,
    private readonly depth: number,
  ) {
    this.closers = new Closers(text);
  }

  read(): void {
    const { text, offset, inline } = this;
    let done = 0;
    for (let from = 0, match; this.depth < MAXIMUM_DEPTH && (match = matchAt(START, text, from));) {
      const { macro, pair } = match.groups!;
      const contentStart = (from = match.index + match[0].length);
      const closer = macro ? CLOSING_BRACKET : pair && (CLOSING[pair] ?? pair);
      const contentEnd = macro?.startsWith("footnote")
        ? this.endOfNote(contentStart)
        : closer
          ? this.closers.next(closer, contentStart + (macro ? 0 : 1))
          : contentStart;
      if (contentEnd === Infinity) continue;
      inline.add(text.slice(done, match.index), offset + done);
      from = done = contentEnd + (macro ? 1 : (pair?.length ?? 0));
      const [start, end] = [offset + match.index, offset + done];
      const content = { text: text.slice(contentStart, contentEnd), start: offset + contentStart };
      if (macro) this.addMacro(macro.slice(0, -1), content, start, end);
      else if (pair) this.addPair(pair, content, start, end);
      else this.addSingle(match.groups!, start, end);
    }
    inline.add(text.slice(done), offset + done);
  }

  /** The links in a footnote have brackets of their own. */
  private endOfNote(start: number): number {
    return (
      start + (matchAt(NOTE_TEXT, this.text, start)?.[0].length ?? this.closers.next(CLOSING_BRACKET, start) - start)
    );
  }

  private addSingle(
    { escape, attribute, entity, hidden, lineBreak, quote }: Record<string, string>,
    start: number,
    end: number,
  ): void {
    const { inline } = this;
    if (escape) inline.add(escape.slice(-1), start, end);
    else if (entity) inline.add(decodeHTMLStrict(entity), start, end);
    else if (quote) inline.add(quote.replace("`", ""), start, end);
    else if (lineBreak) inline.addLineBreak(start, end);
    else if (hidden && hidden !== "^") inline.mark("anchor", start, end);
    else if (attribute) {
      const character = CHARACTERS.get(attribute.slice(1, -1));
      if (character !== undefined) return inline.add(character, start, end);
      inline.mark("variable", start, end, undefined, { start: start + 1, end: end - 1 });
      inline.addVariable(attribute.slice(1, -1), start, end);
    }
  }

  private addPair(mark: string, content: Content, start: number, end: number): void {
    const { inline } = this;
    if (mark.startsWith("`")) {
      const passed = /^(\+{1,3})[^]+\1$|^(pass:[a-z,]*\[)[^]*\]$/.exec(content.text);
      const skipped = (passed?.[1] ?? passed?.[2] ?? "").length;
      const code = passed ? content.text.slice(skipped, passed[1] ? -skipped : -1) : content.text;
      inline.mark("code", start, end, spanOf({ text: code, start: content.start + skipped }));
      // Attributes are filled in inside monospace too.
      for (const { 0: name, index } of passed ? [] : code.matchAll(/(?<!\\)\{\w[\w-]{0,60}\}/g)) {
        const at = content.start + index;
        inline.mark("variable", at, at + name.length, undefined, { start: at + 1, end: at + name.length - 1 });
      }
      inline.addCode(code, start, end, content.start + skipped);
    } else if (mark === "<<") {
      const comma = content.text.indexOf(",");
      const target = spanOf({ ...content, text: content.text.split(",")[0]! });
      inline.mark("link", start, end, spanOf(comma >= 0 ? after(content, comma + 1) : content), target);
      if (comma >= 0) this.addEnclosed(after(content, comma + 1), start, end);
      else if (content.text.includes(" ")) this.addEnclosed(content, start, end);
      else inline.addVariable(content.text, start, end);
    } else if (mark === "+++") {
      inline.mark("tag", start, end);
      inline.add(content.text.replace(/<[^<>]*>/g, ""), start, end);
    } else {
      const opener = this.text.slice(start - this.offset, content.start - this.offset);
      const [hasId, isStruck] = [/^\[[^\]]*#/.test(opener), opener.includes("line-through")];
      inline.mark(hasId || mark === "((" ? "anchor" : "style", start, end, spanOf(content));
      if (isStruck) inline.beginNotation("struck");
      this.addEnclosed(content, start, end, mark.startsWith("+") ? MAXIMUM_DEPTH : this.depth + 1);
      if (isStruck) inline.endNotation("struck");
    }
  }

  private addMacro(head: string, content: Content, start: number, end: number): void {
    const { inline } = this;
    const [name = ""] = head.split(":");
    const target = head.slice(name.length + 1);
    const kind = MACRO_KINDS.get(name);
    if (kind === "image") return inline.addImage(head, start, end);
    if (kind) inline.mark(kind, start, end, kind === "style" || kind === "code" ? spanOf(content) : undefined);
    if (/^(?:anchor|indexterm)$/.test(name)) return;
    if (name === "footnote") {
      inline.close(end);
      const note = new InlineText();
      new InlineReader(content.text, content.start, note, this.depth + 1).read();
      inline.asides.push(note);
    } else if (/^(?:stem|latexmath|asciimath)$/.test(name)) inline.addCode(content.text, start, end, content.start);
    else if (name === "menu") inline.add([target, content.text].filter(Boolean).join(" > "), start, end);
    else if (name === "pass") this.addPair("+++", content, start, end);
    else {
      // A link's text may be quoted, and followed by named attributes or a caret for a new window.
      const quoted = /^"([^"]*)"(?:,|$)/.exec(content.text)?.[1];
      const label = quoted ?? content.text.split(/(?:^|, ?)[a-z]{2,12}=/)[0]!;
      const words = { text: label.replace(/\^$/, ""), start: content.start + (quoted === undefined ? 0 : 1) };
      const address = { start: start + (/^(?:xref|link)$/.test(name) ? name.length + 1 : 0), end: start + head.length };
      if (!kind) inline.mark("link", start, end, words.text.trim() === "" ? undefined : spanOf(words), address);
      if (words.text.trim() !== "") this.addEnclosed(words, start, end);
      else if (name === "xref" || name.startsWith("{"))
        inline.addVariable(target || name.replace(/[{}]/g, ""), start, end);
      else inline.add(name === "link" || name === "mailto" ? target : head, start, end);
    }
  }

  private addEnclosed({ text, start: at }: Content, start: number, end: number, depth = this.depth + 1): void {
    this.inline.open(start);
    new InlineReader(text, at, this.inline, depth).read();
    this.inline.close(end);
  }
}

interface Content {
  readonly text: string;
  readonly start: number;
}

function spanOf({ text, start }: Content): Span {
  return { start, end: start + text.length };
}

function after({ text, start }: Content, length: number): Content {
  const rest = text.slice(length).trimStart();
  return { text: rest, start: start + text.length - rest.length };
}

/** Reads the inline markup of `text`, which stands at `offset` in the source. */
export function readInline(text: string, offset: number, inline: InlineText): InlineText {
  new InlineReader(text, offset, inline, 0).read();
  return inline;
}
