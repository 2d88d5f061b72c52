import type { FormatDefinition } from "../format";
import { readMarkdown } from "../markdown";

export const mdx: FormatDefinition = {
  extensions: ["mdx"],
  languages: ["mdx"],
  read: (text, builder) => readMarkdown(text, builder, { isMdx: true, ignoresIndentation: true }),
  comment: (text) => `{/* ${text} */}`,
};
