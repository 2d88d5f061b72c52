// Whether a page says of itself, and of the whole of itself, that a program wrote it.
import type { Format } from "../prose/formats";
import type { Prose, Sentence } from "../prose/types";
import { english } from "../text";

/** A marker stands at the top, after front matter and a licence at most. */
const HEAD_LENGTH = 2000;
const FENCED = /^(```|~~~|----)[^]*?(?:^\1|(?![^]))/gm;
const FRONT_MATTER = /^\uFEFF?(---|\+\+\+)[^]*?\n\1/;
const MARKDOWN_COMMENT = /<!--[^]*?-->|\{\/\*[^]*?\*\/\}|^\[\/\/\]:.*/gm;
const COMMENTS: Readonly<Partial<Record<Format, RegExp>>> = {
  restructuredtext: /^\.\. (?!\S+::).*/gm,
  asciidoc: /^\/\/.*/gm,
};
/** A quotation, a callout or emphasis. */
const SET_OFF =
  /(?:^|\n)(?:[>*_]|(?:NOTE|WARNING|CAUTION|IMPORTANT):)[^\n]{0,40}$|(?:^|\n)(?::::|!!!|\.\. \w+::).*\s*$/;

/** Any sentence but the first may speak of what the one before it named, and the first of what its title names. */
function opensWithNotice(source: string, { sentences, sections }: Prose): boolean {
  const { notice, warning } = english.generated;
  const first = sentences.find(({ text }) => !warning.test(text));
  const noun = first && notice.exec(first.text)?.[1]?.toLowerCase();
  if (!noun) return false;
  const titles = sections.filter(({ start }) => start < first.start).map(({ title }) => title.toLowerCase());
  if (titles.length > 1 || titles[0]?.includes(noun)) return false;
  return noun !== "file" || titles.length === 0 || (isSetOff(source, sentences[0]!) && !titles[0]!.includes("."));
}

function isSetOff(source: string, { start }: Sentence): boolean {
  return /[*_]/.test(source.charAt(start)) || SET_OFF.test(source.slice(Math.max(0, start - 200), start));
}

export function saysItIsGenerated(source: string, format: Format, prose: Prose): boolean {
  const { hint, frontMatter, notice, comment, part } = english.generated;
  const head = source.slice(0, HEAD_LENGTH);
  if (!hint.test(head)) return false;
  const matter = FRONT_MATTER.exec(head)?.[0] ?? "";
  const unfenced = format === "restructuredtext" ? head : head.replace(FENCED, "");
  const comments = [...(matter.match(/^#.*/gm) ?? []), ...(unfenced.match(COMMENTS[format] ?? MARKDOWN_COMMENT) ?? [])];
  return (
    frontMatter.test(matter) ||
    comments.some((one) => notice.test(one.replace(/^\W+/, "")) || (comment.test(one) && !part.test(one))) ||
    opensWithNotice(source, prose)
  );
}
