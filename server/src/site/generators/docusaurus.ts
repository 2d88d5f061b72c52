import { join, resolve } from "node:path";
import { isWithin } from "../../paths";
import { anchorOf, GITHUB, type AnchorRules } from "../anchors";
import { pathFrom, relativeUrl, urlAddress } from "../paths";
import { frontMatterOf, matchesAny, scriptIn, settingsIn, stringsAt, textAt, valueAt } from "../settings";
import type { Detector, Files } from "../types";

const CONFIGURATIONS = ["ts", "js", "mjs", "cjs", "mts"].map((extension) => `docusaurus.config.${extension}`);
const RULES: AnchorRules = { ...GITHUB, explicit: /^.*\{(?:#([^\s{}]+)|\/\* ?#([\w-]+) ?\*\/)\}[ \t]*$/m };
/** Each version and each translation links only within itself. */
const COPY = /^(?:\w*versioned_docs\/[^/]+|i18n\/[^/]+\/[^/]+-docs[^/]*\/[^/]+|i18n\/[^/]+\/[^/]+)(?=\/)/;

export function docusaurusScript(files: Files, home: string): string | undefined {
  return scriptIn(files, home, ...CONFIGURATIONS);
}

export const docusaurus: Detector = (parent, file, around) => {
  // The site often stands beside the docs that it builds.
  const home = [parent, join(parent, "website")].find((each) => docusaurusScript(around, each) !== undefined);
  if (!home) return undefined;
  const script = docusaurusScript(around, home)!;
  // Other things have a path too, from the root of the site.
  const named = stringsAt(script, "path").filter((path) => /^[^/]/.test(path));
  const paths = [...(COPY.exec(pathFrom(home, file)) ?? []), "docs", "blog", "src/pages", ...named];
  const folder = paths.map((path) => resolve(home, path)).find((each) => isWithin(each, file));
  if (!folder) return undefined;
  const version = textAt(settingsIn(around, home, "package.json"), "dependencies", "@docusaurus/core");
  return {
    generator: "docusaurus",
    folder,
    publishes: (page) =>
      !matchesAny(["_*"], pathFrom(folder, page.file)) && valueAt(frontMatterOf(page), "draft") !== true,
    addressOf(from, to, title) {
      // Standalone pages cannot link by file in most versions, and a first-level heading shows no anchor.
      if ((folder === join(home, "src/pages") && from.file !== to.file) || title?.level === 1) return undefined;
      const url = relativeUrl(from.file, to.file).replace(/^(?!\.\.?\/)/, "./");
      return urlAddress(from, to, url, title ? anchorOf(to, title, RULES) : false);
    },
    compilesAsMdx(page) {
      // Version 2 has the first MDX, whose comments are those of HTML.
      if (/^\D*2\./.test(version ?? "")) return false;
      const formats = [textAt(frontMatterOf(page), "mdx", "format"), ...stringsAt(script, "format")];
      const format = formats.find((each) => each === "md" || each === "mdx" || each === "detect") ?? "mdx";
      return format === "mdx" || (format === "detect" && page.format === "mdx");
    },
  };
};
