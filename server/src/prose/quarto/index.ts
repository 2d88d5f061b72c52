import type { FormatDefinition } from "../format";
import { markdown, readMarkdown } from "../markdown";
import { matched, type MarkdownSource, type Markup } from "../markdown/markup";
import { scanMaths } from "../markdown/maths";

/** What the build fills in: inline code that it runs, citations, and Quarto's and bookdown's cross-references. */
const VALUE = new RegExp(
  [
    /(?<!`)`((?:r|\{(?:r|python|julia|ojs)\}) [^`]{1,300})`/,
    /\[([^[\]@]{0,60}(?<![\w.])@\w[^[\]]{0,300})\](?![([{])/,
    /(?<![\w.@\\/])(@[A-Za-z](?:[\w:.-]{0,100}\w)?)/,
    /\\(@ref\([\w:/-]{1,100}\))/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "dy",
);
const INLINE_NOTE = /\^\[((?:[^[\]]|\[[^[\]]{0,300}\]){1,2000})\]/dy;
/** The brackets of `[words]{.class}`, and `{-}`, which leaves a heading unnumbered. */
const SPAN_START = /\[(?=[^[\]]{1,300}\]\{[.#a-z][^{}\n]{0,300}\})/y;
const SPAN_END = /\]\{[.#a-z][^{}\n]{0,300}\}/y;
const UNNUMBERED = /\{-(?: [^{}\n]{0,100})?\}/y;

function scan(source: MarkdownSource, start: number): Markup | undefined {
  const { text } = source;
  const note = matched("close", INLINE_NOTE, text, start);
  if (note) return { ...note, asides: [note.content] };
  return (
    matched("variable", VALUE, text, start) ??
    scanMaths(source, start) ??
    matched("open", SPAN_START, text, start) ??
    matched("close", SPAN_END, text, start) ??
    matched("silent", UNNUMBERED, text, start)
  );
}

/** Quarto and R Markdown, which are both Pandoc's Markdown with code that runs. */
export const quarto: FormatDefinition = {
  extensions: ["qmd", "rmd"],
  languages: ["quarto", "rmd"],
  read: (text, builder) => readMarkdown(text, builder, { scan }),
  comment: markdown.comment,
};
