// The includes of the generators that read Markdown.
import { basename, dirname, join, resolve } from "node:path";
import { isWithin } from "../../paths";
import { extensionsOf } from "../generators/mkdocs";
import { pathFrom } from "../paths";
import { frontMatterOf, scriptIn, settingsIn, stringsAt, textAt, valueAt } from "../settings";
import type { Sites } from "../sites";
import type { Page } from "../types";
import { nearestFile, pathFromPage } from "./paths";
import type { PartialsFinder } from "./types";

const FOLDER = "includes";

/** Whether the site would make a page of its own of a file in the folder. */
function isPublished(folder: string, page: Page, sites: Sites): boolean {
  const site = sites.siteOf(page);
  return isWithin(site.folder, folder) && site.publishes({ ...page, source: "", file: join(folder, "a.md") });
}

export const mkdocs: PartialsFinder = (page, sites, root) => {
  const docs = sites.siteOf(page).folder;
  const configuration = nearestFile(sites, dirname(page.file), "mkdocs.yml", "mkdocs.yaml")!;
  const [home, name] = [dirname(configuration), basename(configuration)];
  const own = settingsIn(sites, home, name);
  const parent = textAt(own, "INHERIT");
  const extensions = new Map([...extensionsOf(parent && settingsIn(sites, home, parent)), ...extensionsOf(own)]);
  const bases = [valueAt(extensions.get("pymdownx.snippets"), "base_path") ?? "."]
    .flat()
    .flatMap((path) => (typeof path === "string" && path !== "" ? [path] : []))
    .map((path) => resolve(home, path.replace("$config_dir", ".").replace("$docs_dir", docs)));
  const folderIn = (base: string): string | undefined =>
    [[home, docs].includes(base) ? join(base, FOLDER) : base, join(docs, FOLDER)].find(
      (folder) => isWithin(root, folder) && isWithin(base, folder),
    );
  const base = bases.find(folderIn);
  if (!base) return undefined;
  const folder = folderIn(base)!;
  const needs = [
    ...(extensions.has("pymdownx.snippets")
      ? []
      : ["pymdownx.snippets (of pymdown-extensions) to markdown_extensions"]),
    ...(isPublished(folder, page, sites) ? [`/${pathFrom(docs, folder)}/ to exclude_docs`] : []),
  ];
  return {
    folder,
    extension: ".md",
    // With nl2br, a line of its own would show as one.
    form: extensions.has("nl2br") ? "block" : "line",
    keepsLastBreak: true,
    hasRootLinks: textAt(own, "validation", "links", "absolute_links") === "relative_to_docs",
    setting: needs.length > 0 ? `In ${name}, add ${needs.join(", and ")}.` : undefined,
    directive: (file) => `--8<-- "${pathFrom(base, file)}"`,
  };
};

export const vitepress: PartialsFinder = (page, sites, root) => {
  const home = dirname(nearestFile(sites, dirname(page.file), ".vitepress")!);
  const folder = join(isWithin(root, home) ? home : sites.siteOf(page).folder, FOLDER);
  return {
    folder,
    extension: ".md",
    form: "inline",
    keepsLastBreak: true,
    hasRootLinks: true,
    setting: isPublished(folder, page, sites)
      ? `In VitePress's configuration, add "${FOLDER}/**" to srcExclude, or the file becomes a page too.`
      : undefined,
    directive: (file, from) => `<!--@include: ${pathFromPage(from, file)}-->`,
  };
};

export const mdbook: PartialsFinder = (page, sites) => ({
  folder: join(sites.siteOf(page).folder, FOLDER),
  extension: ".md",
  form: "inline",
  directive(file, from) {
    const path = pathFrom(dirname(from.file), file);
    return /\s/.test(path) ? undefined : `{{#include ${path}}}`;
  },
});

