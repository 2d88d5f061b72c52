import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LineIndex, locateInSource, ProseLimitError, readProse } from "../../server/src/prose";
import { S } from "./helpers";

const FORMATS = ["markdown", "mdx", "quarto", "restructuredtext", "asciidoc", "text"] as const;
const RUNS = { seed: 6, numRuns: 1500 };
const WORDS = ["alpha", "Bravo", "charlie", "Delta"];
const MARKS = [
  ...[
    "\n",
    "\n",
    "\n\n",
    "\n\n",
    "\r\n",
    "\r",
    " ",
    " ",
    "  ",
    "    ",
    "\t",
    ". ",
    ".",
    "? ",
    ": ",
    "🎉",
    "e\u0301",
    "\u200b",
    "。",
  ],
  ...[
    "*",
    "**",
    "_",
    "`",
    "``",
    "```",
    "~~",
    "[",
    "]",
    "](",
    ")",
    "(",
    "![",
    "\\",
    "&amp;",
    "“",
    '"',
    "|",
    "|-|-|",
    "+",
  ],
  ...[
    "\n# ",
    "\n- ",
    "\n1. ",
    "\n> ",
    "\n---\n",
    "\n====\n",
    "\n!!! a\n",
    '\n=== "a"\n',
    "\n::: ",
    "\n: ",
    "[^1]",
    "[a]: ",
    "$$",
  ],
  ...[
    "<",
    ">",
    "<p>",
    "</p>",
    "<br>",
    "<b>",
    "</b>",
    "<Box>",
    "</Box>",
    "<A />",
    "<td>",
    "<code>",
    "</code>",
    "<h1>",
    "</h1>",
  ],
  ...[
    "[[",
    "]]",
    "%%",
    "$",
    "<sup>",
    "</sup>",
    "<!--",
    "-->",
    "{",
    "}",
    "{{",
    "}}",
    "{% a %}",
    "{% enda %}",
    "{/*",
    "*/}",
    "sayonce-ignore-next",
    "<Tab>",
    "</Tab>",
  ],
  ...[
    "\n.. ",
    "\n.. note:: ",
    "::",
    ":ref:`",
    "`_",
    "\n:a: ",
    "\n+--+--+\n",
    "\n== ==\n",
    "\n|===\n",
    "\n// ",
    "xref:a[",
    "<<",
    ">>",
  ],
];
const markup = fc
  .array(fc.oneof(fc.constantFrom(...WORDS), fc.constantFrom(...MARKS)), { maxLength: 60, size: "max" })
  .map((parts) => parts.join(""));
const anyText = fc.oneof({ arbitrary: markup, weight: 9 }, { arbitrary: fc.string({ unit: "binary" }), weight: 1 });

function isSubsequence(part: string, whole: string) {
  let offset = 0;
  return [...part].every((character) => (offset = whole.indexOf(character, offset) + 1) > 0);
}

describe.each(FORMATS)("%s", (format) => {
  it("never throws, and gives ranges that lie in order and hold their words", () => {
    const property = fc.property(anyText, (source) => {
      const { sentences, sections } = readProse(source, format);
      let previousEnd = 0;
      for (const { start, end, text, block, section } of sentences) {
        const bounds = [0, block.start, start, start + 1, end, block.end, source.length];
        expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
        expect(start).toBeGreaterThanOrEqual(previousEnd);
        previousEnd = end;
        expect(isSubsequence(text.match(/alpha|Bravo|charlie|Delta/g)?.join("") ?? "", source.slice(start, end))).toBe(
          true,
        );
        expect(text).toBe(text.normalize("NFC").replace(/\s+/g, " ").trim());
        expect(text.split("`").length % 2).toBe(1);
        if (section >= 0) expect(sections[section].end).toBeGreaterThanOrEqual(end);
      }
    });
    fc.assert(property, RUNS);
  });

  it("finds each word of a sentence in the source", () => {
    const property = fc.property(markup, (source) => {
      for (const sentence of readProse(source, format).sentences) {
        // An icon's name is notation, and none of the sentence's words.
        const words = [...sentence.text.matchAll(/(?<!!\[[\w-]*)(?:alpha|Bravo|charlie|Delta)/g)];
        const spans = words.map(({ 0: word, index }) => ({ start: index, end: index + word.length }));
        const found = locateInSource(source, format, sentence, spans);
        expect(found).toHaveLength(words.length);
        found.forEach(({ start, end }, index) => {
          expect(source.slice(start, end)).toContain(words[index][0]);
          expect(start >= sentence.start && end <= sentence.end).toBe(true);
        });
      }
    });
    fc.assert(property, { ...RUNS, numRuns: 500 });
  });

  it("reads the same sentences whatever the line ends", () => {
    const property = fc.property(markup, fc.constantFrom("\r\n", "\r"), (source, lineEnd) => {
      const read = (end: string) =>
        readProse(source.replace(/\r\n?|\n/g, end), format).sentences.map(({ text }) => text);
      expect(read(lineEnd)).toEqual(read("\n"));
    });
    fc.assert(property, { ...RUNS, numRuns: 300 });
  });

  it("reads a paragraph of a megabyte", () => {
    const { sentences } = readProse(`${S}\n`.repeat(20_000), format);
    expect(sentences).toHaveLength(20_000);
    expect(sentences.every(({ text }) => text === S)).toBe(true);
  });

  it("refuses a sentence past the limit", () => {
    expect(() => readProse("word ".repeat(5000), format)).toThrow(ProseLimitError);
  });
});

it.each([
  ["markdown", `${"> ".repeat(10_000)}${S}`],
  ["mdx", `${"- ".repeat(10_000)}${S}`],
  ["restructuredtext", `${"- ".repeat(10_000)}${S}`],
  ["asciidoc", Array.from({ length: 200 }, (_, depth) => "=".repeat(depth + 4)).join("\n")],
] as const)("refuses %s that nests past the limit", (format, source) => {
  expect(() => readProse(source, format)).toThrow(/nested more than 100 levels/);
});

it("refuses a run of markup that is too long for its patterns", () => {
  expect(() => readProse("=".repeat(12_000_000), "restructuredtext")).toThrow(ProseLimitError);
});

it("locates words exactly, without the markup around them", () => {
  const source = "> **Stop** the\r\n> [cafe\u0301](the.md) &amp; `the agent`.";
  const [sentence] = readProse(source, "markdown").sentences;
  const spans = [...sentence.text.matchAll(/[^\s`.]+/g)].map(({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
  }));
  const found = locateInSource(source, "markdown", sentence, spans).map(({ start, end }) => source.slice(start, end));
  expect(found).toEqual(["Stop", "the", "cafe\u0301", "&amp;", "the", "agent"]);
});

it("converts offsets and positions as LSP does", () => {
  const text = fc.array(fc.constantFrom("a", "🎉", "\n", "\r", "\r\n")).map((parts) => parts.join(""));
  const property = fc.property(text, (source) => {
    const index = new LineIndex(source);
    for (let offset = 0; offset <= source.length; offset++) {
      if (source[offset - 1] === "\r" && source[offset] === "\n") continue;
      const before = source.slice(0, offset).split(/\r\n?|\n/);
      expect(index.positionAt(offset)).toEqual({ line: before.length - 1, character: before.at(-1)!.length });
      expect(index.offsetAt(index.positionAt(offset))).toBe(offset);
    }
    expect(index.offsetAt({ line: 0, character: 999 })).toBe(source.search(/[\r\n]|$/));
  });
  fc.assert(property, { ...RUNS, numRuns: 200 });
});
