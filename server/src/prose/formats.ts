import { asciidoc } from "./asciidoc";
import type { FormatDefinition } from "./format";
import { markdoc } from "./markdoc";
import { markdown } from "./markdown";
import { mdx } from "./mdx";
import { notebook } from "./notebook";
import { quarto } from "./quarto";
import { restructuredtext } from "./restructuredtext";
import { text } from "./text";
import type { Directive } from "./types";

const DEFINITIONS = { markdown, mdx, markdoc, quarto, notebook, restructuredtext, asciidoc, text };

export type Format = keyof typeof DEFINITIONS;
export const FORMATS: Readonly<Record<Format, FormatDefinition>> = DEFINITIONS;
export const FORMAT_NAMES = Object.keys(FORMATS) as Format[];

function formatsBy(key: "extensions" | "languages"): ReadonlyMap<string, Format> {
  return new Map(FORMAT_NAMES.flatMap((format) => FORMATS[format][key].map((name) => [name, format] as const)));
}

const [BY_EXTENSION, BY_LANGUAGE] = [formatsBy("extensions"), formatsBy("languages")];

/** The format that a file's extension names, in any letter case. */
export function formatOf(path: string): Format | undefined {
  return BY_EXTENSION.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "");
}

export function formatOfLanguage(id: string): Format | undefined {
  return BY_LANGUAGE.get(id);
}

/** A directive in the format's own comment syntax, if it has one. */
export function directiveComment(format: Format, directive: Directive): string | undefined {
  return FORMATS[format].comment?.(directive);
}

/** A source of the same length and the same prose that costs less to keep. */
export function lightened(source: string, format: Format): string {
  return FORMATS[format].wrapper?.lighten(source) ?? source;
}
