import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { isWithin } from "../paths";
import { readStructure, type Title } from "../prose";
import { antora } from "./generators/antora";
import { asciidoctorSite } from "./generators/asciidoctor";
import { docusaurus } from "./generators/docusaurus";
import { githubSite } from "./generators/github";
import { hugo } from "./generators/hugo";
import { jekyll } from "./generators/jekyll";
import { mdbook } from "./generators/mdbook";
import { mkdocs } from "./generators/mkdocs";
import { sphinx, sphinxSite } from "./generators/sphinx";
import { unknownSite } from "./generators/unknown";
import { vitepress } from "./generators/vitepress";
import { routeOf } from "./paths";
import type { Address, Detector, Files, Page, Site, Source, Surroundings } from "./types";

/** Jekyll is last, since a repository keeps a `_config.yml` for GitHub Pages whatever builds its docs. */
const DETECTORS: readonly Detector[] = [antora, sphinx, mkdocs, docusaurus, vitepress, mdbook, hugo, jekyll];
const SPHINX_MARKUP = /^\.\. toctree::|:(?:ref|doc):`/m;
/** What stands before a file's name on a line that includes it. */
const INCLUDE =
  /(?:include(?:::|_relative |: | \[[^\]]*\]\(|\[[^\]]*\]\(| |\} )|-8<-+|\{!|^import .* from)[ >]*["']?([^\s"']*)$/i;

export function readPage({ file, format, source }: Source): Page {
  return { file, format, source, ...readStructure(source, format) };
}

/** Tells what builds each page of a workspace, from its files. It remembers what it has read, so keep it briefly. */
export class Sites implements Surroundings {
  private readonly sites = new Map<string, Site>();
  private readonly plainSites = new Map<string, Site>();
  private readonly includers = new Map<string, Source[]>();
  private readonly docs: readonly Source[];

  constructor(
    private readonly root: string,
    docs: Iterable<Source>,
    private readonly files: Files,
  ) {
    this.docs = [...docs].filter(({ file }) => isAbsolute(file));
  }

  exists(path: string): boolean {
    return this.files.exists(path);
  }

  read(path: string): string | undefined {
    return this.files.read(path);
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
    const [name, slashed] = [basename(file), file.replaceAll(sep, "/")];
    const includes = ({ source, file: includer }: Source): boolean => {
      for (let at = -1; includer !== file && (at = source.indexOf(name, at + 1)) >= 0;) {
        const path = INCLUDE.exec(/.*$/.exec(source.slice(Math.max(0, at - 200), at))![0])?.[1];
        if (path === undefined) continue;
        // The path is from the including file, or from a folder that the site's settings name.
        const beside = join(dirname(includer), path + name);
        if (beside === file) return true;
        const tail = (path + name).replace(/^(?:[@~.]*\/|@site\/|\{[^}]*\}\/?)+/, "");
        if (
          !this.exists(beside) &&
          slashed.endsWith(`/${tail}`) &&
          !/^(?:index|readme)$/i.test(routeOf(tail) || "index")
        )
          return true;
      }
      return false;
    };
    const found = this.includers.get(file) ?? this.docs.filter(includes);
    this.includers.set(file, found);
    return found;
  }

  isTitleShared(text: string, file: string): boolean {
    return this.docs.some(
      (other) => other.file !== file && new RegExp(`^=+ ${text.replace(/\W/g, ".")}\\s*$`, "im").test(other.source),
    );
  }

  private configuredSiteOf({ file }: Source): Site | undefined {
    if (!isAbsolute(file)) return undefined;
    for (let folder = dirname(file); ; folder = dirname(folder)) {
      for (const detect of DETECTORS) {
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
    const family = format === "mdx" ? "markdown" : format;
    const site = this.plainSites.get(family) ?? this.siteByContent(family);
    this.plainSites.set(family, site);
    return isWithin(site.folder, file) || family === "asciidoc" ? site : githubSite(this.root);
  }

  private siteByContent(format: Source["format"]): Site {
    const { root } = this;
    if (format === "asciidoc") return asciidoctorSite(root, this);
    // One file tells for its whole folder, which spares a look at the disk for each.
    const isClaimed = new Map<string, boolean>();
    const unclaimed = this.docs.filter((page) => {
      if (page.format !== format && !(page.format === "mdx" && format === "markdown")) return false;
      const folder = dirname(page.file);
      if (!isClaimed.has(folder)) isClaimed.set(folder, this.configuredSiteOf(page) !== undefined);
      return !isClaimed.get(folder);
    });
    if (format === "markdown") return unknownSite(root, unclaimed) ?? githubSite(root);
    const isSphinx = format === "restructuredtext" && unclaimed.some(({ source }) => SPHINX_MARKUP.test(source));
    return isSphinx ? sphinxSite(root, "") : githubSite(root);
  }
}
