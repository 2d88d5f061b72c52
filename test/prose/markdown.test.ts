import { describe, expect, it } from "vitest";
import { LineIndex, readProse } from "../../server/src/prose";
import { lines, options, outline, S, slices, T, texts } from "./helpers";

describe("places", () => {
  it("counts a wide character as two", () => {
    const source = `Done 🎉. ${S}`;
    const { start, end } = readProse(source, "markdown").sentences[1];
    const index = new LineIndex(source);
    expect([index.positionAt(start), index.positionAt(end)]).toEqual([
      { line: 0, character: 9 },
      { line: 0, character: 60 },
    ]);
  });

  it.each(["\n", "\r\n", "\r"])("reads a sentence wrapped with %j, with or without a BOM", (lineEnd) => {
    const wrapped = S.replace(" you", `${lineEnd}you`);
    for (const bom of ["", "\uFEFF"]) {
      const source = `${bom}# Title${lineEnd}${lineEnd}${wrapped}${lineEnd}`;
      expect(texts(source)).toEqual([S]);
      expect(slices(source)).toEqual([wrapped]);
      expect(new LineIndex(source).lineEnd).toBe(lineEnd);
    }
  });

  it("finds the paragraph, not the same words in a fence before it", () => {
    const source = lines("```", S, "```", "", S);
    expect(readProse(source, "markdown").sentences.map(({ start }) => start)).toEqual([source.lastIndexOf(S)]);
  });

  it("takes in the markup that a sentence opens or closes", () => {
    expect(slices("**Stop** it. Read [the guide.](a.md) _One. Two._ Go.[^1]")).toEqual([
      "**Stop** it.",
      "Read [the guide.](a.md)",
      "_One.",
      "Two._",
      "Go.[^1]",
    ]);
  });

  it("keeps each range inside its cell", () => {
    const source = lines("| A | B |", "|---|---| ", `| ${S.slice(0, -1)} | ${T} |`);
    expect(slices(source)).toEqual(["A", "B", S.slice(0, -1), T]);
    const cells = readProse(source, "markdown").sentences;
    expect(new Set(cells.map(({ run }) => run)).size).toBe(4);
    expect(cells.every(({ container }) => container === "cell")).toBe(true);
  });
});

describe("what is prose", () => {
  it.each([
    ["YAML front matter", lines("---", `description: ${T}`, "---", S)],
    ["TOML front matter", lines("+++", `description = "${T}"`, "+++", S)],
    ["rules, which are not front matter", lines("---", "", S, "", "---")],
    ["indented code", lines(S, "", `    ${T}`)],
    ["headings", lines(`# ${T}`, T, "===", S)],
    ["comments", lines("<!--", T, "", T, "-->", S)],
    ["link definitions", lines(`[a]: https://example.com "${T}"`, S)],
    ["images", `![${T}](a.png) ${S}`],
    ["maths", lines("$$", "x = y", "$$", S)],
    ["a quote", `> ${S.replace(" you", "\n> you")}`],
    ["an alert", lines("> [!NOTE]", `> ${S}`)],
    ["a task", `- [x] ${S}`],
    ["a footnote", lines("[^1]:", `    ${S}`)],
    ["a definition", `:   ${S}`],
    ["an HTML block", lines('<div class="a">', `    <p>${S}</p>`, "</div>")],
    ["raw HTML elements", lines("<pre>", T, "", T, "</pre>", "<script>", "let a;", "</script>", S)],
    ["a MkDocs admonition", lines('!!! warning "Mind this"', "", `    ${S}`, "", "    ```", `    ${T}`, "    ```")],
    ["an admonition in a list", lines("1.  ??? tip", `        ${S}`)],
    ["a MkDocs block", lines("/// note | Mind this", S, "///")],
    ["a container", lines(":::: tip Mind this", "::: details", S, ":::", "::::")],
    ["a MyST directive", lines("```{note}", ":class: a", S, "```", "```{code-block} c", T, "```")],
    ["template tags", lines('{{< chart title="Weekly load of the east cluster" >}}', `{% tip %}${S}{% endtip %}`)],
    ["a paired shortcode", lines("{{% note %}}", S, "{{% /note %}}")],
    ["highlighted code", lines("{% highlight c %}", T, "", T, "{% endhighlight %}", S)],
    ["Hugo's highlighted code", lines("{{< highlight c >}}", T, "{{< /highlight >}}", S)],
    ["a Jinja comment", lines(`{# ${T} #}`, S)],
    ["includes", lines("{{#include a.md}}", "[!INCLUDE [a b](a.md)]", '--8<-- "a.md"', "", "{* a.py hl[1] *}", S)],
    ["DocFX media", lines(':::image type="content" alt-text="A big cat":::', '[!code-c[Main](a.c "A b")]', S)],
    ["attribute lists", lines(S, "{: .note}")],
  ])("reads only the prose of %s", (_name, source) => {
    expect(texts(source)).toEqual([S]);
  });

  it.each([
    ["Use **bold**, _slanted_ and ~~struck~~ words.", "Use bold, slanted and ~~struck~~ words."],
    ["Run ``a `b` c`` and <code>x &lt; y</code> now.", "Run `a 'b' c` and `x < y` now."],
    ["Read [the guide](a.md 'T'), [this][ref] and [[RFC] that](b.md).", "Read the guide, this and [RFC] that."],
    ["Read items[0][1] and [optional] parts.", "Read items[0][1] and [optional] parts."],
    ['Read [the guide]({{< ref "a b" >}}) first.', "Read the guide first."],
    ["Fish &amp; chips \\*cost\\* &#8220;5&#8221;&nbsp;each.", 'Fish & chips *cost* "5" each.'],
    ["Open <https://example.com/a_b_c> in List<String> now.", "Open https://example.com/a_b_c in List<String> now."],
    ["Call <xref:System.String?view=a> or {py:func}`open` now.", "Call `System.String` or `open` now."],
    ["Install {{ site.name }} and {{site.other}} now.", "Install `{site.name}` and `{site.other}` now."],
    ["Install {% data product.name %} {% if a %}now{% endif %}.", "Install `{data product.name}` now."],
    ["Write `{{ name }}` to fill it in.", "Write `{{ name }}` to fill it in."],
  ])("reads %s", (source, text) => {
    expect(texts(source)).toEqual([text]);
  });

  it("keeps escaped pipes and pipes in code inside their cell", () => {
    expect(texts(lines("a | b", "--|--", "Use `x|y` here | This \\| that"))).toEqual([
      "a",
      "b",
      "Use `x|y` here",
      "This | that",
    ]);
  });

  it("keeps cells apart after a list in a cell, and ends an item that is left open", () => {
    const source = lines("| | |", "|-|-|", `| <ul><li>${S}</li></ul> | ${T} |`, "", `<ul><li>${S}</ul>`, "", T);
    const { sentences } = readProse(source, "markdown");
    expect(sentences.map(({ container }) => container)).toEqual(["cell", "cell", "item", "paragraph"]);
  });

  it("knows items and cells in HTML", () => {
    const { sentences } = readProse(`<ul><li>${S}</li></ul><table><tr><td>${T}</td></tr></table>\n\n${S}`, "markdown");
    expect(sentences.map(({ container }) => container)).toEqual(["item", "cell", "paragraph"]);
  });
});

