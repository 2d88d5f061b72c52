import { relative, sep } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isWithheld, planFor } from "../../server/src/edits";
import { readProse } from "../../server/src/prose";
import { open, R, ROOT, S, T, U } from "./fixes";

const MKDOCS = { "mkdocs.yml": "markdown_extensions: [pymdownx.snippets]" };
const VITEPRESS = { ".vitepress/config.ts": "export default { srcDir: 'docs' }" };
const SPHINX = { "docs/conf.py": "exclude_patterns = ['_includes']" };
const DOCUSAURUS = { "docusaurus.config.js": "" };
const SNIPPET = '--8<-- "includes/x.md"';
const nameOf = (file: string) => relative(ROOT, file).replaceAll(sep, "/");

/** Each page as the remedy leaves it, with `?` in front if the writer must tick it. The first page's copy stays. */
function mended(files: Record<string, string>, remedy = "extract", name = "x", partial = false) {
  const { offers, places, result } = open(files);
  const plan = planFor(
    remedy,
    { kind: "paraphrase", partial, occurrences: places },
    places[0],
    offers,
    name || undefined,
  );
  if (typeof plan === "string") return plan;
  const { include, changes } = plan;
  return {
    ...(include && { [nameOf(include.file)]: include.text }),
    ...(include?.setting && { setting: include.setting }),
    ...Object.fromEntries(
      changes.map(({ place, outcome, isOptional }) => [
        nameOf(place.file),
        (isOptional && !isWithheld(outcome) ? "?" : "") + result(place, outcome),
      ]),
    ),
  };
}

describe("each site gets its own include", () => {
  const page = (text: string) => `${T}\n\n${text}\n`;
  test.each([
    ["MkDocs", MKDOCS, "docs/", "md", "includes/x.md", SNIPPET],
    ["VitePress", VITEPRESS, "docs/", "md", "includes/x.md", "<!--@include: ../../includes/x.md-->"],
    ["mdBook", { "src/SUMMARY.md": "" }, "src/", "md", "src/includes/x.md", "{{#include ../includes/x.md}}"],
    ["Jekyll", { "_config.yml": "title: A" }, "", "md", "_includes/x.md", "{% include x.md %}"],
    ["DocFX", { "docfx.json": '["**/includes/**"]' }, "", "md", "includes/x.md", "[!INCLUDE [x](../includes/x.md)]"],
    ["Sphinx", SPHINX, "docs/", "rst", "docs/_includes/x.rst", ".. include:: /_includes/x.rst"],
    ["Antora", {}, "modules/ROOT/pages/", "adoc", "modules/ROOT/partials/x.adoc", "include::partial$x.adoc[]"],
  ])("%s", (_site, configuration, folder, extension, include, directive) => {
    const [a, b] = [`${folder}a.${extension}`, `${folder}guide/b.${extension}`];
    const result = mended({ [a]: page(S), [b]: page(S), ...configuration });
    expect(result).toEqual({ [include]: `${S}\n`, [a]: expect.not.stringContaining(S), [b]: page(directive) });
  });

  test("Docusaurus imports a partial below the front matter", () => {
    const files = { "docs/a.md": page(S), "docs/guide/b.mdx": `---\ntitle: B\n---\n\n${page(S)}`, ...DOCUSAURUS };
    expect(mended(files, "extract", "restart-note")).toEqual({
      "docs/_includes/restart-note.mdx": `${S}\n`,
      "docs/a.md": `import RestartNote from "./_includes/restart-note.mdx";\n\n${page("<RestartNote />")}`,
      "docs/guide/b.mdx": `---\ntitle: B\n---\n\nimport RestartNote from "../_includes/restart-note.mdx";\n\n${page("<RestartNote />")}`,
    });
  });

  test("a page with two copies imports once", () => {
    const { offers, places } = open({ "docs/a.md": `${page(S)}\n## More\n\n${S}`, ...DOCUSAURUS });
    expect(offers.extraction(places).copies.map(({ outcome }) => outcome.length)).toEqual([2, 1]);
  });

  test("GitHub and Hugo have none, and a README cannot take the site's", () => {
    expect(mended({ "a.md": S, "b.md": S })).toBe("noIncludes");
    expect(mended({ "content/a.md": S, "content/b.md": S, "hugo.toml": "" })).toBe("noIncludes");
    const result = mended({ "docs/a.md": S, "docs/b.md": S, "README.md": S, ...MKDOCS });
    expect(result["README.md"]).toBe("withheld: cannotInclude");
  });

  test.each([
    [{ "mkdocs.yml": "site_name: A" }, "md", /mkdocs.yml, add pymdownx.snippets/],
    [
      { "mkdocs.yml": "markdown_extensions: [{pymdownx.snippets: {base_path: docs}}]" },
      "md",
      /\/includes\/ to exclude_docs/,
    ],
    [{ "docs/.vitepress/config.ts": "" }, "md", /srcExclude/],
    [{ "docs/conf.py": "" }, "rst", /exclude_patterns/],
    [{ "docfx.json": "{}" }, "md", /docfx.json/],
  ])("a missing setting is named: %j", (configuration, extension, setting) => {
    const files = { [`docs/a.${extension}`]: S, [`docs/b.${extension}`]: S, ...configuration };
    expect(mended(files).setting).toMatch(setting);
  });

  test("the name comes from the words, and never replaces a file", () => {
    const files = { "docs/a.md": S, "docs/b.md": S, "includes/restart-agent-after-edit.md": "", ...MKDOCS };
    expect(mended(files, "extract", "")).toHaveProperty(["includes/restart-agent-after-edit-2.md"]);
    expect(mended(files, "extract", "restart-agent-after-edit")).toBe("nameTaken");
  });

  test.each(["**Details**", "For example:"])("the name passes over %s", (label) => {
    const page = `«${label}\n\n${S}»\n`;
    const result = mended({ "docs/a.md": page, "docs/b.md": page, ...MKDOCS }, "extract", "");
    expect(result).toHaveProperty(["includes/restart-agent-after-edit.md"]);
  });
});

