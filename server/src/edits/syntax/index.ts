import type { Format } from "../../prose";
import { sliceOf } from "../spans";
import { asciiDoc } from "./asciidoc";
import { markdown } from "./markdown";
import { quarto } from "./quarto";
import { restructuredText } from "./restructuredtext";
import type { Syntax } from "./types";

const plainText: Syntax = {
  write: (text) => text,
  link: ({ target }, text) =>
    target.startsWith("#") ? `"${text}"` : `"${text}" in ${decodeURIComponent(target.replace(/#.*/, ""))}`,
  meaningOf: (mark, { file, source }) => `${file} ${sliceOf(source, mark)}`,
  move: () => undefined,
  ignoreBlock: () => [],
  ignoreFile: () => [],
};

const SYNTAXES: Readonly<Partial<Record<Format, Syntax>>> = {
  markdown,
  mdx: markdown,
  // Each is a syntax of its own, so that words go from one to another without their markup.
  markdoc: { ...markdown },
  quarto,
  restructuredtext: restructuredText,
  asciidoc: asciiDoc,
  text: plainText,
};

/** No fix edits a format that has no syntax here. */
export function isEditable(format: Format): boolean {
  return format in SYNTAXES;
}

export function syntaxOf({ format }: { readonly format: Format }): Syntax {
  return SYNTAXES[format] ?? plainText;
}
