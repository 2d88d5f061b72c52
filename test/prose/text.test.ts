import { expect, it } from "vitest";
import { formatOf } from "../../server/src/prose";
import { lines, S, T, texts } from "./helpers";

it("reads paragraphs, items and quotations, but no headings, commands or figures", () => {
  const source = lines(
    "Title",
    "=====",
    S,
    "",
    "* First item",
    "2) Run `a_b`",
    "   twice",
    "",
    "$ make all",
    "",
    "12:00 a=1 b=2",
    "",
    `> ${T}`,
  );
  expect(texts(source, "text")).toEqual([S, "First item", "Run `a_b` twice", T]);
});

it("reads a Sphinx source as reStructuredText", () => {
  expect(texts(lines(".. code-block:: text", "", `   ${T}`, "", S), "text")).toEqual([S]);
});

it("knows a format by its extension, in any case", () => {
  const files = ["a.MD", "a b.mdx", "é.Rst", "a.adoc", "a.TXT", "a.md/b", "a.constructor"];
  expect(files.map(formatOf)).toEqual([
    "markdown",
    "mdx",
    "restructuredtext",
    "asciidoc",
    "text",
    undefined,
    undefined,
  ]);
});
