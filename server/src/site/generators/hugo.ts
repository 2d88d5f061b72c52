import { basename, dirname, join, resolve } from "node:path";
import { isWithin } from "../../paths";
import { formatOf } from "../../prose";
import { anchorOf, BRACED_ID, GITHUB, type AnchorRules } from "../anchors";
import { pathFrom, urlAddress } from "../paths";
import { frontMatterOf, itemsAt, settingsIn, textAt, valueAt } from "../settings";
import type { Detector, Files, Page } from "../types";

const named = (...names: string[]): string[] =>
  names.flatMap((name) => ["toml", "yaml", "yml", "json"].map((extension) => `${name}.${extension}`));

function settingsOf(files: Files, home: string): unknown {
  const settings = settingsIn(files, home, ...named("hugo", "config/_default/hugo", "config/_default/config"));
  if (settings) return settings;
  // Many programs have a file of this name.
  const older = settingsIn(files, home, ...named("config"));
  return Object.keys(older ?? {}).some((key) => key.toLowerCase() === "baseurl") ? older : undefined;
}

/** The settings of each language, and the locale of the one that the site is written in, if it says. */
export function hugoLanguages(files: Files, home: string): { byLocale: unknown; original?: string } | undefined {
  const settings = settingsOf(files, home);
  if (!settings) return undefined;
  const byLocale = valueAt(settings, "languages") ?? settingsIn(files, home, ...named("config/_default/languages"));
  return { byLocale, original: textAt(settings, "defaultContentLanguage") };
}

const languageOf = ({ file }: Page): string | undefined => /\.([a-z]{2}(?:-\w+)?)\.\w+$/.exec(file)?.[1];

export const hugo: Detector = (home, file, around) => {
  const settings = settingsOf(around, home);
  if (!settings || formatOf(file) !== "markdown") return undefined;
  const languages = hugoLanguages(around, home)?.byLocale;
  const mounts = itemsAt(settings, "module", "mounts").filter((mount) => textAt(mount, "target") === "content");
  const paths = [
    ...[...itemsAt(languages), settings].map((each) => textAt(each, "contentDir")),
    ...mounts.map((mount) => textAt(mount, "source")),
    "content",
  ];
  const folder = paths.flatMap((path) => (path ? resolve(home, path) : [])).find((each) => isWithin(each, file));
  if (!folder) return undefined;
  const parser = valueAt(settings, "markup", "goldmark", "parser");
  const type = textAt(parser, "autoIDType") ?? textAt(parser, "autoHeadingIDType") ?? "github";
  const rules: AnchorRules = { slug: type === "github" ? GITHUB.slug : () => "", explicit: BRACED_ID };
  /** The other files of a folder with an `index.md` are that page's resources. */
  const isResource = (path: string): boolean =>
    dirname(path) !== folder &&
    ((!/^index\./.test(basename(path)) && around.exists(join(dirname(path), "index.md"))) || isResource(dirname(path)));
  return {
    generator: "hugo",
    folder,
    publishes(page) {
      const matter = frontMatterOf(page);
      const render = valueAt(matter, "build", "render") ?? valueAt(matter, "_build", "render") ?? true;
      const isHidden = valueAt(matter, "draft") === true || valueAt(matter, "headless") === true;
      return !isHidden && (render === true || render === "always") && !isResource(page.file);
    },
    addressOf(from, to, title) {
      const address = urlAddress(from, to, `/${pathFrom(folder, to.file)}`, title ? anchorOf(to, title, rules) : false);
      if (!address || from.file === to.file) return address;
      if (languageOf(from) !== languageOf(to) || /["()]/.test(address.target)) return undefined;
      return { form: "url", target: `{{< relref "${address.target}" >}}` };
    },
  };
};
