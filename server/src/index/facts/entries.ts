// Which option, field or the like each sentence of a page is about, as the page's layout tells.
import type { Prose, Section, Sentence } from "../../prose";
import { isNamedAfterCode } from "../marks";
import type { Entry } from "./types";

interface Term extends Entry {
  readonly indent: number;
}

const NAME = String.raw`-{0,2}[A-Za-z_$][\w.$-]*`;
/** A name, perhaps after its short flag, and then at most a type, an argument or a remark. */
const TITLE = new RegExp(String.raw`^(?:-\w(?:, | \| | / ))?(${NAME})(?:$| [(<[]|[=:]| [A-Z]+$)`);
/** Starts a block: "`timeout` (number): how long..." or "max_size - how large...". */
const LEADING = new RegExp(
  String.raw`^(?:\`-\w\`(?:,| or) )?(?:\`(${NAME})[^\`]*\`|([A-Za-z]+(?:[_.A-Z-][a-z]+)+)(?=:| [-–—(]))`,
);
/** Stands on a line that is no sentence: a defined term, a directive, a field or a component's attribute. */
const APART = new RegExp(
  String.raw`^([ \t>]*)(?:[-*+] )?(?:\.\. (?:\w+:)?(?:option|confval|envvar|attribute|data|setting):: |:(?:param|arg|keyword) |<[^<>\n]*\b(?:name|path)="|<dt\b.*?<code>|\**\`{1,2}(?!\`)|(?=--?\w))(${NAME})`,
  "gm",
);
const MAX_GAP = 1000;

/** The name of what the section describes, unless that is a function, whose values are those of its parameters. */
export function headingEntryOf(section: Section, source: string): Entry | undefined {
  const name = TITLE.exec(section.title)?.[1];
  const isCode = name !== undefined && isNamedAfterCode({ ...section, title: name }, source);
  return isCode ? { name, form: "heading", start: section.start } : undefined;
}

function indentAt(source: string, offset: number): number {
  const line = source.slice(source.lastIndexOf("\n", offset - 1) + 1, offset);
  return /^[ \t>]*/.exec(line)![0].length;
}

function termApart(source: string, from: number, to: number): Term | undefined {
  const start = Math.max(from, to - MAX_GAP);
  const first = start === 0 ? 0 : source.indexOf("\n", start - 1) + 1 || to;
  const match = [...source.slice(first, to).matchAll(APART)].at(-1);
  return match && { name: match[2]!, form: "term", start: first + match.index, indent: match[1]!.length };
}

function leadingTerm({ text, start, container }: Sentence, indent: number): Term | undefined {
  const match = LEADING.exec(text);
  // A paragraph that starts with a name may merely speak of it.
  if (!match || (container !== "item" && !/^(?::| [-–—(])/.test(text.slice(match[0].length)))) return undefined;
  return { name: match[1] ?? match[2]!, form: "term", start, indent };
}

/** For each sentence of the section, the entries that it stands in, the innermost last. */
export function entriesIn(own: readonly Sentence[], source: string, { sections, samples }: Prose): Entry[][] {
  const section = sections[own[0]!.section];
  const codeEnds = samples.flatMap((sample) => (sample.section === own[0]!.section ? sample.end : []));
  let heading = section && headingEntryOf(section, source);
  let [terms, end]: [Term[], number] = [[], section ? section.start + 1 : 0];
  return own.map((sentence, at) => {
    const { block } = sentence;
    if (block.start !== own[at - 1]?.block.start && sentence.container !== "cell") {
      while (codeEnds[0]! < block.start) end = Math.max(end, codeEnds.shift()!);
      const indent = indentAt(source, block.start);
      const term = termApart(source, end, block.start) ?? leadingTerm(sentence, indent);
      // What follows a term's own text may be about either.
      if (terms.length > 0 && !term && indent <= terms[0]!.indent) heading = undefined;
      terms = terms.filter((outer) => outer.indent < (term?.indent ?? indent)).concat(term ?? []);
    }
    end = Math.max(end, block.end);
    return [...(heading ? [heading] : []), ...terms];
  });
}
