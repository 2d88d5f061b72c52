import type { Format } from "../../prose";
import { sliceOf } from "../spans";
import { asciiDoc } from "./asciidoc";
import { markdown } from "./markdown";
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

const SYNTAXES: Readonly<Record<Format, Syntax>> = {
  markdown,
  mdx: markdown,
  restructuredtext: restructuredText,
  asciidoc: asciiDoc,
  text: plainText,
};

export function syntaxOf({ format }: { readonly format: Format }): Syntax {
  return SYNTAXES[format];
}
