import { basename, dirname, join, resolve } from "node:path";
import { anchorOf, ATTRIBUTE_ID, type AnchorRules } from "../anchors";
import { pathFrom, relativeUrl, urlAddress } from "../paths";
import { itemsAt, matchesAny, settingsIn, textAt, valueAt } from "../settings";
import type { Detector } from "../types";

/** Python-Markdown's `slugify`. */
function slug(text: string, separator: string): string {
  const words = text
    .normalize("NFKD")
    .replace(/[^\w\t -]/g, "")
    .trim()
    .toLowerCase();
  return words.replaceAll(separator, " ").replace(/\s+/g, separator);
}

/** `markdown_extensions` is a map, or a list of names and of maps with one name each. */
export function extensionsOf(settings: unknown): Map<string, unknown> {
  const all = valueAt(settings, "markdown_extensions");
  const entries = (Array.isArray(all) ? itemsAt(all) : [all]).flatMap((item): [string, unknown][] =>
    typeof item === "string" ? [[item, {}]] : Object.entries(item ?? {}),
  );
  return new Map(entries.map(([name, options]) => [name.replace(/^markdown\.extensions\./, ""), options]));
}

export const mkdocs: Detector = (home, _file, around) => {
  const own = settingsIn(around, home, "mkdocs.yml", "mkdocs.yaml");
  if (!own) return undefined;
  const parent = textAt(own, "INHERIT");
  const inherited = parent && settingsIn(around, home, parent);
  const setting = (key: string): string | undefined => textAt(own, key) ?? textAt(inherited, key);
  const extensions = new Map([...extensionsOf(inherited), ...extensionsOf(own)]);
  const separator = textAt(extensions.get("toc"), "separator") ?? "-";
  const hasOwnSlugs = valueAt(extensions.get("toc"), "slugify") !== undefined;
  const rules: AnchorRules = {
    // Of another function, one can tell only what it makes of words in lower case.
    slug: (text) => (hasOwnSlugs && !/^[a-z]+(?: [a-z]+)*$/.test(text) ? "" : slug(text, separator)),
    joint: "_",
    explicit: ["attr_list", "extra", "pymdownx.extra"].some((name) => extensions.has(name)) ? ATTRIBUTE_ID : undefined,
  };
  const folder = resolve(home, setting("docs_dir") ?? "docs");
  const excluded = [".*", "/templates/", setting("exclude_docs"), setting("draft_docs")];
  return {
    generator: "mkdocs",
    folder,
    publishes: ({ file, format }) =>
      format === "markdown" &&
      !matchesAny(
        excluded.flatMap((lines) => lines?.split("\n")),
        pathFrom(folder, file),
      ) &&
      !(basename(file) === "README.md" && around.exists(join(dirname(file), "index.md"))),
    addressOf: (from, to, title) =>
      urlAddress(from, to, relativeUrl(from.file, to.file), title ? anchorOf(to, title, rules) : false),
  };
};
