import { dirname, isAbsolute, join } from "node:path";
import { isWithin } from "../paths";
import { readStructure, type Title } from "../prose";
import { sampleOf } from "./docs";
import { antora } from "./generators/antora";
import { asciidoctorSite } from "./generators/asciidoctor";
import { docusaurus } from "./generators/docusaurus";
import { githubSite } from "./generators/github";
import { hugo } from "./generators/hugo";
import { jekyll } from "./generators/jekyll";
import { mdbook } from "./generators/mdbook";
import { mkdocs } from "./generators/mkdocs";
import { obsidian } from "./generators/obsidian";
import { quarto } from "./generators/quarto";
import { sphinx, sphinxSite } from "./generators/sphinx";
import { isInFramework, siteWithoutLinks, unknownSite } from "./generators/unknown";
import { vitepress } from "./generators/vitepress";
import { isIncludedBy } from "./includes";
import { pathFrom } from "./paths";
import type { Address, Detector, Docs, Files, Listed, Page, Site, Source, Surroundings } from "./types";

/** Jekyll is the last generator, since a repository keeps a `_config.yml` for GitHub Pages whatever builds its docs. */
const DETECTORS: readonly Detector[] = [antora, sphinx, mkdocs, docusaurus, vitepress, mdbook, hugo, jekyll, obsidian];
/** The formats that only some generators take. Under any other, no link to or from such a page is sure to work. */
const OWN_DETECTORS: Readonly<Partial<Record<Source["format"], readonly Detector[]>>> = {
  quarto: [quarto],
  markdoc: [],
  notebook: [],
};
/** Where most `.md` pages have one in a heading, the site compiles them all as MDX. */
const MDX_COMMENT = /^#{1,6} .*\{\/\*/m;
const SPHINX_MARKUP = /^\.\. toctree::|:(?:ref|doc):`/m;
/** Whatever builds the pages beside them, these are read on GitHub or by agents. */
const REPOSITORY_PAGE = /^(?:readme|contributing|agents|claude)\.\w+$|^\./i;

export function readPage({ file, format, source }: Source): Page {
  return { file, format, source, ...readStructure(source, format) };
}

/** Tells what builds each page of a workspace, from its files. It remembers what it has read, so keep it briefly. */
export class Sites implements Surroundings {
  private readonly sites = new Map<string, Site>();
  private readonly plainSites = new Map<string, Site>();
  private readonly includers = new Map<string, Source[]>();
  private readonly existing = new Map<string, boolean>();
  private readonly listed: readonly Listed[];

  constructor(
    private readonly root: string,
    private readonly docs: Docs,
    private readonly files: Files,
  ) {
    this.listed = [...docs.list()].filter(({ file }) => isAbsolute(file));
  }

  exists(path: string): boolean {
    if (!this.existing.has(path)) this.existing.set(path, this.files.exists(path));
    return this.existing.get(path)!;
  }

  read(path: string): string | undefined {
    return this.exists(path) ? this.files.read(path) : undefined;
  }

  siteOf(page: Source): Site {
    const site = this.sites.get(page.file) ?? this.configuredSiteOf(page) ?? this.plainSiteOf(page);
    this.sites.set(page.file, site);
    return site;
  }

  /** The address, in `from`, of a section of `to` or of all of it. Undefined where no link is sure to work. */
  addressOf(from: Page, to: Page, title?: Title): Address | undefined {
    const [site, other] = [this.siteOf(from), this.siteOf(to)];
    const isHere = from.file === to.file;
    if (isHere ? !title : !isAbsolute(from.file) || !isAbsolute(to.file)) return undefined;
    if (isHere) return site.addressOf(from, to, title);
    const isSameSite =
      site.generator === other.generator && (site.folder === other.folder || site.generator === "antora");
    if (site.generator !== "github" && !(isSameSite && other.publishes(to))) return undefined;
    const address = site.addressOf(from, to, title);
    if (site.generator === "antora") return address;
    // A relative link in a partial is read from each page that includes it.
    const isPartial = (page: Page): boolean => this.includersOf(page.file).length > 0;
    const isRelative = address?.form !== "ref" && !/^[/{]/.test(address?.target ?? "");
    if (site.generator === "asciidoctor")
      return isPartial(from) && address?.target.includes(".adoc") ? undefined : address;
    return isPartial(to) || (isRelative && (isPartial(from) || !site.publishes(from))) ? undefined : address;
  }

  includersOf(file: string): Source[] {
    const found =
      this.includers.get(file) ??
      this.listed.flatMap((page) => (isIncludedBy(page, file, this) ? this.docs.get(page.file)! : []));
    this.includers.set(file, found);
    return found;
  }

  isTitleShared(text: string, file: string): boolean {
    const title = new RegExp(`^=+ ${text.replace(/\W/g, ".")}\\s*$`, "im");
    const others = this.listed.filter((other) => other.file !== file && other.format === "asciidoc");
    return others.some((other) => title.test(this.docs.get(other.file)!.source));
  }

  private configuredSiteOf({ file, format }: Pick<Source, "file" | "format">): Site | undefined {
    if (!isAbsolute(file)) return undefined;
    for (let folder = dirname(file); ; folder = dirname(folder)) {
      for (const detect of OWN_DETECTORS[format] ?? DETECTORS) {
        const site = detect(folder, file, this);
        if (site && isWithin(site.folder, file)) return site;
      }
      // The root may be the docs folder itself, with the configuration beside it.
      const isTop = this.exists(join(folder, ".git")) || folder === dirname(folder);
      if (isTop || !isWithin(this.root, folder)) return undefined;
    }
  }

  /** For a page that no configuration claims. */
  private plainSiteOf({ file, format }: Source): Site {
    if (OWN_DETECTORS[format]) return siteWithoutLinks(this.root);
    const family = format === "mdx" ? "markdown" : format;
    const site = this.plainSites.get(family) ?? this.siteByContent(family);
    this.plainSites.set(family, site);
    if (family === "asciidoc") return site;
    const { root } = this;
    if (!isWithin(site.folder, file) || REPOSITORY_PAGE.test(pathFrom(root, file))) return githubSite(root);
    return site.generator === "github" && isInFramework(root, file, this) ? siteWithoutLinks(root) : site;
  }

  private siteByContent(format: Source["format"]): Site {
    const { root } = this;
    if (format === "asciidoc") return asciidoctorSite(root, this);
    if (format === "text") return githubSite(root);
    // One file tells for its whole folder, which spares a look at the disk for each.
    const isClaimed = new Map<string, boolean>();
    const unclaimed = this.listed.filter((page) => {
      if (page.format !== format && !(page.format === "mdx" && format === "markdown")) return false;
      const folder = dirname(page.file);
      if (!isClaimed.has(folder)) isClaimed.set(folder, this.configuredSiteOf(page) !== undefined);
      return !isClaimed.get(folder);
    });
    const sample = sampleOf(this.docs, unclaimed);
    if (format === "markdown") {
      const plain = sample.filter((page) => page.format === "markdown");
      const isMdx = plain.filter(({ source }) => MDX_COMMENT.test(source)).length > plain.length / 2;
      return { ...(unknownSite(root, unclaimed, sample) ?? githubSite(root)), compilesAsMdx: () => isMdx || undefined };
    }
    const isSphinx = sample.some(({ source }) => SPHINX_MARKUP.test(source));
    return isSphinx ? sphinxSite(root, "") : githubSite(root);
  }
}
