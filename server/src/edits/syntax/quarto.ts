import { sliceOf } from "../spans";
import { markdown } from "./markdown";
import { writeText, type Syntax } from "./types";

export const quarto: Syntax = {
  ...markdown,

  // Pandoc makes citations, maths, superscripts and subscripts of these.
  write: (text) =>
    writeText(
      text,
      (words) => markdown.write(words).replace(/[$^~]|(?<!\w)@/g, "\\$&"),
      (code) => `\`${code}\``,
    ),

  /** Code that runs needs its page's objects, and on a website a cross-reference reaches only its own page. */
  meaningOf(mark, page, sites) {
    const isPagesOwn = mark.kind === "variable" && /^[`@[\\]/.test(sliceOf(page.source, mark));
    return isPagesOwn ? `${page.file} ${sliceOf(page.source, mark)}` : markdown.meaningOf(mark, page, sites);
  },
};
