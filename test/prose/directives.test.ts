import { describe, expect, it } from "vitest";
import { directiveComment, readProse } from "../../server/src/prose";
import { lines, S, T, texts } from "./helpers";

describe.each(["markdown", "mdx", "restructuredtext", "asciidoc"] as const)("in %s", (format) => {
  const [next, disable, enable, file] = (
    ["sayonce-ignore-next", "sayonce-disable", "sayonce-enable", "sayonce-disable-file"] as const
  ).map((directive) => directiveComment(format, directive)!);

  it.each([
    ["directly", lines(next, `${S} ${S}`, "", T)],
    ["after a blank line", lines(next, "", S, "", T)],
    ["directly after a paragraph", lines(T, next, S)],
    ["before an item", lines(next, `* ${S}`, `* ${T}`)],
    ["between items", lines(`* ${T}`, next, `* ${S}`)],
  ])("ignores the next block %s", (_name, source) => {
    expect(texts(source, format)).toEqual([T]);
  });

  it("ignores the block before sayonce-ignore-previous, and no run crosses it", () => {
    const previous = directiveComment(format, "sayonce-ignore-previous")!;
    const { sentences } = readProse([T, `${S} ${S}`, previous, previous, T].join("\n\n"), format);
    expect(sentences.map(({ text }) => text)).toEqual([T, T]);
    expect(sentences[0].run).not.toBe(sentences[1].run);
  });

  it("ignores all from disable to enable, and no run crosses it", () => {
    const { sentences } = readProse([T, disable, S, S, enable, T].join("\n\n"), format);
    expect(sentences.map(({ text }) => text)).toEqual([T, T]);
    expect(sentences[0].run).not.toBe(sentences[1].run);
  });

  it("ignores a file, wherever the directive stands", () => {
    expect(texts([S, file, T].join("\n\n"), format)).toEqual([]);
  });
});

const NEXT = "<!-- sayonce-ignore-next -->";

it.each([
  ["in an item", lines(`- ${NEXT} ${S}`, `- ${T}`)],
  ["on its own line in an item", lines(`- ${NEXT}`, `  ${S}`, `- ${T}`)],
  ["in a quote", lines(`> ${NEXT}`, `> ${S}`, "", T)],
  ["in a cell", lines("| | |", "|-|-|", `| ${NEXT} ${S} | ${T} |`)],
  ["before a table", lines(NEXT, "| A | B |", "|-|-|", `| ${S} | ${S} |`, "", T)],
  ["with a reason", lines("<!-- sayonce-ignore-next: the law asks for it -->", S, "", T)],
  ["in a link definition", lines("[//]: # (sayonce-ignore-next)", S, "", T)],
  ["in a template comment", lines("{# sayonce-ignore-next #}", S, "", T)],
])("works %s", (_name, source) => {
  expect(texts(source)).toEqual([T]);
});

it.each([
  ["in a fence", lines("```", NEXT, "```", S)],
  ["in inline code", lines(`\`${NEXT}\``, "", S)],
  ["past the next block", lines(NEXT, "```", "```", S)],
  ["under another name", lines("<!-- sayonce-disabled -->", S)],
])("does nothing %s", (_name, source) => {
  expect(texts(source)).toEqual([S]);
});

it("has no comment for plain text", () => {
  expect(directiveComment("text", "sayonce-ignore-next")).toBeUndefined();
});
