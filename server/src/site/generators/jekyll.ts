import { resolve } from "node:path";
import { formatOf } from "../../prose";
import { anchorOf, GITHUB, type AnchorRules } from "../anchors";
import { pathFrom, relativeUrl, urlAddress } from "../paths";
import { anchored, frontMatterOf, itemsAt, matchesAny, scriptIn, settingsIn, textAt, valueAt } from "../settings";
import type { Detector } from "../types";

/** kramdown takes `{#id}` in a heading, and any list of attributes on the line after it. */
const RULES: AnchorRules = {
  ...GITHUB,
  explicit: /^.*(?: \{#([^\s{}]+)\}[ \t]*$|\r?\n\{: ?(?:[^{}\s]+ )*#([^\s{}]+)[^{}\n]*\})/m,
};

export const jekyll: Detector = (home, file, around) => {
  const settings = settingsIn(around, home, "_config.yml", "_config.yaml", "_config.toml");
  // Hexo names its settings so too.
  const isHexo = (): boolean => valueAt(settingsIn(around, home, "package.json"), "hexo") !== undefined;
  if (!settings || formatOf(file) !== "markdown" || isHexo()) return undefined;
  const gems = scriptIn(around, home, "Gemfile.lock", "Gemfile");
  // GitHub Pages builds a site that has no Gemfile. It publishes Markdown that has no front matter.
  const isGitHubPages = gems?.includes("github-pages") === true;
  const linksByFile = isGitHubPages || itemsAt(settings, "plugins").includes("jekyll-relative-links");
  const folder = resolve(home, textAt(settings, "source") ?? ".");
  const collections = resolve(folder, textAt(settings, "collections_dir") ?? ".");
  return {
    generator: "jekyll",
    folder,
    publishes(page) {
      const [path, matter] = [pathFrom(folder, page.file), frontMatterOf(page)];
      const [, name, rest] = /^_([^/]+)\/(.*)/.exec(pathFrom(collections, page.file)) ?? [];
      if (name && name !== "posts" && valueAt(settings, "collections", name, "output") !== true) return false;
      if (matchesAny(["_*", ".*"], rest ?? path) || matchesAny(anchored(itemsAt(settings, "exclude")), path))
        return false;
      if (matter !== undefined) return valueAt(matter, "published") !== false;
      return (
        !name && (isGitHubPages || gems === undefined) && !/^(?:readme|licen[cs]e|contributing|code_of)/i.test(path)
      );
    },
    addressOf(from, to, title) {
      const anchor = title ? anchorOf(to, title, RULES) : false;
      const needsGitHubPages = [from, to].some((page) => frontMatterOf(page) === undefined);
      const isInCollection = [from, to].some(({ file }) => pathFrom(collections, file).startsWith("_"));
      if ((linksByFile || needsGitHubPages) && !isInCollection) {
        return urlAddress(from, to, relativeUrl(from.file, to.file), anchor);
      }
      // From version 4 on, the tag adds the base URL itself.
      const isOlder = isGitHubPages || /\bjekyll\W+3\./.test(gems ?? "");
      if (gems === undefined && textAt(settings, "baseurl") && from.file !== to.file) return undefined;
      const tag = `{% link ${pathFrom(pathFrom(collections, to.file).startsWith("_") ? collections : folder, to.file)} %}`;
      return urlAddress(from, to, isOlder ? `{{ site.baseurl }}${tag}` : tag, anchor);
    },
  };
};
