import { expect, it } from "vitest";
import { lines, options, outline, S, slices, T, texts } from "./helpers";

const RST = "restructuredtext";

it.each([
  ["titles", lines("=====", "Title", "=====", "", "Part", "----", S)],
  ["a literal block", lines(`${S} ::`, "", `    ${T}`)],
  ["a literal block in an item", lines(`- ${S} ::`, "", `      ${T}`)],
  ["a doctest", lines(">>> print(a)", T, "", S)],
  ["a code block", lines(".. code-block:: text", "   :caption: A b", "", `   ${T}`, "", S)],
  ["a table of contents", lines(".. toctree::", "", "   first page", "", S)],
  ["a comment", lines(`.. ${T}`, `   ${T}`, "", S)],
  ["targets and substitutions", lines(".. _a: https://example.com", `.. |b| replace:: ${T}`, "", S)],
  ["an admonition", `.. note:: ${S.replace(" you", "\n   you")}`],
  ["a version note", `.. versionchanged:: 2.0 ${S}`],
  ["an object's description", lines(".. py:function:: open(the, file)", "   :async:", "", `   ${S}`)],
  ["a figure's caption", lines(".. figure:: a.png", `   :alt: ${T}`, "", `   ${S}`)],
  ["a field", `:param name: ${S.replace(" you", "\n    you")}`],
  ["an option", `-a, --all  ${S}`],
  ["a footnote", `.. [#a] ${S}`],
  ["a numbered item", `#. ${S.replace(" you", "\n   you")}`],
  ["a line block", `| ${S}`],
  ["a quote after an empty comment", lines("..", "", `   ${S}`)],
  ["a list table", lines(".. list-table:: A title", "   :widths: 1", "", `   * - ${S}`)],
])("reads only the prose of %s", (_name, source) => {
  expect(texts(source, RST)).toEqual([S]);
});

it.each([
  ["Use **bold**, *slanted* and ``a *b* c`` words.", "Use bold, slanted and `a *b* c` words."],
  ["Call :py:meth:`~a.B.close`, :class:`.B` or `open` now.", "Call `close`, `B` or `open` now."],
  ["Read :ref:`the guide <a>`, `this <https://a.b>`_ and that_ [1]_.", "Read the guide, this and that."],
  ["Read :ref:`setup` and :pep:`8` on |product| now.", "Read `{setup}` and PEP 8 on `{product}` now."],
  ['Take 2 * 3, "*" and snake_case or ``dict``\\ s \\*here.', 'Take 2 * 3, "*" and snake_case or `dict`s *here.'],
  ["Run it like this::", "Run it like this:"],
  ["A. Writer wrote this\nover two lines.", "A. Writer wrote this over two lines."],
])("reads %s", (source, text) => {
  expect(texts(source, RST)).toEqual([text]);
});

it("reads the cells of grid tables and simple tables", () => {
  const grid = lines(
    "+-----+----------+",
    "| One | Stop the |",
    "|     | agent.   |",
    "+=====+==========+",
    "| Two | Go on.   |",
    "+-----+----------+",
  );
  const simple = lines("===  ========", "One  Stop the", "     agent.", "Two  Go on.", "===  ========");
  for (const table of [grid, simple]) {
    expect(texts(lines(table, "", S), RST)).toEqual(["One", "Stop the agent.", "Two", "Go on.", S]);
  }
});

it("takes in the markup at a sentence's edges", () => {
  expect(slices(":func:`open` opens it. Read **this.**", RST)).toEqual([":func:`open` opens it.", "Read **this.**"]);
});

it("gives levels to titles by their style, and anchors by their label", () => {
  const source = lines("Set up", "======", "", ".. _the_linker:", "", "Linker", "------", "", "Café", "====");
  expect(outline(source, RST)).toEqual(["1 Set up #set-up", "2 Linker #the-linker", "1 Café #cafe"]);
});

it("knows tabs", () => {
  const source = lines(
    ".. tabs::",
    "",
    "   .. tab:: A",
    "",
    `      ${S}`,
    "",
    "   .. tab:: B",
    "",
    `      ${S}`,
    "",
    T,
  );
  expect(options(source, RST)).toEqual(["0.0", "0.1", ""]);
});