describe("MDX", () => {
  it("reads prose indented inside a component, and no module code", () => {
    const source = lines(
      'import { Box } from "./box";',
      "",
      "<Box>",
      `    ${S}`,
      "</Box>",
      "",
      "{/* sayonce-ignore-next */}",
      S,
    );
    expect(readProse(source, "mdx").sentences.map(({ start, text }) => [start, text])).toEqual([
      [source.indexOf(S), S],
    ]);
  });

  it("passes over exports and attributes that hold blank lines and arrows", () => {
    const source = lines(
      "export const a = {",
      `  b: "${T}",`,
      "",
      "  c: 1,",
      "};",
      "",
      "<Box on={() => {",
      "",
      "  go(1 > 2);",
      "}}>",
      S,
      "</Box>",
    );
    expect(texts(source, "mdx")).toEqual([S]);
  });

  it("reads lists and fences at any indentation", () => {
    const source = lines(
      "<Box>",
      `      - ${S}`,
      `      - ${T}`,
      "      ```",
      "      Some code.",
      "      ```",
      "</Box>",
    );
    expect(texts(source, "mdx")).toEqual([S, T]);
  });

  it("reads expressions and empty components as variables", () => {
    expect(texts('Install {props.name}{" "}on <Product /> now.', "mdx")).toEqual([
      "Install `{props.name}` on `{Product}` now.",
    ]);
  });
});

describe("structure", () => {
  it("nests sections and gives them anchors", () => {
    const source = lines(T, "# Set *up*", "## Linker {#ld}", S, "## The `runner`", "# Set up", "<h2>More</h2>");
    expect(outline(source)).toEqual([
      "1 Set up #set-up",
      "2 Linker #ld",
      "2 The runner #the-runner",
      "1 Set up #set-up-1",
      "2 More #more",
    ]);
    const { sentences, sections } = readProse(source, "markdown");
    expect(sentences.map(({ section }) => section)).toEqual([-1, 1]);
    expect(sections.map(({ parent }) => parent)).toEqual([-1, 0, 0, -1, 3]);
    expect(sections[0].end).toBe(sections[3].start);
  });

  it("keeps a run across paragraphs and items, but not across code or a heading", () => {
    const runs = readProse(lines(S, "", `- ${T}`, "", "```", "```", S, "# A", T), "markdown").sentences.map(
      ({ run }) => run,
    );
    expect(runs.map((run, index) => run === runs[index - 1])).toEqual([false, true, false, false]);
  });

  it.each([
    ["MkDocs", lines('=== "A"', `    ${S}`, "", '=== "B"', "", `    ${S}`, "")],
    ["MkDocs blocks", lines("//// tab | A", S, "////", "//// tab | B", S, "////")],
    ["components", lines("<Tabs>", '<TabItem value="a">', S, "</TabItem>", `<TabItem>${S}</TabItem>`, "</Tabs>")],
    ["shortcodes", lines('{{% tab "A" %}}', S, "{{% /tab %}}", '{{% tab "B" %}}', S, "{{% /tab %}}")],
    ["DocFX tabs", lines("## [A](#tab/a)", S, "## [B](#tab/b)", S, "", "---")],
    [
      "DocFX versions",
      lines('::: moniker range="a"', S, "::: moniker-end", '::: moniker range="b"', S, "::: moniker-end"),
    ],
  ])("knows the alternatives of %s", (_name, tabs) => {
    expect(options(lines(tabs, T, "", tabs))).toEqual(["0.0", "0.1", "", "1.0", "1.1"]);
  });
});
