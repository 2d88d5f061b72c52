import type { Title } from "../../prose";
import { anchorOf, GITHUB, type AnchorRules } from "../anchors";
import { relativeUrl, urlAddress } from "../paths";
import type { Page, Site } from "../types";
import { titleAddress } from "./sphinx";

/** GitHub shows `{#id}` as it is, so a page that has one is also built by something that takes it. */
export const ANY_ID =
  /^.*(?:\{:? ?(?:[^{}\s]+ )*#([^\s{}]+)[^{}\n]*\}[ \t]*$|\{\/\* ?#?([\w-]+) ?\*\/\}[ \t]*$|<a (?:name|id)="([^"]+)")/m;
const RULES: AnchorRules = { ...GITHUB, explicit: ANY_ID };

function anchorOnGitHub(page: Page, title: Title): string | undefined {
  if (page.format === "markdown" || page.format === "mdx") return anchorOf(page, title, RULES);
  if (page.format !== "restructuredtext") return undefined;
  // Where docutils and GitHub agree on it.
  const anchor = anchorOf(page, title, GITHUB);
  return /^[a-z]+(?:-[a-z]+)*$/.test(anchor ?? "") ? anchor : undefined;
}

/** Files that are read where they are, on GitHub or in an editor. */
export function githubSite(root: string): Site {
  return {
    generator: "github",
    folder: root,
    publishes: () => true,
    addressOf(from, to, title) {
      if (title && from.file === to.file && to.format === "restructuredtext") return titleAddress(to, title);
      return urlAddress(from, to, relativeUrl(from.file, to.file), title ? anchorOnGitHub(to, title) : false);
    },
  };
}
