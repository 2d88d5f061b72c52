import { dirname, join } from "node:path";
import type { Title } from "../../prose";
import { isPlain, sourceOf } from "../anchors";
import { pathFrom } from "../paths";
import { anchored, matchesAny, scriptIn, stringsAt } from "../settings";
import type { Address, Detector, Page, Site } from "../types";

/** Within a page, docutils finds a section by its title, unless something else has that name too. */
export function titleAddress(page: Page, title: Title): Address | undefined {
  const nameOf = (text: string): string => text.replace(/\s+/g, " ").toLowerCase();
  const name = nameOf(title.text);
  // A role's text is not yet final when the name is taken.
  if (!isPlain(page, title) || /[<>\\]|:`/.test(sourceOf(page, title))) return undefined;
  const source = nameOf(page.source);
  const others = [
    `.. _${name}:`,
    `.. _\`${name}\`:`,
    `_\`${name}\``,
    `\`${name} <`,
    `:name: ${name} `,
    `.. contents:: ${name} `,
  ];
  const isShared = page.titles.some((other) => other !== title && nameOf(other.text) === name);
  return isShared || others.some((other) => source.includes(other)) ? undefined : { form: "title", target: title.text };
}

function labelOf(page: Page, title: Title): string | undefined {
  if (page.format === "restructuredtext") return title.id;
  return /^\(([\w.-]+)\)=\s*$(?![^])/m.exec(page.source.slice(Math.max(0, title.start - 200), title.start))?.[1];
}

/** `configuration` is the text of `conf.py`. */
export function sphinxSite(folder: string, configuration: string): Site {
  const excluded = anchored(stringsAt(configuration, "exclude_patterns"));
  return {
    generator: "sphinx",
    folder,
    publishes: ({ file, format }) =>
      (format === "restructuredtext" || (format === "markdown" && configuration.includes("myst"))) &&
      !matchesAny(excluded, pathFrom(folder, file)),
    addressOf(from, to, title) {
      if (!title) return { form: "doc", target: pathFrom(dirname(from.file), to.file).replace(/\.\w+$/, "") };
      const label = labelOf(to, title);
      if (label && !/[<>\\]/.test(label)) return { form: "ref", target: label };
      return from.file === to.file && to.format === "restructuredtext" ? titleAddress(to, title) : undefined;
    },
  };
}

export const sphinx: Detector = (folder, _file, around) => {
  // Jupyter Book runs Sphinx with MyST.
  const isBook = around.exists(join(folder, "_toc.yml"));
  const configuration = scriptIn(around, folder, "conf.py") ?? (isBook ? "myst" : undefined);
  return configuration === undefined ? undefined : sphinxSite(folder, configuration);
};
