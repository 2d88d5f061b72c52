import { join, posix, resolve } from "node:path";
import { anchorOf, BRACED_ID, GITHUB, type AnchorRules } from "../anchors";
import { pathFrom, relativeUrl, urlAddress } from "../paths";
import { settingsIn, textAt } from "../settings";
import type { Detector } from "../types";

const RULES: AnchorRules = {
  // Versions differ on capitals outside ASCII.
  slug: (text) => (/(?![A-Z])\p{Lu}/u.test(text) ? "" : GITHUB.slug(text)),
  explicit: BRACED_ID,
};

export const mdbook: Detector = (home, _file, around) => {
  // A book needs no settings.
  const folder = resolve(home, textAt(settingsIn(around, home, "book.toml"), "book", "src") ?? "src");
  const summary = around.read(join(folder, "SUMMARY.md"))?.replace(/<!--[^]*?(?:-->|$)/g, "");
  if (summary === undefined) return undefined;
  const links = [...summary.matchAll(/\]\((?:<([^<>]+)>|([^()\s]+))/g)];
  const chapters = new Set(links.map(([, spaced, path]) => posix.normalize(spaced ?? path!.replaceAll("%20", " "))));
  return {
    generator: "mdbook",
    folder,
    publishes: ({ file }) => chapters.has(pathFrom(folder, file)),
    addressOf(from, to, title) {
      const url = relativeUrl(from.file, to.file).replace(/(?<=^|\/)readme\.md$/i, "index.md");
      return urlAddress(from, to, url, title ? anchorOf(to, title, RULES) : false);
    },
  };
};
