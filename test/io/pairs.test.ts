import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { contradictions, parsePairs, readPairsFile, slipsIn } from "../../server/src/io/pairs";
import { appendLabels, loadLabels } from "../../server/src/io/labelStore";
import { check, S, S_REWORDED, temporaryFolder, write } from "../support/docs";

const [A, B, C] = ["Stop it, then wait.", "Halt it and wait.", 'Say "yes" twice.'];
const EXPECTED = [
  [A, B, "same"],
  [A, C, "not-same"],
];
const QUOTED_C = '"Say ""yes"" twice."';

const rowsOf = ({ pairs }) => pairs.map(({ a, b, label }) => [a, b, label]);
const errorsOf = ({ problems }) =>
  problems.filter(({ severity }) => severity === "error").map(({ line, message }) => `${line}: ${message}`);

describe("the same pairs are read from", () => {
  test.each([
    [
      "labels.pairs",
      "a .pairs file with comments",
      `# ours\na\tb\tlabel\tnote\n${A}\t${B}\tsame\tx\n\n# more\n${A}\t${C}\tnot-same\n`,
    ],
    ["p.tsv", "tabs with no header", `${A}\t${B}\t1\n${A}\t${C}\t0`],
    ["p.tsv", "tabs with a spreadsheet's quoting", `text_a\ttext_b\tlabel\n${A}\t${B}\tYES\n${A}\t${QUOTED_C}\tNo\n`],
    [
      "p.csv",
      "commas, a BOM and CRLF",
      `\uFEFFsentence1,sentence2,label\r\n"${A}",${B},TRUE\r\n"${A}",${QUOTED_C},false\r\n`,
    ],
    ["p.csv", "commas with no header, the label first", `1,"${A}",${B}\n0,"${A}",${QUOTED_C}\n`],
    [
      "p.csv",
      "semicolons, titles and empty rows",
      `Our pairs;;\n;;\nText A;Text B;Score\n${A};${B};4,5\n;;\n${A};${QUOTED_C};1,0\n`,
    ],
    ["p.csv", "bars and decimal commas with no header", `${A}|${B}|0,9\n${A}|${C}|0,1\n`],
    ["p.csv", "semicolons and decimal commas with no header", `${A};${B};0,9\n${A};${C};0,1\n`],
    [
      "p.csv",
      "extra columns in any order",
      `id,is_duplicate,question2,question1\n7,1,${B},"${A}"\n8,0,${QUOTED_C},"${A}"\n`,
    ],
    ["p.csv", "a header of unknown names", `one,two,verdict\n"${A}",${B},y\n"${A}",${QUOTED_C},n\n`],
    ["p.csv", "a cell with a line break", `a,b,label\n"Stop it,\nthen wait.",${B},1\n"${A}",${QUOTED_C},0\n`],
    [
      "p.jsonl",
      "JSON Lines",
      `${JSON.stringify({ a: A, b: B, label: true })}\n\n${JSON.stringify({ label: 0, text1: A, text2: C })}\n`,
    ],
    [
      "p.json",
      "a JSON array",
      JSON.stringify(
        EXPECTED.map(([a, b, label]) => ({ a, b, label })),
        null,
        2,
      ),
    ],
  ])("%s: %s", (name, _, text) => {
    const parsed = parsePairs(text, name);
    expect(errorsOf(parsed)).toEqual([]);
    expect(rowsOf(parsed)).toEqual(EXPECTED);
  });
});

test("quotes are ordinary characters in tab-separated text, and never join two rows", () => {
  const text = `a\tb\tlabel\tnote\n"Open it.\tShut it.\tparallel\tx\nUp.\tDown.\tdifferent\t6"\n`;
  for (const name of ["x.pairs", "x.tsv"]) {
    expect(rowsOf(parsePairs(text, name))).toEqual([
      ['"Open it.', "Shut it.", "parallel"],
      ["Up.", "Down.", "different"],
    ]);
  }
});

test.each([
  [`a\tb\tlabel\n${A}\t${B}\tsmae\n`, /^2: "smae" is not a label/],
  [`a\tb\n${A}\t${B}\n`, /^2: This row has no label. With a header/],
  [`a\tb\tscore\n${A}\t${B}\t\n${A}\t${C}\t0.2\n`, /^2: This row has no label or score. Fill in the cell/],
  [`a\tb\tlabel\n\n${A}\t\tsame\n`, /^3: This row does not have two texts/],
  [`a,b,label\n${A},${B},same\n`, /^2: This row has 4 cells where 3 are expected/],
  [`a,b,score\nUp.,Down.,0,9\n`, /^2: This row has 4 cells/],
  [`a,b,label\nUp.,Down.,0\n"Left.,Right.,0\nIn.,Out.,0\n`, /^3: A quoted cell is not closed/],
  [`a\tb\tlabel\nUp.\tDown.\t0\nIn.\tOut.\t2\nOn.\tOff.\t1\n`, /^3: The scores go up to 2/],
  [`a\tb\tlabel\nUp.\tDown.\t0\nIn.\tOut.\t5\nOn.\tOff.\t1\n`, /^3: The scores go up to 5/],
  [`${A}\t${B}\t${C}\t1\n`, /^1: Cannot tell which columns/],
  [`{"a": "Up.", "b": "Down.", "label": 0}\n{"a": "In.",\n`, /^2: This is not a JSON object/],
])("what is wrong or ambiguous is named with its line: %j", (text, error) => {
  expect(errorsOf(parsePairs(text, "p.txt"))).toEqual([expect.stringMatching(error)]);
});

