// The workspaces hold only their docs. These put back the file that tells each one's generator.
import { antora, markdownIt, mdBook, mdx, python, vitePress, type RendererMaker } from "./renderers";

export interface BenchSite {
  /** The published folder. */
  readonly folder: string;
  readonly files?: Readonly<Record<string, string>>;
  readonly renderer: RendererMaker;
  /** The URL of the page at a path below the folder. */
  readonly urlOf: (path: string) => string;
}

const asHtml = (path: string): string => path.replace(/README\.md$/, "index.md").replace(/(?:\.html)?\.\w+$/, ".html");
const asFolder = (path: string): string => path.replace(/(?<=^|\/)index\.md$/, "").replace(/\.md$/, "/");

const MKDOCS = `site_name: Docs
markdown_extensions:
  [abbr, attr_list, md_in_html, tables, pymdownx.superfences, pymdownx.blocks.details, pymdownx.blocks.tab,
   {pymdownx.blocks.admonition: {types: [note, tip, info, check, warning, danger]}}]
`;

export const SITES: Readonly<Record<string, BenchSite>> = {
  react: { folder: "src/content", renderer: mdx, urlOf: asHtml },
  fastapi: {
    folder: "docs/en/docs",
    files: { "docs/en/mkdocs.yml": MKDOCS },
    renderer: python("mkdocs"),
    urlOf: asFolder,
  },
  sqlalchemy: { folder: "doc/build", files: { "doc/build/conf.py": "" }, renderer: python("sphinx"), urlOf: asHtml },
  "govuk-developer-docs": { folder: "source", renderer: markdownIt, urlOf: asHtml },
  cargo: { folder: "doc/book/src", files: { "doc/book/book.toml": "" }, renderer: mdBook, urlOf: asHtml },
  vue: {
    folder: "src",
    files: { ".vitepress/config.ts": "export default { srcDir: 'src' }" },
    renderer: vitePress,
    urlOf: asHtml,
  },
  eslint: { folder: "docs/src", renderer: markdownIt, urlOf: asHtml },
  pytest: { folder: "doc/en", files: { "doc/en/conf.py": "" }, renderer: python("sphinx"), urlOf: asHtml },
  asciidoctor: {
    folder: "docs",
    files: { "docs/antora.yml": "name: docs\nversion: ~\n" },
    renderer: antora,
    urlOf: (path) => asHtml(path.replace(/^modules\/(?:ROOT\/)?/, "").replace("pages/", "")),
  },
};
