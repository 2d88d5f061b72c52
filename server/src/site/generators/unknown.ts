// Many sites are built by a program of their own. Their links show which URL a page gets.
import { basename, dirname, join, posix } from "node:path";
import { groupBy } from "../../collections";
import { isWithin } from "../../paths";
import type { Title } from "../../prose";
import { anchorOf, GITHUB, type AnchorRules } from "../anchors";
import { encodePath, pathFrom, routeOf, urlAddress } from "../paths";
import { frontMatterOf, valueAt } from "../settings";
import type { Files, Listed, Page, Site, Source } from "../types";
import { ANY_ID } from "./github";

/** How links are written. */
interface Habit {
  /** The folder that `prefix` stands for, below the root. */
  readonly folder: string;
  /** What a URL starts with, or nothing if it is relative to the linking file. */
  readonly prefix: string | undefined;
  readonly ending: string;
  links: number;
}

const FEWEST_LINKS = 5;
/** Where more links than this lead to no file, a page's URL is trusted only if some link already has it. */
const MOST_STRAY_LINKS = 0.2;
const LINK = /\]\((?![a-z][\w+.-]*:|\/\/)([^()\s#?]{1,300})[#?) ]/g;
const ENDING = /(?:\/|\.html|\.mdx?)?$/;
/** Generators agree on a title of words and single spaces. */
const RULES: AnchorRules = {
  slug: (text) => (/^[a-z][a-z\d]*(?:[ -][a-z\d]+)*[?!]?$/i.test(text) ? GITHUB.slug(text) : ""),
  explicit: ANY_ID,
};

const FRAMEWORKS = [
  ...["astro", "next", "nuxt", "eleventy"].flatMap((name) => ["js", "mjs", "ts"].map((end) => `${name}.config.${end}`)),
  ...[".eleventy.js", "gatsby-config.js", "config.rb", "_config.yml"],
];

/** Many generators give a first-level heading no anchor. */
function anchorIn(page: Page, title: Title): string | undefined {
  return title.level === 1 ? title.id : anchorOf(page, title, RULES);
}

/** The one route that shares the most final segments with a URL, and what each has before them. */
function splitAtRoute(
  url: string,
  routesByName: ReadonlyMap<string, string[]>,
): [folder: string, prefix: string] | undefined {
  const segments = url.split("/");
  let candidates = routesByName.get(segments.at(-1)!) ?? [];
  let shared = 1;
  for (; shared < segments.length - 1; shared++) {
    const tail = `/${segments.slice(-shared - 1).join("/")}`;
    const closer = candidates.filter((route) => `/${route}`.endsWith(tail));
    if (closer.length === 0) break;
    candidates = closer;
  }
  const [route, next] = candidates.toSorted((a, b) => a.split("/").length - b.split("/").length);
  if (route === undefined || next?.split("/").length === route.split("/").length) return undefined;
  return [route.split("/").slice(0, -shared).join("/"), segments.slice(0, -shared).join("/")];
}

/** The habits, the commonest first, and the URLs from the site's root that were seen. */
function habitsOf(
  root: string,
  pages: readonly Listed[],
  sample: readonly Source[],
): { habits: Habit[]; rooted: string[] } {
  const routes = new Set(pages.map(({ file }) => routeOf(pathFrom(root, file))));
  const routesByName = groupBy([...routes], (route) => basename(route));
  const habits = new Map<string, Habit>();
  const rooted: string[] = [];
  for (const { file, source } of sample) {
    for (const [, url = ""] of source.matchAll(LINK)) {
      const ending = ENDING.exec(url)![0];
      if (ending === "" && /\.[a-z]{2,4}$/.test(url)) continue;
      const isRooted = url.startsWith("/");
      if (isRooted) rooted.push(url);
      const isRelative = !isRooted && routes.has(routeOf(posix.join(pathFrom(root, dirname(file)), url)));
      const [folder, prefix] = (isRooted ? splitAtRoute(routeOf(url), routesByName) : isRelative && [""]) || [];
      if (folder === undefined) continue;
      const key = JSON.stringify([folder, prefix, ending]);
      if (!habits.has(key)) habits.set(key, { folder, prefix, ending, links: 0 });
      habits.get(key)!.links++;
    }
  }
  return { habits: [...habits.values()].sort((a, b) => b.links - a.links), rooted };
}

function urlOf({ folder, prefix, ending }: Habit, root: string, from: string, to: string): string {
  const path = encodePath(pathFrom(prefix === undefined ? dirname(from) : join(root, folder), to));
  const route = routeOf(path);
  const isIndex = /^_?index\./.test(basename(to));
  const end = !isIndex ? ending : route === "" || (ending === "" && prefix !== undefined) ? "" : "/";
  const url = ending.startsWith(".md") ? path : route + end;
  return prefix === undefined ? url || "./" : `${prefix}/${url}`;
}

/** Whether a framework that has no rules here builds the page, so that a link to a file would be dead. */
export function isInFramework(root: string, file: string, files: Files): boolean {
  const folders = pathFrom(root, file).matchAll(/(?<=^|\/)(?:src|source|content|pages|app)\//g);
  return [...folders].some(({ index, input }) =>
    FRAMEWORKS.some((name) => files.exists(join(root, input.slice(0, index), name))),
  );
}

/** The site of a framework's pages that have too few links to learn from. */
export function siteWithoutLinks(root: string): Site {
  return {
    generator: "unknown",
    folder: root,
    publishes: () => true,
    addressOf: (from, to, title) =>
      title && from.file === to.file ? urlAddress(from, to, "", anchorIn(to, title)) : undefined,
  };
}

/** Undefined where the pages mostly link to each other's files, as on GitHub. */
export function unknownSite(root: string, pages: readonly Listed[], sample: readonly Source[]): Site | undefined {
  const { habits: all, rooted } = habitsOf(root, pages, sample);
  const habits = all.filter(({ links }) => links >= FEWEST_LINKS);
  const [commonest] = habits;
  // GitHub takes a file's path from the top of the repository too.
  if (!commonest || (commonest.ending.startsWith(".md") && !commonest.prefix && commonest.folder === ""))
    return undefined;
  const habitFor = (file: string): Habit | undefined => habits.find(({ folder }) => isWithin(join(root, folder), file));
  const isReliable = ({ folder, prefix }: Habit): boolean => {
    const same = all.filter((other) => other.folder === folder && other.prefix === prefix);
    // A link into a part of the site that has no files here, such as generated reference, says nothing.
    const topOf = (path: string): string => routeOf(path.split("/")[0]!);
    const tops = new Set(pages.map(({ file }) => topOf(pathFrom(join(root, folder), file))));
    const tried = rooted.filter(
      (url) => url.startsWith(`${prefix}/`) && tops.has(topOf(url.slice(`${prefix}/`.length))),
    ).length;
    return same.reduce((sum, { links }) => sum + links, 0) >= tried * (1 - MOST_STRAY_LINKS);
  };
  return {
    generator: "unknown",
    folder: commonest.prefix === undefined ? root : join(root, commonest.folder),
    publishes: ({ file }) => !/^_(?!index\.)/.test(basename(file)),
    addressOf(from, to, title) {
      const anchor = title ? anchorIn(to, title) : false;
      if (from.file === to.file) return urlAddress(from, to, "", anchor);
      const habit = habitFor(to.file);
      if (!habit) return undefined;
      const url = urlOf(habit, root, from.file, to.file);
      const movesItself = (page: Source): boolean =>
        ["slug", "permalink", "url"].some((key) => valueAt(frontMatterOf(page), key) !== undefined);
      const isSure =
        habit.prefix === undefined
          ? !movesItself(from) && !movesItself(to)
          : (isReliable(habit) && !movesItself(to)) ||
            sample.some(({ source }) => source.includes(`](${url})`) || source.includes(`](${url}#`));
      return isSure ? urlAddress(from, to, url, anchor) : undefined;
    },
    pathAt(url) {
      const habit = habits.find(({ prefix }) => prefix !== undefined && url.startsWith(`${prefix}/`));
      return habit && join(root, habit.folder, url.slice(habit.prefix!.length));
    },
  };
}
