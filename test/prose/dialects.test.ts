import { describe, expect, it } from "vitest";
import { formatOf, formerIdentityOf, identityOf, locateInSource, readProse } from "../../server/src/prose";
import { lines, options, outline, S, slices, T, texts } from "./helpers";

it("knows files by their extensions", () => {
  const names = ["a.qmd", "a.Rmd", "a.mdoc", "a.ipynb", "a.mdc", "b/.cursorrules"];
  expect(names.map(formatOf)).toEqual(["quarto", "quarto", "markdoc", "notebook", "markdown", "markdown"]);
});

describe("Quarto and R Markdown", () => {
  it.each([
    ["a chunk", lines("```{r note, echo=FALSE}", `# ${T}`, "```", S)],
    ["a callout with a title", lines('::: {.callout-note collapse="true"}', "## Before you start", "", S, ":::")],
    ["a shortcode", lines("{{< include _a.qmd >}}", "", S)],
    ["an equation", lines("\\begin{align}", "a &= the sum", "\\end{align}", "", S)],
    ["a span", S.replace("agent", "[agent]{.smallcaps}")],
  ])("reads only the prose of %s", (_name, source) => {
    expect([texts(source, "quarto"), outline(source, "quarto")]).toEqual([[S], []]);
  });

  it("reads what the build fills in as variables, and a note after its sentence", () => {
    const source = `See @fig-a and \\@ref(tab:b) for $x_1$ of \`r n\` rows [@doe, p. 3].^[${T}] Mail a@b.org $5 or $6.`;
    expect(texts(source, "quarto")).toEqual([
      "See `{@fig-a}` and `{@ref(tab:b)}` for `{x_1}` of `{r n}` rows `{@doe, p. 3}`.",
      "Mail a@b.org $5 or $6.",
      T,
    ]);
  });

  it.each([
    lines("::: {.panel-tabset}", "## R", "::: note", S, ":::", "## Python", S, ":::", "## Next", T),
    lines("## Set up {.tabset}", "### R", S, "### Python", S, "## Next {-}", T),
  ])("knows tabs", (source) => {
    expect(options(source, "quarto")).toEqual(["0.0", "0.1", ""]);
    expect(outline(source, "quarto").at(-1)).toBe("2 Next #next");
  });
});

it("reads Markdoc's tags, variables and annotations", () => {
  const source = lines(
    "# Set up {% #go %}",
    '{% callout type="note" %}',
    "",
    `    ${S} {% .lead %}`,
    "",
    "{% /callout %}",
    "{% $name %} Pro is free.",
  );
  expect([texts(source, "markdoc"), outline(source, "markdoc")]).toEqual([
    [S, "`{$name}` Pro is free."],
    ["1 Set up #go"],
  ]);
});

describe("Obsidian", () => {
  it.each([
    ["wikilinks", "Restart [[Agents#Linux|the agent]] after you edit its [[settings file]]."],
    ["an embed and a block's id", `![[a.png|100]]\n${S} ^a1b2`],
    ["comments", `%%\n${T}\n\n${T}\n%%\n${S.replace(" you", ` %%${T}%%you`)}`],
    ["a callout", `> [!faq]- When to do it\n> ${S}`],
    ["an alert whose text starts on its line", `> [!NOTE] ${S.replace(" you", "\n> you")}`],
    ["a table", `| |\n|-|\n| ${S.replace("agent", "[[a\\|agent]]")} |`],
  ])("reads only the prose of %s", (_name, source) => {
    expect(texts(source)).toEqual([S]);
  });

  it("takes no index or shell test for a wikilink", () => {
    expect(texts("Use x[[i]] or [[ -f a ]] here.")[0]).toMatch(/x\[+i\]+ or \[+ -f a \]/);
  });

  it.each(["Write 50%% for %%NAME%% and %%time in it."])("leaves %s as it is", (source) => {
    expect(texts(source)).toEqual([source]);
  });
});

