import { anchorOf, BRACED_ID, type AnchorRules } from "../anchors";
import { pathFrom, relativeUrl, urlAddress } from "../paths";
import { frontMatterOf, matchesAny, settingsIn, textAt, valueAt } from "../settings";
import type { Detector } from "../types";

/** Pandoc's anchors, where a title is words and single spaces. */
const RULES: AnchorRules = {
  slug: (text) =>
    /^[a-z][a-z\d]*(?:[ -][a-z\d]+)*[?!]?$/i.test(text)
      ? text.toLowerCase().replace(/[?!]/, "").replaceAll(" ", "-")
      : "",
  explicit: BRACED_ID,
};

/** Only a book and a website turn a link to a source into one to its page. */
export const quarto: Detector = (folder, _file, around) => {
  const settings = settingsIn(around, folder, "_quarto.yml", "_quarto.yaml");
  const type = textAt(settings, "project", "type");
  if (type !== "book" && type !== "website") return undefined;
  const listed = type === "book" ? valueAt(settings, "book") : valueAt(settings, "project", "render");
  return {
    generator: "quarto",
    folder,
    publishes(page) {
      const path = pathFrom(folder, page.file);
      if (matchesAny(["_*", ".*"], path) || valueAt(frontMatterOf(page), "draft") === true) return false;
      return listed === undefined || JSON.stringify(listed).includes(JSON.stringify(path));
    },
    addressOf: (from, to, title) =>
      urlAddress(from, to, relativeUrl(from.file, to.file), title ? anchorOf(to, title, RULES) : false),
  };
};
