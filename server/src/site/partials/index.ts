import { isWithin } from "../../paths";
import type { Generator } from "../types";
import { antora, asciidoctor } from "./asciidoc";
import { docfx, jekyll, mdbook, mdx, mkdocs, vitepress } from "./markdown";
import { sphinx } from "./sphinx";
import type { Partials, PartialsFinder } from "./types";

export type { Partials };

const byOtherSigns: PartialsFinder = (...all) => docfx(...all) ?? mdx(...all);

const FINDERS: Readonly<Record<Generator, PartialsFinder | undefined>> = {
  mkdocs,
  docusaurus: mdx,
  vitepress,
  hugo: undefined,
  quarto: undefined,
  obsidian: undefined,
  jekyll,
  mdbook,
  sphinx,
  antora,
  asciidoctor,
  github: byOtherSigns,
  unknown: byOtherSigns,
};

export const partialsFor: PartialsFinder = (page, sites, root) => {
  if (page.format === "text" || !isWithin(root, page.file)) return undefined;
  const partials = FINDERS[sites.siteOf(page).generator]?.(page, sites, root);
  return partials && isWithin(root, partials.folder) ? partials : undefined;
};