test("cells are read as prose, and one that cannot be is named", async () => {
  const marked = "**Stop** it, then [wait](https://example.com/wait).";
  const path = write(temporaryFolder(), "p.tsv", `${marked}\tRun \`a_b *\` now. Then stop.\t1\n`);
  const { pairs } = await readPairsFile(path);
  expect(pairs).toMatchObject([{ a: A, b: "Run `a_b *` now. Then stop.", cells: [marked, expect.any(String)] }]);
  const endless = write(temporaryFolder(), "p.tsv", `${A}\t${B}\t1\n${"word ".repeat(100_000)}\t${B}\t0\n`);
  await expect(readPairsFile(endless)).rejects.toThrow(/p.tsv:2: Cannot read the text/);
});

test("a stored label counts with the markup that it was pasted with", async () => {
  const docs = `--- a.md\n${S}\n--- b.md\n${S_REWORDED}\n`;
  expect(await check(docs)).toHaveLength(1);
  const row = `${S.replace("agent", "[**agent**](agent.md)")}\t${S_REWORDED}\tnot-same`;
  expect(await check(`${docs}--- .sayonce/labels.pairs\na\tb\tlabel\n${row}\n`)).toEqual([]);
});

test("two number signs make a row a comment, and a sentence may start with any number of them", async () => {
  const text = `a\tb\tlabel\n## ${A}\t${B}\tsame\n# of items\t${C}\tsame\n`;
  expect(parsePairs(text, "x.pairs")).toMatchObject({ pairs: [{ a: "# of items", line: 3 }], problems: [] });
  const root = temporaryFolder();
  await appendLabels(root, [{ a: "## starts a heading", b: "up", label: "same" }]);
  expect((await loadLabels(root)).labels.of("## starts a heading")?.get("up")).toBe(true);
});

test.each([
  [`# Ours\n\uFEFFlabel\tB\ta\r\nsame\t${A}\t${B}\n`, []],
  ["", []],
  [`# Ours\na\tb\tlable\n${A}\t${B}\tsame\n`, ["2: The header"]],
  ["a,b,label\n", ["1: The header"]],
  [`a\tb\tlabel\n# ${A}\t${B}\tsame\n# of items\t${B}\tsame\n`, ["2: This row"]],
])("a wrong header and a row that only looks like a comment are marked: %j", (text, expected) => {
  expect(slipsIn(text).map(({ line, message }) => `${line}: ${message.split(" ", 2).join(" ")}`)).toEqual(expected);
});

test("a stated scale settles graded scores", () => {
  const { pairs } = parsePairs("a\tb\tscore\nUp.\tDown.\t20\nIn.\tInside.\t90\n", "p.tsv", { maxScore: 100 });
  expect(pairs.map(({ label, grade }) => [label, grade])).toEqual([
    ["not-same", 0.2],
    ["same", 0.9],
  ]);
});

test("texts alone are enough where labels are not needed", () => {
  expect(rowsOf(parsePairs(`${A}\t${B}\n`, "p.tsv", { ignoreLabels: true }))).toEqual([[A, B, undefined]]);
});

test("a row is contradicted by a later one for the same pair, in either order", () => {
  const { pairs } = parsePairs(
    `a\tb\tlabel\n${A}\t${B}\tsame\n${A}\t${C}\tnot-same\n${B}\t${A}\tno\n${A}\t${C}\tparallel\n`,
    "x.pairs",
  );
  expect(contradictions(pairs)).toEqual([{ line: 2, severity: "warning", message: expect.stringContaining("line 4") }]);
});

test("no input makes the reader throw", () => {
  const unit = fc.constantFrom(
    "a",
    "b",
    "label",
    "1",
    "0,5",
    "Go on.",
    "\t",
    ",",
    ";",
    '"',
    "\n",
    "\r",
    "#",
    "{",
    "[",
    "]",
    "null",
  );
  const names = fc.constantFrom("x.pairs", "x.csv", "x.jsonl");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40 }), names, (text, name) => Array.isArray(parsePairs(text, name).pairs)),
    { seed: 1, numRuns: 2000 },
  );
});

test("every row is either a pair or a problem", () => {
  const row = fc
    .array(fc.constantFrom(A, B, C, "same", "0", "what", ""), { minLength: 1, maxLength: 5 })
    .filter((cells) => cells.some(Boolean));
  fc.assert(
    fc.property(fc.array(row), (rows) => {
      const { pairs, problems } = parsePairs(
        ["a\tb\tlabel", ...rows.map((cells) => cells.join("\t"))].join("\n"),
        "x.pairs",
      );
      expect([...pairs, ...problems].map(({ line }) => line).sort((x, y) => x - y)).toEqual(rows.map((_, i) => i + 2));
    }),
    { seed: 1, numRuns: 300 },
  );
});