describe("places", () => {
  test("indentation is the page's own, and so are its line ends", () => {
    const wrapped = S.replace("you ", "you\n");
    const note = `!!! note\n\n    «${wrapped.replace("\n", "\n    ")}\n\n    ${T}»\n`;
    expect(
      mended({ "docs/a.md": note.replaceAll("\n", "\r\n"), "docs/b.md": `\uFEFF«${S}\n\n${T}»`, ...MKDOCS }),
    ).toEqual({
      "includes/x.md": `${wrapped}\n\n${T}\n`.replaceAll("\n", "\r\n"),
      "docs/a.md": `!!! note\r\n\r\n    ${SNIPPET}\r\n`,
      "docs/b.md": `\uFEFF${SNIPPET}`,
    });
  });

  test("in a paragraph, a snippet gets a line of its own, and no line break follows it", () => {
    expect(mended({ "docs/a.md": `${T} ${S} ${U}`, "docs/b.md": S, ...MKDOCS })).toMatchObject({
      "includes/x.md": S,
      "docs/a.md": `${T}\n${SNIPPET}\n${U}`,
    });
  });

  test.each([
    ["docs/a.md", MKDOCS, `${T}\n${SNIPPET}\n${U}`],
    ["docs/a.md", VITEPRESS, `${T} <!--@include: ../includes/x.md--> ${U}`],
  ])("the sentences around it are still read as they were", (name, configuration, expected) => {
    const page = mended({ [name]: `${T} ${S} ${U}`, "docs/b.md": S, ...configuration })[name];
    expect(page).toBe(expected);
    const { sentences } = readProse(page, "markdown");
    expect(sentences.map(({ text }) => text)).toEqual([T, U]);
    expect(sentences[0].run).not.toBe(sentences[1].run);
  });

  test("items take their markers along, but not to a list with other markers", () => {
    const list = (marker: string) => `${marker} ${U}\n${marker} «${S}\n${marker} ${T}»\n`;
    expect(mended({ "docs/a.md": list("-"), "docs/b.md": list("-"), "docs/c.md": list("1."), ...MKDOCS })).toEqual({
      "includes/x.md": `- ${S}\n- ${T}\n`,
      "docs/a.md": `- ${U}\n${SNIPPET}\n`,
      "docs/b.md": `- ${U}\n${SNIPPET}\n`,
      "docs/c.md": "withheld: structure",
    });
  });

  test("an include that indents nothing is not put where several blocks are indented", () => {
    const [plain, inItem] = [`«${S}\n\n${T}»`, `1. ${U}\n\n   «${S}\n\n   ${T}»`];
    const result = mended({
      "docs/a.md": plain,
      "docs/b.md": plain,
      "docs/c.md": plain,
      "docs/d.md": inItem,
      ...VITEPRESS,
    });
    expect(result["docs/d.md"]).toBe("withheld: structure");
  });

  test("Sphinx takes whole paragraphs, and leaves a lead-in with its code", () => {
    const passage = `«${S}\n\n${T.replace(".", "::")}»\n\n    code\n`;
    expect(mended({ "docs/a.rst": passage, "docs/b.rst": passage, ...SPHINX })).toMatchObject({
      "docs/_includes/x.rst": `${S}\n`,
      "docs/a.rst": `.. include:: /_includes/x.rst\n\n${T.replace(".", "::")}\n\n    code\n`,
    });
    expect(mended({ "docs/a.rst": S, "docs/b.rst": `${S} ${T}`, ...SPHINX })).toBe("partOfBlock");
    expect(mended({ "docs/a.rst": S, "docs/b.rst": `.. versionadded:: 1.0\n   ${S}`, ...SPHINX })).toBe("structure");
  });

  test("a table's cell, Liquid's raw block and a description stay", () => {
    expect(mended({ "docs/a.md": S, "docs/b.md": `| A |\n| - |\n| ${S} |`, ...VITEPRESS })).toBe("structure");
    expect(mended({ "a.md": S, "b.md": `{% raw %}\n\n${S}\n\n{% endraw %}`, "_config.yml": "a: b" })).toBe(
      "cannotInclude",
    );
    expect(mended({ "docs/a.md": S, "docs/b.md": S, ...DOCUSAURUS })).toBe("description");
  });

  test("whatever the place, pasting the file back gives the same sentences in the same blocks", () => {
    const place = fc.record({
      lead: fc.constantFrom("", "- ", "1. ", "> ", "!!! note\n\n    ", `- ${U}\n\n  `),
      before: fc.constantFrom("", `${T} `),
      after: fc.constantFrom("", ` ${U}`, "\n\nMore.", "  \nMore."),
      words: fc.constantFrom(S, S.replace("you ", "you\n"), `**${S}**`),
    });
    const read = (page: string) => readProse(page, "markdown").sentences.map(({ text, container }) => container + text);
    let made = 0;
    const property = fc.property(fc.tuple(place, place), (places) => {
      const [a, b] = places.map(({ lead, before, words, after }) => `${lead}${before}${words}${after}\n`);
      const result = mended({ "docs/a.md": a, "docs/b.md": b, ...MKDOCS });
      if (typeof result === "string") return;
      made++;
      const paste = (page: string) =>
        page
          .replace(/^\?/, "")
          .replace(/^( *)--8<-- .*$/m, (_all, indent) => result["includes/x.md"].replace(/^/gm, indent));
      expect([read(paste(result["docs/a.md"])), read(paste(result["docs/b.md"]))]).toEqual([read(a), read(b)]);
    });
    fc.assert(property, { seed: 18, numRuns: 100 });
    expect(made).toBeGreaterThan(10);
  });
});

