// The anchors here are those that each generator gave when it was run, or that its source gives.
import { describe, expect, test } from "vitest";
import { linked, S } from "../edits/fixes";

const NONE = "withheld: noAddress";
/** The link that takes the place of the sentence in `from`. */
const link = (from: string, files: Record<string, string>) =>
  linked({ [from]: S, ...files })!.replace(/^See |\.$/g, "");
const anchorOn = (site, folder) => (headings: string) =>
  /#([^")]*)/.exec(
    link(`${folder}a.md`, { [`${folder}b.md`]: `---\ntitle: B\n---\n\n${headings}\n\n${S}`, ...site }),
  )?.[1];

const MKDOCS = {
  "mkdocs.yml": "site_name: !ENV [NAME, x]\nmarkdown_extensions:\n  - attr_list\n  - toc:\n      permalink: true\n",
};
const SITES = {
  github: anchorOn({}, ""),
  mkdocs: anchorOn(MKDOCS, "docs/"),
  vitepress: anchorOn({ "docs/.vitepress/config.ts": "" }, "docs/"),
  docusaurus: anchorOn({ "docusaurus.config.ts": "" }, "docs/"),
  hugo: anchorOn({ "hugo.toml": "" }, "content/"),
  jekyll: anchorOn({ "_config.yml": "" }, ""),
  mdbook: anchorOn({ "src/SUMMARY.md": "- [A](a.md)\n- [B](b.md)" }, "src/"),
};

test.each([
  ["github", "## Install & run", "install--run"],
  ["github", "## Options\n\n## Options", "options-1"],
  ["github", "## Launch :rocket:", undefined],
  ["mkdocs", "## Install & run", "install-run"],
  ["mkdocs", "## Options\n\n## Options", "options_1"],
  ["mkdocs", "## Café menu", "cafe-menu"],
  ["mkdocs", "## Menu {: .cls #id }", "id"],
  ["mkdocs", "## Menu { #id }", "id"],
  // On the next line, Python-Markdown makes a paragraph of the list. kramdown takes it there.
  ["mkdocs", "## Menu\n{: #id }", "menu"],
  ["mkdocs", "## 中文", undefined],
  ["vitepress", "## Node.js set-up", "node-js-set-up"],
  ["vitepress", "## What's new?", "what-s-new"],
  ["vitepress", "## 1. First", "_1-first"],
  ["vitepress", "## Menu {#id}", "id"],
  ["docusaurus", "## Menu {/* #id */}", "id"],
  ["hugo", "## Café menu", "café-menu"],
  ["hugo", "## Menu { .cls #id }", "id"],
  ["jekyll", "## Menu\n{: #id }", "id"],
  ["mdbook", "## Install & run", "install--run"],
])("%s gives %j the anchor %s", (site, headings, anchor) => expect(SITES[site](headings)).toBe(anchor));

describe("MkDocs", () => {
  test.each([
    ["", "## Menu { #id }", "[Guide](b.md)"],
    ["markdown_extensions: [{toc: {separator: _}}]", "## Two words", "[Two words](b.md#two_words)"],
    ["markdown_extensions:\n  toc:\n    slugify: !!python/name:x.y", "## Café", "[Guide](b.md)"],
    ["exclude_docs: |\n  b.md", "", NONE],
    ["not: [valid", "## Menu", "[Menu](b.md#menu)"],
  ])("with %j", (settings, heading, expected) => {
    expect(link("docs/a.md", { "docs/b.md": `# Guide\n\n${heading}\n\n${S}`, "mkdocs.yml": settings })).toBe(expected);
  });

  test("has the folder that its settings name, or that they inherit", () => {
    const site = { "mkdocs.yml": "\uFEFFINHERIT: base.yml\r\n", "base.yml": "docs_dir: site\r\n" };
    expect(link("site/a.md", { "site/b.md": `## A & b\n\n${S}`, ...site })).toBe("[A & b](b.md#a-b)");
  });
});

