// What the rules need to know of a page's markup, worked out while its source is at hand.
import type { Section } from "../prose/types";

/** Code, not words: `--flag`, `name()`, `snake_case`, `a.b`, `camelCase`, `<tag>` or one word in lower case. */
const NAME = /^[-$@.<:]|\w\(|\w[_.]\p{L}|^\p{Ll}+\p{Lu}|^\p{Lu}\p{Ll}+\p{Lu}\S*$|^[\p{Ll}\d-]+$/u;
const CODE_HEADING = /^[#= ]*`[^\n]*`[^\p{L}\n]*(?:[{\r\n]|$)/u;
const MAX_HEADING_LENGTH = 200;

export function isNamedAfterCode({ title, start }: Section, source: string): boolean {
  return NAME.test(title) || CODE_HEADING.test(source.slice(start, start + MAX_HEADING_LENGTH));
}