describe("links and wording", () => {
  const linked = (url: string) => S.replace("agent", `[agent](${url})`);

  test("a link is written so that it works from every page", () => {
    const files = { "docs/a.md": linked("ref/c.md"), "docs/guide/b.md": linked("../ref/c.md") };
    expect(mended({ ...files, ...VITEPRESS })).toMatchObject({
      "includes/x.md": `${linked("/ref/c.md")}\n`,
      "docs/guide/b.md": "<!--@include: ../../includes/x.md-->",
    });
    expect(mended({ ...files, "docfx.json": "{}" })["includes/x.md"]).toBe(`${linked("../docs/ref/c.md")}\n`);
    // MkDocs has no link that works from two depths.
    expect(mended({ ...files, ...MKDOCS })).toBe("link");
    const level = { "docs/ref/a.md": linked("c.md"), "docs/guide/b.md": linked("../ref/c.md"), ...MKDOCS };
    expect(mended(level)["includes/x.md"]).toBe(`${linked("../ref/c.md")}\n`);
  });

  test("Sphinx and Antora name the page from the top", () => {
    const doc = (name: string) => S.replace("agent", `:doc:\`agent <${name}>\``);
    const sphinx = mended({ "docs/a.rst": doc("c"), "docs/guide/b.rst": doc("../c"), ...SPHINX });
    expect(sphinx["docs/_includes/x.rst"]).toBe(`${doc("/c")}\n`);
    const xref = (name: string) => S.replace("agent", `xref:${name}.adoc[agent]`);
    expect(mended({ "modules/m/pages/a.adoc": xref("c"), "modules/n/pages/b.adoc": xref("m:c") })).toMatchObject({
      "modules/m/partials/x.adoc": `${xref("m:c")}\n`,
      "modules/n/pages/b.adoc": "include::m:partial$x.adoc[]",
    });
  });

  test("a copy that would read otherwise must be ticked, and one that would lose something is left", () => {
    const files = {
      "docs/a.md": S,
      "docs/b.md": R,
      "docs/c.md": `**${S}**`,
      "docs/d.md": linked("a.md"),
      "docs/e.md": `${S}[^1]`,
      "docs/f.md": S.replace("agent", "agent with `svc restart`"),
    };
    expect(mended({ ...files, ...MKDOCS })).toEqual({
      "includes/x.md": `${S}\n`,
      "docs/a.md": SNIPPET,
      "docs/b.md": `?${SNIPPET}`,
      "docs/c.md": `?${SNIPPET}`,
      "docs/d.md": "withheld: link",
      "docs/e.md": "withheld: note",
      "docs/f.md": "withheld: code",
    });
  });

  test("a partial that is compiled alone cannot use its page's component", () => {
    const page = `${T}\n\n${S.replace("agent", "<Term>agent</Term>")}`;
    expect(mended({ "docs/a.mdx": page, "docs/b.mdx": page, ...DOCUSAURUS })).toBe("needsPage");
  });
});