test.each([
  ["docs/a.md", "README.md", MKDOCS],
  ["docs/a.rst", "README.rst", { "docs/conf.py": "" }],
  ["docs/a.rst", "docs/old/b.rst", { "docs/conf.py": "exclude_patterns = [\n  '_build',\n  'old',\n]" }],
  ["docs/a.rst", "docs/b.md", { "docs/conf.py": "" }],
  ["docs/a.md", "docs/_b.md", { "docusaurus.config.js": "" }],
  ["docs/a.md", "blog/b.md", { "docusaurus.config.js": "" }],
  ["versioned_docs/version-1/a.md", "versioned_docs/version-2/b.md", { "docusaurus.config.js": "" }],
  ["a.md", "b.md", { ".vitepress/config.mts": "export default { srcExclude: ['**/b.md'] }" }],
  ["content/a.md", "content/post/b.md", { "hugo.toml": "", "content/post/index.md": "" }],
  ["src/a.md", "src/b.md", { "src/SUMMARY.md": "- [A](a.md)" }],
  ["source/a.md", "source/b.md", { "_config.yml": "", "package.json": '{ "hexo": {} }' }],
  ["src/content/a.md", "src/content/b.md", { "astro.config.mjs": "" }],
  ["a.md", "_includes/b.md", { "_config.yml": "" }],
  ["a.md", "includes/b.md", { "c.md": "[!INCLUDE [b](includes/b.md)]" }],
  ["docs/part.md", "docs/b.md", { ...MKDOCS, "docs/x/c.md": '--8<-- "docs/part.md"' }],
  ["modules/x/pages/a.adoc", "modules/x/partials/b.adoc", { "antora.yml": "name: one" }],
])("%s gets no link to %s", (from, to, site) => expect(link(from, { [to]: S, ...site })).toBe(NONE));

test.each([
  ["README.md", "docs/b.md", `## A & b\n\n${S}`, MKDOCS, "[A & b](docs/b.md#a--b)"],
  ["a.md", "my guide/b.md", `# Guide\n\n${S}`, {}, "[Guide](my%20guide/b.md)"],
  [
    "docs/a.md",
    "docs/b.md",
    `# Guide\n\n${S}`,
    { "website/docusaurus.config.js": "docs: { path: '../docs' }" },
    "[Guide](./b.md)",
  ],
  [
    "content/a.md",
    "content/sec/_index.md",
    `+++\ntitle = "Jobs"\n+++\n${S}`,
    { "hugo.toml": "" },
    '[Jobs]({{< relref "/sec/_index.md" >}})',
  ],
  [
    "content/a.md",
    "content/b.md",
    `---\ntitle: B\n---\n## Jobs\n${S}`,
    { "config.toml": 'baseURL = "/"' },
    '[Jobs]({{< relref "/b.md#jobs" >}})',
  ],
  ["content/a.md", "content/b.md", `---\ndraft: true\n---\n${S}`, { "hugo.toml": "" }, NONE],
  [
    "src/b.md",
    "src/a/README.md",
    `# Jobs\n\n${S}`,
    { "src/SUMMARY.md": "- [A](a/README.md)\n- [B](./b.md)" },
    "[Jobs](a/index.md)",
  ],
  ["a.md", "b.md", `# Guide\n\n${S}`, { "_config.yml": "", "_toc.yml": "" }, "{doc}`Guide <b>`"],
  ["a.txt", "b.md", `# Guide\n\n${S}`, {}, '"Guide" in b.md'],
])("%s links to %s", (from, to, twin, site, expected) => expect(link(from, { [to]: twin, ...site })).toBe(expected));

test.each([
  ['gem "jekyll", "~> 4.3"', "{% link x/b.md %}"],
  ['gem "jekyll", "~> 3.9"', "{{ site.baseurl }}{% link x/b.md %}"],
  ['gem "github-pages"', "x/b.md"],
])("Jekyll with %s", (Gemfile, url) => {
  const page = `---\ntitle: Jobs\n---\n${S}`;
  expect(linked({ "a.md": page, "x/b.md": page, "_config.yml": "", Gemfile })).toContain(`See [Jobs](${url}).`);
});

