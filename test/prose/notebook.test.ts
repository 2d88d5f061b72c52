import fc from "fast-check";
import { expect, it } from "vitest";
import { lightened, readFragment, readProse } from "../../server/src/prose";
import { S, slices, T, texts } from "./helpers";

const markdown = (text: string) => ({ cell_type: "markdown", source: text.split(/(?<=\n)/) });
const notebook = (...cells: object[]) => JSON.stringify({ cells, nbformat: 4 }, undefined, 1);

it("reads the Markdown cells, each on its own, and numbers them", () => {
  const code = { cell_type: "code", source: T, outputs: [{ text: T, png: "QUJD".repeat(1000) }] };
  const source = notebook(markdown(`# Title\n${S}\n\n\`\`\`\nnever closed`), code, {
    source: T,
    cell_type: "markdown",
  });
  const { sentences, sections } = readProse(source, "notebook");
  expect(sentences.map(({ text, cell }) => [text, cell])).toEqual([
    [S, 1],
    [T, 3],
  ]);
  expect([slices(source, "notebook"), sections[0].title]).toEqual([[S, T], "Title"]);
  expect(lightened(source, "notebook")).not.toContain("QUJDQUJD");
  expect(readProse(lightened(source, "notebook"), "notebook").sentences).toEqual(sentences);
});

it("gives each sentence a range that holds just its own escapes", () => {
  const pieces = fc.constantFrom("alpha ", "Bravo", ". ", "\n", "\r\n", "\n\n", '"', "é", "🎉", "\t", "/");
  const property = fc.property(fc.array(pieces, { maxLength: 30 }), fc.boolean(), (parts, isAscii) => {
    const text = `Alpha ${parts.join("").replaceAll("\n\t", "\n")}`;
    const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    const source = notebook(markdown(text)).replace(isAscii ? /[^\n -~]/g : /^$/, escape);
    expect(texts(source, "notebook")).toEqual(texts(text));
    const again = slices(source, "notebook").flatMap((slice) =>
      readFragment(slice, "notebook").sentences.map((one) => one.text),
    );
    expect(again).toEqual(texts(text));
  });
  fc.assert(property, { seed: 17, numRuns: 200 });
});

it.each(["{", "[]", '{"cells": [', "version https://git-lfs.github.com/spec/v1"])("refuses %s", (source) => {
  expect(() => readProse(source, "notebook")).toThrow("not a valid notebook");
});
