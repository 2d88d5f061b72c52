import { expect, test } from "vitest";
import { readProse } from "../../server/src/prose";

const cellsOf = (source, format) =>
  readProse(source, format).tables.map((rows) => rows.map((row) => row.map((cell) => cell?.text ?? "")));

test.each([
  ["markdown", "| Key | Type | Default |\n|---|---|---|\n| `size` | | 16 |\n| `name` | text | `a` |"],
  ["markdown", "Key | Type | Default\n--- | --- | ---\n`size` | | 16\n`name` | text | `a`\n"],
  [
    "markdown",
    "<table>\n<tr><th>Key<th>Type<th>Default\n<tr><td><code>size</code></td><td></td><td>16</td></tr>\n<tr><td><code>name</code><td>text<td><code>a</code></table>",
  ],
  ["asciidoc", "|===\n|Key |Type |Default\n\n|`size`\n|\n|16\n\n|`name` |text |`a`\n|==="],
  [
    "restructuredtext",
    ".. list-table::\n   :header-rows: 1\n\n   * - Key\n     - Type\n     - Default\n   * - ``size``\n     -\n     - 16\n   * - ``name``\n     - text\n     - ``a``\n",
  ],
  [
    "restructuredtext",
    "======== ==== =======\nKey      Type Default\n======== ==== =======\n``size``      16\n``name`` text ``a``\n======== ==== =======\n",
  ],
] as const)("a table in %s keeps its rows and columns, with the cells that have no words", (format, source) => {
  const [rows] = cellsOf(source, format);
  expect(rows.map((row) => row.slice(0, 3))).toEqual([
    ["Key", "Type", "Default"],
    ["`size`", "", "16"],
    ["`name`", "text", "`a`"],
  ]);
});

test("an ignored table has no rows", () => {
  expect(cellsOf("<!-- sayonce-ignore-next -->\n| Key | Default |\n|---|---|\n| `size` | 16 |", "markdown")).toEqual(
    [],
  );
});