test("all the other copies link to the one that stays, or take its words", () => {
  const files = { "a.md": `## Restarts\n\n${S}`, "b.md": R, "c.md": S, "d.md": `${R}[^1]` };
  const link = "See [Restarts](a.md#restarts).";
  expect(mended(files, "link")).toEqual({ "b.md": link, "c.md": link, "d.md": "withheld: note" });
  expect(mended(files, "align")).toEqual({ "b.md": S, "d.md": `${S}[^1]` });
});

describe("a passage in which one copy says more", () => {
  const MORE = T.replace("are kept", "are encrypted, kept");
  const passage = (middle, gap = " ") => `«${[S, middle, U].join(gap)}»`;
  const files = { "docs/a.md": passage(T), "docs/b.md": passage(MORE), "docs/c.md": passage(T), ...MKDOCS };

  test.each([
    ["extract", SNIPPET],
    ["link", "See [a](a.md)."],
    ["align", undefined],
  ])("%s leaves that copy, and deals with the verbatim one", (remedy, expected) => {
    const result = mended(files, remedy, "x", true);
    expect([result["docs/b.md"], result["docs/c.md"]]).toEqual(["withheld: saysMore", expected]);
  });

  test("an include takes only the paragraphs that are verbatim", () => {
    const pair = (gap) => ({ "docs/a.md": passage(T, gap), "docs/b.md": passage(MORE, gap), ...MKDOCS });
    expect(mended(pair(" "), "extract", "x", true)).toBe("saysMore");
    expect(mended(pair("\n\n"), "extract", "x", true)).toMatchObject({
      "includes/x.md": `${U}\n`,
      "docs/b.md": [S, MORE, SNIPPET].join("\n\n"),
    });
  });
});

test("an include stands for both halves of a split sentence, once that copy is ticked", () => {
  const [one, two] = ["Stop the agent and then wait a day.", "Stop the agent. Then wait a day."];
  for (const [kept, other] of [
    [one, two],
    [two, one],
  ]) {
    expect(mended({ "docs/a.md": `«${kept}»`, "docs/b.md": `«${other}»`, ...MKDOCS })).toEqual({
      "includes/x.md": `${kept}\n`,
      "docs/a.md": SNIPPET,
      "docs/b.md": `?${SNIPPET}`,
    });
  }
});
