import type { Format, Structure, Title } from "../prose";

export interface Source {
  /** An absolute path, or the name of a buffer that has no file. */
  readonly file: string;
  readonly format: Format;
  readonly source: string;
}

/** What is known of a page without its source. */
export interface Listed extends Omit<Source, "source"> {
  /** The paths of the files that it includes, as they are written. */
  readonly includes: readonly string[];
}

/** To get a source may be to unpack it, so ask for few. */
export interface Docs {
  get(file: string): Source | undefined;
  list(): Iterable<Listed>;
}

export type Page = Source & Structure;

/** The disk, as far as telling a site needs it. */
export interface Files {
  exists(path: string): boolean;
  /** Undefined for anything but a readable file of a modest size. */
  read(path: string): string | undefined;
}

export type Generator =
  | "mkdocs"
  | "docusaurus"
  | "vitepress"
  | "hugo"
  | "jekyll"
  | "mdbook"
  | "sphinx"
  | "antora"
  | "asciidoctor"
  | "quarto"
  | "obsidian"
  | "github"
  /** One that is known only by how its pages link to each other. */
  | "unknown";

/** Where a link leads. A format's syntax writes it. */
export interface Address {
  /** `ref` and `doc` are Sphinx's roles, and `xref` is AsciiDoc's macro. `title` names a section of the same page. */
  readonly form: "url" | "ref" | "doc" | "xref" | "title" | "wiki";
  readonly target: string;
}

export interface Site {
  readonly generator: Generator;
  /** The folder whose pages it publishes. */
  readonly folder: string;
  /** False for a draft, a partial and a page that the configuration leaves out. */
  publishes(page: Page): boolean;
  /** The address of a section, or of the whole page. Undefined where none is sure to work. */
  addressOf(from: Page, to: Page, title?: Title): Address | undefined;
  /** Whether it compiles this Markdown page as MDX. Undefined if that cannot be told. */
  compilesAsMdx?(page: Page): boolean | undefined;
  /** The path that a URL from the site's root stands for, less its extension. */
  pathAt?(url: string): string | undefined;
}

/** What a generator's rules may ask about the other docs. */
export interface Surroundings extends Files {
  /** The pages that include this one. */
  includersOf(file: string): Source[];
  /** Whether another AsciiDoc file has a section of this title. */
  isTitleShared(text: string, file: string): boolean;
  siteOf(page: Source): Site;
}

/** Looks in `folder` for a generator's configuration. The site that it gives need not hold `file`. */
export type Detector = (folder: string, file: string, around: Surroundings) => Site | undefined;
