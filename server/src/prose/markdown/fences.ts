import type { Line } from "@lezer/markdown";
import { matchAt } from "../search";
import { TAB, TAB_SET, type MarkdownSource, type Markup, type MarkupKind } from "./markup";

/** `:::` containers, MkDocs' `///` blocks and MyST's directives, with the name if there is one. */
const FENCE = /(:{3,}(?!:|no-loc|image )|\/{3,}(?=\s|$)|`{3,}(?=\{|\s*$))[ \t]*(?:\{(?:(?:#\S+ +)?\.)?)?([\w-]*)/y;
const MYST_PROSE =
  /^(?:admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning|dropdown|tab-set|tab-item)$/;
/** DocFX and Quarto show one of these at a time: by version, by the reader's choice or by the output's format. */
const PIVOT = /^(?:moniker|zone|content-visible|content-hidden)$/;
const MYST_OPTIONS = /(?:\n[ \t]*:[\w-]+:(?: .*)?(?=\n|$)){1,50}/y;

/** Tracks the containers whose first and last lines are markup, and whose content is ordinary Markdown. */
export class Fences {
  private readonly open: { mark: string; name: string; isOption: boolean }[] = [];

  constructor(private readonly source: MarkdownSource) {}

  startsAt(line: Line): boolean {
    return this.match(line) !== undefined;
  }

  take(line: Line, start: number): Markup | undefined {
    const fence = this.match(line);
    if (!fence) return undefined;
    let end = start + line.text.length - line.pos;
    let kind: MarkupKind = "edge";
    let closes: string | undefined;
    const { mark, name, rest } = fence;
    if (rest === "" && (name === "" || name.endsWith("-end"))) {
      closes = this.open.at(-1)?.name;
      if (this.open.pop()?.isOption) kind = "endOption";
    } else if (rest.endsWith(":::")) {
      kind = "codeBlock";
    } else {
      const isOption = TAB.test(name) || PIVOT.test(name);
      this.open.push({ mark, name, isOption });
      kind = isOption ? "beginOption" : TAB_SET.test(name) ? "endSet" : "edge";
      end += matchAt(MYST_OPTIONS, this.source.text, end)?.[0].length ?? 0;
    }
    return { kind, start, end, content: { start, end }, box: name.replace(/^callout-.+/, "callout"), closes };
  }

  private match(line: Line): { mark: string; name: string; rest: string } | undefined {
    const match = matchAt(FENCE, line.text, line.pos);
    if (!match) return undefined;
    const [whole, mark = "", name = ""] = match;
    const isCode = mark.startsWith("`") && (name === "" ? this.open.at(-1)?.mark !== mark : !MYST_PROSE.test(name));
    return isCode ? undefined : { mark, name, rest: line.text.slice(line.pos + whole.length).trim() };
  }
}
