// Few globs that match some pages and no others.
import { posix } from "node:path";
import { groupBy } from "../collections";

/** Fewer pages than this are no pattern. */
const MIN_NAMESAKES = 3;

/** With no character that a glob would take for its own. */
function literal(name: string): string {
  return name.replace(/[[\]{}]/g, "\\$&").replace(/[*!]/g, "?");
}

/** The outermost first, and not the root. */
function foldersAround(name: string): string[] {
  const steps = name.split("/");
  return steps.slice(1).map((_, at) => steps.slice(0, at + 1).join("/"));
}

/** Such as the README of each package in one folder. */
function namesakesOf(name: string): string {
  return name.split("/").map(literal).with(-2, "*").join("/");
}

export function commonFolderOf(names: readonly string[]): string {
  return foldersAround(names[0]!).findLast((folder) => names.every((name) => name.startsWith(`${folder}/`))) ?? "";
}

/** All the names are from the root. */
export function globsFor(names: readonly string[], others: readonly string[]): string[] {
  const isInFolder = (name: string): boolean => name.includes("/");
  const parentsOfOthers = new Set(others.map((name) => posix.dirname(name)));
  const mixed = new Set([...parentsOfOthers].flatMap((parent) => foldersAround(`${parent}/`)));
  const byNamesakes = groupBy(names.filter(isInFolder), namesakesOf);
  const hasPattern = [...byNamesakes.values()].some(({ length }) => length >= MIN_NAMESAKES);
  const taken = new Set(hasPattern ? others.filter(isInFolder).map(namesakesOf) : []);
  const trees = groupBy(names, (name) => foldersAround(name).find((folder) => !mixed.has(folder)));

  const globFor = (name: string, top: string | undefined): string => {
    if (!isInFolder(name)) return `/${literal(name)}`;
    const [parent, extension, namesakes] = [posix.dirname(name), posix.extname(name), namesakesOf(name)];
    const isPattern = byNamesakes.get(namesakes)!.length >= MIN_NAMESAKES && !taken.has(namesakes);
    if (isPattern && (!top || byNamesakes.size === 1)) return namesakes;
    if (top) return `${literal(top)}/**/*${extension}`;
    return parentsOfOthers.has(parent) ? literal(name) : `${literal(parent)}/*${extension}`;
  };
  const globs = [...trees].flatMap(([whole, own]) => {
    const isNested = whole && own.some((name) => posix.dirname(name) !== posix.dirname(own[0]!));
    const top = isNested ? commonFolderOf(own) : undefined;
    return own.map((name) => globFor(name, top));
  });
  return [...new Set(globs)].sort();
}
