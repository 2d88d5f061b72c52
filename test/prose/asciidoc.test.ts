import { expect, it } from "vitest";
import { lines, options, outline, S, slices, T, texts } from "./helpers";

it.each([
  ["the header", lines("= Title", "A Writer", "v1.0, 2020-01-01", ":description: First part \\", T, "", S)],
  ["a listing", lines("[source,text]", ".A title", "----", T, "", T, "----", S)],
  ["a listing in an example", lines("====", "....", T, "....", S, "====")],
  ["a source paragraph", lines("[source]", T, "", S)],
  ["a literal paragraph", lines(` ${T}`, "", S)],
  ["comments", lines("////", T, "////", S.replace(" you", `\n// ${T}\nyou`))],
  ["macros and conditions", lines("include::a.adoc[]", `image::a.png[${T}]`, "ifdef::a[]", S, "endif::[]")],
  ["an admonition", `NOTE: ${S}`],
  ["an item", `** [x] ${S.replace(" you", "\nyou")}`],
  ["a callout", `<1> ${S}`],
  ["a description", lines("A term::", `  ${S}`)],
  ["a continuation", lines(`. ${S}`, "+", "----", T, "----")],
])("reads only the prose of %s", (_name, source) => {
  expect(texts(source, "asciidoc")).toEqual([S]);
});

it.each([
  ["Use *bold _slanted_*, **un**broken and [.a]#marked# words.", "Use bold slanted, unbroken and marked words."],
  ["Run `+{a} *b*+`, `'c'` and ``d``s now.", "Run `{a} *b*`, `'c'` and `d`s now."],
  ["Read xref:a.adoc[the `b` guide], https://a.b[this^] and <<c,that>>.", "Read the `b` guide, this and that."],
  [
    "Read {url-a}/b[the guide,window=_blank] and <<setup>> on {product}.",
    "Read the guide and `{setup}` on `{product}`.",
  ],
  ['Say "`hello`" to{nbsp}snake_case_names in {cpp}.', 'Say "hello" to snake_case_names in C++.'],
  ["Read {url-a}/math[the notes^] on stem:[x + y] now.", "Read the notes on `x + y` now."],
  ["Press kbd:[Enter] or menu:File[Save] for 2 * 3 or \\*this.", "Press Enter or File > Save for 2 * 3 or *this."],
])("reads %s", (source, text) => {
  expect(texts(source, "asciidoc")).toEqual([text]);
});

it("keeps each range inside its cell", () => {
  const source = lines("|===", `|Name 2+|${S}`, "", "a|", `* ${T}`, "----", "code here", "----", "l|not prose", "|===");
  expect(slices(source, "asciidoc")).toEqual(["Name", S, T]);
});

it("gives sections their anchors", () => {
  expect(outline(lines("== Set up", "", "[#ld]", "=== Linker"), "asciidoc")).toEqual([
    "2 Set up #_set_up",
    "3 Linker #ld",
  ]);
});

it("knows tabs", () => {
  const source = lines("[tabs]", "====", "A::", "+", S, "", `B:: ${S}`, "====", T);
  expect(options(source, "asciidoc")).toEqual(["0.0", "0.1", ""]);
});
