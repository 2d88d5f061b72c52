// What the rules need to know of a page's markup, worked out while its source is at hand.
import type { Section } from "../prose/types";
import { english } from "../text";

/** Code, not words: `--flag`, `name()`, `snake_case`, `a.b`, `camelCase`, `<tag>` or one word in lower case. */
const NAME = /^[-$@.<:]|\w\(|\w[_.]\p{L}|^\p{Ll}+\p{Lu}|^\p{Lu}\p{Ll}+\p{Lu}\S*$|^[\p{Ll}\d-]+$/u;
const CODE_HEADING = /^[#= ]*`[^\n]*`[^\p{L}\n]*(?:[{\r\n]|$)/u;
const MAX_HEADING_LENGTH = 200;

/** A marker stands at the top, after front matter and a licence at most. */
const HEAD_LENGTH = 2000;
const FRONT_MATTER = /^\uFEFF?(---|\+\+\+)[^]*?\n\1/;
const COMMENT = /<!--[^]*?-->|\{\/\*[^]*?\*\/\}|^(?:\.\. (?!\S+::)|\/\/|\[\/\/\]:).*/gm;

export function isNamedAfterCode({ title, start }: Section, source: string): boolean {
  return NAME.test(title) || CODE_HEADING.test(source.slice(start, start + MAX_HEADING_LENGTH));
}

/** Nothing but a title comes before it, and that names no file. */
function opensPage(before: string): boolean {
  const lines = before
    .replace(FRONT_MATTER, "")
    .replace(COMMENT, "")
    .split(/[\r\n]/);
  const said = lines.filter((line) => /\p{L}/u.test(`${line} `.replace(english.label, "")));
  return said.length <= 1 && !/\.|`/.test(said.join(""));
}

export function saysItIsGenerated(source: string): boolean {
  const { hint, prose, frontMatter, comment } = english.generated;
  const head = source.slice(0, HEAD_LENGTH);
  if (!hint.test(head)) return false;
  const unfenced = head.replace(/^(```|~~~)[^]*?(?:^\1|(?![^]))/gm, "");
  const claim = prose.exec(unfenced);
  return (
    (claim !== null && (!claim[1] || opensPage(unfenced.slice(0, claim.index)))) ||
    frontMatter.test(unfenced) ||
    (unfenced.match(COMMENT) ?? []).some((one) => comment.test(one))
  );
}
