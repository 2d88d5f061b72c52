import { delimited, matched, type MarkdownSource, type Markup } from "./markup";
import { matchAt } from "../search";

/** Pandoc's rule, by which "$5 and $10" is none. */
const INLINE = /(?<![\\$])\$(?![\s$])([^$`]{1,300}?)(?<![\s\\])\$(?![\d$])|\$\$([^$]{1,2000})\$\$/dy;
const ENVIRONMENT = /(?<=^|\n)\\begin\{([a-z]{1,20}\*?)\}/y;

/** A formula in a sentence reads as a variable, which no fix writes in another format. */
export function scanMaths(source: MarkdownSource, start: number): Markup | undefined {
  const environment = matchAt(ENVIRONMENT, source.text, start);
  if (environment) return delimited(source, "codeBlock", start, environment[0], `\\end{${environment[1]}}`);
  return matched("variable", INLINE, source.text, start);
}