export const jekyll: PartialsFinder = (page, sites) => {
  const site = sites.siteOf(page);
  const configuration = nearestFile(sites, dirname(page.file), "_config.yml", "_config.yaml", "_config.toml")!;
  const settings = settingsIn(sites, dirname(configuration), basename(configuration));
  return {
    folder: join(site.folder, textAt(settings, "includes_dir") ?? "_includes"),
    extension: ".md",
    form: "inline",
    keepsLastBreak: true,
    directive(file, from, offset) {
      const isRaw = [...from.source.slice(0, offset).matchAll(/\{%-?\s*(end)?raw\b/g)].at(-1)?.[0].match(/[^d]raw$/);
      const readsLiquid = site.publishes(from) && valueAt(frontMatterOf(from), "render_with_liquid") !== false;
      return readsLiquid && !isRaw ? `{% include ${basename(file)} %}` : undefined;
    },
  };
};

export const docfx: PartialsFinder = (page, sites, root) => {
  const configuration = nearestFile(sites, dirname(page.file), "docfx.json");
  if (!configuration || page.format !== "markdown") return undefined;
  const home = isWithin(root, configuration) ? dirname(configuration) : root;
  return {
    folder: join(home, FOLDER),
    extension: ".md",
    form: "block",
    standsAlone: true,
    setting: sites.read(configuration)?.includes(`${FOLDER}/`)
      ? undefined
      : `In docfx.json, add "**/${FOLDER}/**" to the exclude of build.content, or the file becomes a page too.`,
    directive: (file, from) =>
      isWithin(home, from.file)
        ? `[!INCLUDE [${basename(file, ".md")}](${pathFrom(dirname(from.file), file)})]`
        : undefined,
  };
};

function componentFor(file: string, { source }: Page): string {
  const name = basename(file, ".mdx").replace(/(?:^|[-_]+)(.?)/g, (_all, first: string) => first.toUpperCase());
  return /^\d/.test(name) || new RegExp(`(?:<|^(?:import|export) .*)\\b${name}\\b`, "m").test(source)
    ? `Shared${name}`
    : name;
}

/** Some frameworks compile MDX where nothing can be imported, so only Docusaurus and a page's own imports prove it. */
export const mdx: PartialsFinder = (page, sites) => {
  const site = sites.siteOf(page);
  const isDocusaurus = site.generator === "docusaurus";
  const compiles = (one: Page): boolean => site.compilesAsMdx?.(one) ?? one.format === "mdx";
  if (!compiles(page) || (!isDocusaurus && page.format !== "mdx")) return undefined;
  const manifest = nearestFile(sites, dirname(page.file), "package.json");
  const bundles =
    /"(?:@astrojs\/(?:mdx|starlight)|@next\/mdx|nextra|@mdx-js\/(?:loader|rollup|esbuild)|gatsby-plugin-mdx)"/;
  const canImport =
    isDocusaurus || /^import .* from /m.test(page.source) || bundles.test(sites.read(manifest ?? "") ?? "");
  if (!canImport) return undefined;
  const home = isDocusaurus && nearestFile(sites, site.folder, "docusaurus.config.ts", "docusaurus.config.js");
  // Its own list takes the place of the default one, which leaves out names that start with an underscore.
  const excluded = home ? stringsAt(scriptIn(sites, dirname(home), basename(home))!, "exclude") : [];
  return {
    folder: join(isDocusaurus ? site.folder : dirname(page.file), `_${FOLDER}`),
    extension: ".mdx",
    form: "block",
    standsAlone: true,
    setting:
      excluded.length > 0 && !excluded.some((glob) => glob.includes("_*/"))
        ? `In Docusaurus's configuration, add "**/_*/**" to exclude, or the file becomes a page too.`
        : undefined,
    directive: (file, from) => (compiles(from) ? `<${componentFor(file, from)} />` : undefined),
    preamble: (file, from) => `import ${componentFor(file, from)} from ${JSON.stringify(pathFromPage(from, file))};`,
  };
};
