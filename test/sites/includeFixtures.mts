// Small sites whose two pages, in different folders, repeat a passage in each kind of place.
import { SENTENCES } from "./fixtures.mjs";

const [A, B, C, D, E, F, G] = SENTENCES;

interface Dialect {
  readonly extension: string;
  heading(title: string, level: number): string;
  /** `up` leads from the page's folder to the site's. */
  link(up: string): string;
  box(text: string): string;
}

const indented = (text: string, indent: string) => text.replace(/^(?=.)/gm, indent);
const markdown = (box: Dialect["box"], extension = "md"): Dialect => ({
  extension,
  heading: (title, level) => `${"#".repeat(level)} ${title}`,
  link: (up) => `[agent](${up}agent.${extension})`,
  box,
});
const quote = (text: string) => text.replace(/^/gm, "> ").replace(/ $/gm, "");
const RST: Dialect = {
  extension: "rst",
  heading: (title, level) => `${title}\n${"=-"[level - 1].repeat(title.length)}`,
  link: (up) => `:doc:\`agent <${up}agent>\``,
  box: (text) => `.. note::\n\n${indented(text, "   ")}`,
};
const asciiDoc = (link: Dialect["link"]): Dialect => ({
  extension: "adoc",
  heading: (title, level) => `${"=".repeat(level)} ${title}`,
  link,
  box: (text) => `[NOTE]\n====\n${text}\n====`,
});

function pages(folder: string, { extension, heading, link, box }: Dialect, folders = ["", "guide/"], matter = "") {
  const page = (own: string, up: string, other: string) =>
    matter +
    [
      heading(own, 1),
      `About ${own}.`,
      ...[
        A.replace("agent ", `${link(up)}\n`),
        box(`${B}\n\n${C}`),
        `* ${D}\n* ${E}`,
        `${own} first. ${F} ${other} last.`,
        `* ${own} first.\n* ${G}\n* ${other} last.`,
      ].flatMap((text, at) => [heading(`${own} ${at}`, 2), text]),
    ].join("\n\n") +
    "\n";
  return {
    [`${folder}${folders[0]}one.${extension}`]: page("Linux", folders[0] && "../", "Debian"),
    [`${folder}${folders[1]}two.${extension}`]: page("Windows", "../", "Azure"),
    [`${folder}agent.${extension}`]: `${matter}${heading("Agent", 1)}\n`,
  };
}

/** Where no link works from two depths. */
const LEVEL = ["start/", "guide/"];

/** `passages` is how many of the five the site can include. */
export const INCLUDE_FIXTURES: Record<string, { passages: number; files: Record<string, string> }> = {
  mkdocs: {
    passages: 5,
    files: {
      ...pages(
        "docs/",
        markdown((text) => `!!! note\n\n${indented(text, "    ")}`),
        LEVEL,
      ),
      "mkdocs.yml":
        "site_name: Docs\nuse_directory_urls: false\nmarkdown_extensions: [admonition, pymdownx.snippets]\n",
    },
  },
  vitepress: {
    passages: 5,
    files: {
      ...pages(
        "docs/",
        markdown((text) => `::: tip\n${text}\n:::`),
      ),
      ".vitepress/config.mjs": "export default { srcDir: 'docs' };\n",
    },
  },
  mdbook: {
    passages: 5,
    files: {
      ...pages("src/", markdown(quote), LEVEL),
      "src/SUMMARY.md": "- [Agent](agent.md)\n- [One](start/one.md)\n- [Two](guide/two.md)\n",
    },
  },
  jekyll: {
    passages: 5,
    files: { ...pages("", markdown(quote), LEVEL, "---\ntitle: Page\n---\n\n"), "_config.yml": "title: Docs\n" },
  },
  mdx: {
    passages: 3,
    files: {
      ...pages(
        "docs/",
        markdown((text) => `<aside>\n\n${text}\n\n</aside>`, "mdx"),
      ),
      "docusaurus.config.js": "",
    },
  },
  sphinx: {
    passages: 4,
    files: {
      ...pages("docs/", RST),
      "docs/conf.py": "html_theme = 'basic'\nexclude_patterns = ['_includes']\n",
      "docs/index.rst": ".. toctree::\n\n   agent\n   one\n   guide/two\n",
    },
  },
  asciidoctor: {
    passages: 5,
    files: pages(
      "",
      asciiDoc((up) => `xref:${up}agent.adoc[agent]`),
      LEVEL,
    ),
  },
  antora: {
    passages: 5,
    files: {
      ...pages(
        "modules/ROOT/pages/",
        asciiDoc(() => "xref:agent.adoc[agent]"),
      ),
      "antora.yml": "name: docs\nversion: ~\n",
    },
  },
};
