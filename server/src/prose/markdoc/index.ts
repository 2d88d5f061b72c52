import type { FormatDefinition } from "../format";
import { readMarkdown } from "../markdown";

/** Markdown's reader knows its tags, since many Markdoc pages are `.md` files. It shows comments unless a site opts out. */
export const markdoc: FormatDefinition = {
  extensions: ["mdoc", "markdoc"],
  languages: ["markdoc"],
  read: (text, builder) => readMarkdown(text, builder, { ignoresIndentation: true }),
};
