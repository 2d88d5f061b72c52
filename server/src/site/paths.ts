import { dirname, relative, sep } from "node:path";
import type { Address, Page } from "./types";

/** From a folder, with forward slashes. */
export function pathFrom(folder: string, file: string): string {
  return relative(folder, file).replaceAll(sep, "/");
}

export function encodePath(path: string): string {
  return path.replace(/[\s%#?()<>[\]|"{}&`\\]/g, (found) =>
    "()".includes(found) ? `%${found.charCodeAt(0).toString(16)}` : encodeURIComponent(found),
  );
}

export function relativeUrl(fromFile: string, toFile: string): string {
  const url = encodePath(pathFrom(dirname(fromFile), toFile));
  // A colon in the first segment would read as a scheme.
  return /^[^/]*:/.test(url) ? `./${url}` : url;
}

/** A page's path less its extensions and its `index`, which most sites leave out of a URL. */
export function routeOf(path: string): string {
  return path.replace(/(?:\.html)?(?:\.(?:mdx?|markdown|rst|adoc))?$/i, "").replace(/(?:^|\/)(?:_?index)?$/, "");
}

/** `url` and an anchor, or within a page the anchor alone. `anchor` is false for a link to the whole page. */
export function urlAddress(from: Page, to: Page, url: string, anchor: string | false | undefined): Address | undefined {
  if (anchor === undefined || anchor === "") return undefined;
  return { form: "url", target: (from.file === to.file ? "" : url) + (anchor ? `#${anchor}` : "") };
}