it("takes a row of links for no prose, unless it has words of its own", () => {
  expect(texts("< [Install it](a.md) | [Contents](b.md) >")).toEqual([]);
  expect(texts("Read [this](a.md) | [that](b.md)")).toEqual(["Read this | that"]);
});

it("reads the prose in a component's attributes, at the end of its section", () => {
  const source = lines(`<Card icon="a b" description="${T}" alt="${S}" />`, "", S, "", "# Next", S);
  expect(slices(source, "mdx")).toEqual([S, T, S]);
  expect(texts(`{/* sayonce-ignore-next */}\n<Card description="${T}" />`, "mdx")).toEqual([]);
});

it("reads reStructuredText's CSV tables", () => {
  const source = lines(
    ".. csv-table:: Title",
    "   :widths: 1, 2",
    "",
    `   Name, "${S.replace(" you", "\n   you")}"`,
    `   "A ""b"", c", ${T}`,
  );
  expect(texts(source, "restructuredtext")).toEqual(["Name", S, 'A "b", c', T]);
});

describe("AsciiDoc", () => {
  it("tells an underlined title from the start of a listing", () => {
    const source = lines(
      "Guide",
      "=====",
      "",
      "[[go]]",
      "Install",
      "-------",
      S,
      "",
      "Linux",
      "~~~~~~~",
      "Run this now:",
      "----",
      T,
      "----",
    );
    expect(outline(source, "asciidoc")).toEqual(["1 Guide #_guide", "2 Install #go", "3 Linux #_linux"]);
    expect(texts(source, "asciidoc")).toEqual([S, "Run this now:"]);
  });

  it("reads conditionals of one line as alternatives", () => {
    const source = lines("ifdef::a[:name: A b]", "Do this.", `ifdef::a[${S}]`, `ifndef::a[NOTE: ${T}]`);
    expect([slices(source, "asciidoc"), options(source, "asciidoc")]).toEqual([
      ["Do this.", S, T],
      ["", "0.0", "0.1"],
    ]);
  });

  it.each([
    ["a footnote", S.replace("agent", `agent{empty}footnote:[${T.replace("days", "xref:a[days]")}]`)],
    ["a term", `${T}:: ${S}`],
    ["a CSV table", lines(",===", `${S},"${T}"`, ",===")],
    ["a table in another format", lines("[format=tsv]", "|===", `${S}\t${T}`, "|===")],
  ])("reads %s", (_name, source) => {
    expect(texts(source, "asciidoc")).toEqual([S, T]);
  });
});

describe("struck-out text and superscripts", () => {
  it.each([
    ["markdown", "It waits ~~30~~ 60 seconds.", "It waits ~~30~~ 60 seconds.", "It waits 30 60 seconds."],
    ["markdown", "<del>It is *free*. Try it. </del>", "~~It is free~~. ~~Try it~~.", "It is free. Try it."],
    ["markdown", "The 1<sup>st</sup> has 10<sup>-3</sup> rows.", "The 1st has 10⁻³ rows.", "The 1st has 10-3 rows."],
    ["asciidoc", "It is [.line-through]#not# free.", "It is ~~not~~ free.", "It is not free."],
    ["restructuredtext", "It has 2\\ :sup:`32` rows.", "It has 2³² rows.", "It has 232 rows."],
  ] as const)("count in %s: %s", (format, source, text, former) => {
    const read = texts(source, format);
    expect(read.join(" ")).toBe(text);
    expect(read.map((one) => formerIdentityOf(identityOf(one)))).toEqual(texts(former).map(identityOf));
  });

  it("leave each word at its place in the source", () => {
    const source = "It <s>waits 30</s> takes 60 seconds.";
    const [sentence] = readProse(source, "markdown").sentences;
    const spans = [...sentence.text.matchAll(/\w+/g)].map(({ 0: word, index }) => ({
      start: index,
      end: index + word.length,
    }));
    const found = locateInSource(source, "markdown", sentence, spans).map(({ start, end }) => source.slice(start, end));
    expect(found).toEqual(["It", "waits", "30", "takes", "60", "seconds"]);
  });
});
