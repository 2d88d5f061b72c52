import { basename, dirname, join } from "node:path";
import { resourceOf } from "../generators/antora";
import { pathFrom } from "../paths";
import type { Page } from "../types";
import type { Partials, PartialsFinder } from "./types";

/** GitHub shows an include as a link. */
const READ_ON_GITHUB = /^(?:readme|contributing)\./i;

/** Where line breaks show, a line of its own would. */
const formFor = ({ source }: Page): Partials["form"] => (source.includes("hardbreaks") ? "block" : "margin");

export const antora: PartialsFinder = (page, sites) => {
  const { folder } = sites.siteOf(page);
  const module = resourceOf(folder, page.file)?.module;
  if (!module) return undefined;
  return {
    folder: join(folder, module, "partials"),
    extension: ".adoc",
    form: formFor(page),
    directive: (file, from) =>
      `include::${resourceOf(folder, from.file)?.module === module ? "" : `${module}:`}partial$${basename(file)}[]`,
  };
};

export const asciidoctor: PartialsFinder = (page) => {
  if (READ_ON_GITHUB.test(basename(page.file))) return undefined;
  return {
    // Asciidoctor's command passes over a folder whose name starts with an underscore.
    folder: join(dirname(page.file), "_includes"),
    extension: ".adoc",
    form: formFor(page),
    setting: /^include::/m.test(page.source)
      ? undefined
      : "Asciidoctor's command reads includes. Through its API, set the safe mode to unsafe; GitHub shows only a link.",
    directive: (file, from) =>
      READ_ON_GITHUB.test(basename(from.file)) ? undefined : `include::${pathFrom(dirname(from.file), file)}[]`,
  };
};
