import fc from "fast-check";
import { expect, test } from "vitest";
import { Mark, MAX_PIECES, Tokenizer } from "../../server/src/model/tokenizer";

const VOCABULARY = ["[UNK]", "re", "##start", "restart", "##s", "the", "cafe", "_", "exit", ".", "20", "1", "api"];
const tokenizer = new Tokenizer(VOCABULARY);
const pieces = (text) => tokenizer.tokenize(text).ids.map((id) => VOCABULARY[id]);

test("a word splits into its longest pieces, without case or accents", () => {
  expect(pieces("Restarts the Café.")).toEqual(["restart", "##s", "the", "cafe", "."]);
  expect(pieces("the zebra")).toEqual(["the", "[UNK]"]);
});

test("inline code and a version number are one word each, and marks keep what lower-casing lost", () => {
  const { words, marks, wordOf } = tokenizer.tokenize("The `_Exit` API 20.1");
  expect(words.map(({ spelling }) => spelling)).toEqual(["The", "_Exit", "API", "20.1"]);
  expect(wordOf).toEqual([0, 1, 1, 2, 3, 3, 3]);
  expect(marks.slice(0, 5)).toEqual([
    0,
    Mark.code | Mark.innerCapital,
    Mark.code | Mark.innerCapital | Mark.continuation,
    Mark.capital | Mark.innerCapital,
    Mark.number,
  ]);
});

test("a very long sentence is cut, and says so", () => {
  expect(tokenizer.tokenize("the ".repeat(MAX_PIECES)).truncated).toBe(false);
  const long = tokenizer.tokenize("the ".repeat(MAX_PIECES + 1));
  expect([long.truncated, long.ids.length, long.words.length]).toEqual([true, MAX_PIECES, MAX_PIECES]);
});

test("any text gives at least one piece, and words in order that each have a piece", () => {
  const text = fc.string({
    unit: fc.oneof(fc.string({ unit: "binary", maxLength: 2 }), fc.constantFrom("`", " ", "the", ".")),
  });
  fc.assert(
    fc.property(text, (input) => {
      const { ids, words, wordOf } = tokenizer.tokenize(input);
      expect(ids.length).toBeGreaterThan(0);
      words.forEach(({ start, end }, i) => {
        expect(start).toBeGreaterThanOrEqual(words[i - 1]?.end ?? 0);
        expect(input.slice(start, end)).toMatch(/^\S(?:[^]*\S)?$/u);
        expect(wordOf).toContain(i);
      });
    }),
    { seed: 1, numRuns: 300 },
  );
});
