import { dirname, isAbsolute, posix, sep } from "node:path";
import { pathFrom, routeOf, type Page, type Sites } from "../../site";

/** A scheme, or a template that fills in the start. */
const ELSEWHERE = /^(?:[a-z][a-z\d+.-]*:|\/\/|[{$~@]|<%)/i;
/** A template's tag that finds a page from the one that it stands on. */
const RELATIVE_TAG = /ref\s+"[^/]/;

const slashed = (path: string): string => path.replaceAll(sep, "/");

/** Names the place that a URL leads to from a page. */
export function placeOf(url: string, page: Page, sites: Sites): string {
  if (ELSEWHERE.test(url)) return RELATIVE_TAG.test(url) ? `${page.file} ${url}` : url;
  const [, path = "", rest = ""] = /^([^?#]*)(.*)$/s.exec(url)!;
  const site = sites.siteOf(page);
  const plain = path.replaceAll("%20", " ");
  const relative = (): string => (path === "" ? page.file : posix.join(slashed(dirname(page.file)), plain));
  const file = path.startsWith("/") ? (site.pathAt?.(plain) ?? site.folder + plain) : relative();
  return routeOf(slashed(file).replace(site.generator === "mdbook" ? /README\.md$/ : /^$/, "")) + rest;
}

/** The URL that leads from `to` where this one leads from `from`. */
export function moveUrl(url: string, from: Page, to: Page, sites: Sites): string | undefined {
  if (from.file === to.file || ELSEWHERE.test(url)) return url;
  const [site, own] = [sites.siteOf(from), sites.siteOf(to)];
  if (
    !isAbsolute(from.file) ||
    !isAbsolute(to.file) ||
    site.generator !== own.generator ||
    site.folder !== own.folder
  ) {
    return undefined;
  }
  if (url.startsWith("/")) return url;
  if (url.startsWith("#")) {
    const page = sites.addressOf(to, from);
    return page?.form === "url" ? page.target + url : undefined;
  }
  const [, path = "", rest = ""] = /^([^?#]*)(.*)$/s.exec(url)!;
  const isIndex = ({ file }: Page): boolean => /[/\\](?:_?index|readme)\.[^/\\]+$/i.test(file);
  if (dirname(from.file) === dirname(to.file) && isIndex(from) === isIndex(to)) return url;
  // Elsewhere a browser follows it from the page's URL, which need not mirror the file's path.
  const namesFile = /\.(?!html?$)[a-z]\w*$/i.test(path) && !["hugo", "unknown"].includes(site.generator);
  if (!namesFile && !["github", "vitepress", "mdbook", "asciidoctor"].includes(site.generator)) return undefined;
  const folder = posix.join("/", slashed(dirname(to.file)));
  const way = pathFrom(dirname(to.file), dirname(from.file));
  // Going by way of the page's own folder cancels a step out of it and back in.
  const shortest = posix.relative(folder, posix.join(folder, way, path)) || ".";
  return shortest.replaceAll(" ", "%20") + (path.endsWith("/") ? "/" : "") + rest;
}