describe("reStructuredText", () => {
  const page = (label) => `Guide\n=====\n\n${label}\n\nRestarts\n--------\n\n${S}`;

  test.each([
    [".. _Restart_Rules:", ":ref:`Restarts <Restart_Rules>`"],
    [".. _restart rules:", ":ref:`Restarts <restart rules>`"],
    [".. _`restart rules`:", ":ref:`Restarts <restart rules>`"],
    ["", ":doc:`Guide <../b>`"],
  ])("Sphinx takes the label %j", (label, expected) => {
    expect(link("x/a.rst", { "b.rst": page(label), "conf.py": "" })).toBe(expected);
  });

  test("Sphinx is known by its markup too, and its roles are not written for GitHub", () => {
    expect(link("a.rst", { "b.rst": page(""), "index.rst": ".. toctree::\n\n   a\n" })).toBe(":doc:`Guide <b>`");
    expect(link("a.rst", { "b.rst": page("") })).toBe("`Restarts <b.rst#restarts>`__");
  });

  test("MyST's pages link by role", () => {
    const files = { "b.md": `(jobs)=\n## Jobs\n\n${S}`, "conf.py": "extensions = ['myst_parser']" };
    expect(link("a.md", files)).toBe("{ref}`Jobs <jobs>`");
  });

  test("a title names its section only if it comes once", () => {
    const sections = (first) => ({ "a.rst": `${first}\n=======\n\n${S}\n\nOptions\n=======\n\n${S}` });
    expect(linked(sections("Jobs"))).toContain("See `Options`_.");
    expect(linked(sections("Options"))).toBe(NONE);
  });
});

describe("AsciiDoc", () => {
  test.each([
    ["", "== Convert to text only", "_convert_to_text_only"],
    [":idprefix:\n:idseparator: -\n", "== Convert to text only", "convert-to-text-only"],
    ["", "== Options\n\n== Options", "_options_2"],
    ["", "== Billing [[bill]]", "bill"],
    ["", "[#bill]\n== Billing", "bill"],
    ["", "== What's in Node.js?", "_whats_in_node_js"],
    [":sectids!:\n", "== Billing", undefined],
  ])("%j %j", (header, sections, id) => {
    expect(/#(.*)\[/.exec(link("a.adoc", { "b.adoc": `= Guide\n${header}\n${sections}\n\n${S}` }))?.[1]).toBe(id);
  });

  test("chapters of one book link by ID alone, with the book's attributes", () => {
    const book = "= Book\n:idprefix:\n\ninclude::a.adoc[]\n\ninclude::b.adoc[]\n";
    expect(link("a.adoc", { "b.adoc": `== Billing\n\n${S}`, "book.adoc": book })).toBe("xref:billing[Billing]");
  });

  test.each([
    ["one/modules/y/pages/z/b.adoc", {}, "xref:y:z/b.adoc[Guide]"],
    [
      "one/modules/x/pages/b.adoc",
      { "antora-playbook.yml": "asciidoc: { attributes: { idprefix: '', idseparator: '-' } }" },
      "xref:b.adoc#two-words[Two words]",
    ],
    ["two/modules/ROOT/pages/b.adoc", { "two/antora.yml": "name: two" }, "xref:two:ROOT:b.adoc[Guide]"],
    ["old/modules/x/pages/b.adoc", { "old/antora.yml": "name: one\nversion: '1.0'" }, "xref:1.0@one:x:b.adoc[Guide]"],
  ])("Antora links to %s", (to, site, expected) => {
    const files = { [to]: `= Guide\n\n== Two words\n\n${S}`, "one/antora.yml": "name: one\nversion: ~", ...site };
    expect(link("one/modules/x/pages/a.adoc", files)).toBe(expected);
  });
});

describe("a generator of the project's own", () => {
  const site = (url) => ({
    "src/learn/c.md": `[c](${url}) `.repeat(5),
    "src/learn/b.md": `# Guide\n\n## Jobs\n\n${S}`,
  });

  test.each([
    ["/learn/c", "/learn/b#jobs"],
    ["/docs/learn/c.html", "/docs/learn/b.html#jobs"],
    ["c", "learn/b#jobs"],
    ["c.md", "learn/b.md#jobs"],
  ])("links as its pages do: %s", (url, expected) => expect(link("src/a.md", site(url))).toBe(`[Jobs](${expected})`));

  test("gets no link where URLs do not follow the files", () => {
    expect(link("src/a.md", { ...site("/learn/c"), "src/d.md": "[d](/learn/moved) ".repeat(5) })).toBe(NONE);
  });
});
