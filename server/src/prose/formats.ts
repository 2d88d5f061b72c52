import { readAsciiDoc } from "./asciidoc";
import type { ProseBuilder } from "./builder";
import { readMarkdown } from "./markdown";
import { readRestructuredText } from "./restructuredtext";
import { readText } from "./text";
import type { Directive, Format } from "./types";

interface FormatDefinition {
  readonly extensions: readonly string[];
  readonly read: (text: string, builder: ProseBuilder) => void;
  readonly comment?: (text: string) => string;
}

export const FORMATS: Readonly<Record<Format, FormatDefinition>> = {
  markdown: {
    extensions: ["md", "markdown", "mdown", "mkd"],
    read: (text, builder) => readMarkdown(text, builder, false),
    comment: (text) => `<!-- ${text} -->`,
  },
  mdx: {
    extensions: ["mdx"],
    read: (text, builder) => readMarkdown(text, builder, true),
    comment: (text) => `{/* ${text} */}`,
  },
  restructuredtext: { extensions: ["rst", "rest"], read: readRestructuredText, comment: (text) => `.. ${text}` },
  asciidoc: { extensions: ["adoc", "asciidoc"], read: readAsciiDoc, comment: (text) => `// ${text}` },
  text: { extensions: ["txt"], read: readText },
};

export const FORMAT_NAMES = Object.keys(FORMATS) as Format[];

const BY_EXTENSION = new Map(
  Object.entries(FORMATS).flatMap(([format, { extensions }]) => extensions.map((name) => [name, format as Format])),
);

/** The format that a file's extension names, in any letter case. */
export function formatOf(path: string): Format | undefined {
  return BY_EXTENSION.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "");
}

/** A directive in the format's own comment syntax. Plain text has none. */
export function directiveComment(format: Format, directive: Directive): string | undefined {
  return FORMATS[format].comment?.(directive);
}
