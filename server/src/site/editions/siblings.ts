// Editions that show in the names of folders and pages.
import { posix } from "node:path";
import { isEnglish, isMoving, isNumbered, localeOf, newestFirst, splitLocale } from "./names";
import { parentOf, type Tree } from "./tree";
import type { Edition } from "./types";

const HOLDS_TRANSLATIONS = /^(?:i18n|l10n|locales?|langs?|translat\w+)$/i;
const HOLDS_VERSIONS = /version|archive|legacy|^old/i;
/** No department or tool is called so, as they are `it` and `hr`. */
const SURE_LOCALE = /-|^(?:zh|ja|ko|fr|es|ru)$/;

const nameOf = (folder: string): string => posix.basename(folder);

/** Where the original of a folder's editions may stand: in the folder itself, or beside one that only holds them. */
function originalsFor(parent: string, holder: RegExp, tree: Tree): string[] {
  if (!holder.test(nameOf(parent))) return [parent];
  return [parentOf(parent), ...tree.children.get(parentOf(parent))!];
}

function translationsIn(parent: string, tree: Tree): Edition[] {
  const all = tree.children.get(parent)!.flatMap((path): Edition[] => {
    const name = localeOf(nameOf(path));
    return name ? [{ path, name, kind: "translation" }] : [];
  });
  const mirrorsAny = ({ path, name }: Edition, others: readonly string[]): boolean =>
    others.some((other) => other !== path && tree.mirrors(path, other, SURE_LOCALE.test(name)));
  const originals = originalsFor(parent, HOLDS_TRANSLATIONS, tree);
  const [english] = all
    .filter(({ name }) => isEnglish(name))
    .sort((a, b) => a.name.length - b.name.length || Number(b.name === "en-us") - Number(a.name === "en-us"));
  // Some sites translate the names of their files too.
  if (english) return mirrorsAny(english, originals) ? all : all.filter((one) => one !== english);
  if (HOLDS_TRANSLATIONS.test(nameOf(parent))) return all;
  const others = [...originals, ...all.map(({ path }) => path)];
  return all.filter((one) => mirrorsAny(one, SURE_LOCALE.test(one.name) ? others : originals));
}

function versionsIn(parent: string, tree: Tree): Edition[] {
  const folders = tree.children.get(parent)!;
  const numbered = folders.filter((path) => isNumbered(nameOf(path)));
  // Chapters are numbered too, but with no "v".
  const mirrors = (path: string, other: string): boolean =>
    path !== other && tree.mirrors(path, other, /^[vr]/i.test(nameOf(path)));
  const areAlike = (a: string, b: string): boolean =>
    mirrors(a, b) || mirrors(b, a) || (a !== b && [a, b].every((path) => /^v/i.test(nameOf(path))));
  const named = numbered.length === 0 ? [] : [...numbered, ...folders.filter((path) => isMoving(nameOf(path)))];
  const originals = originalsFor(parent, HOLDS_VERSIONS, tree);
  const hasOriginal = numbered.some((path) => originals.some((other) => mirrors(path, other)));
  return named
    .filter(
      (path) =>
        (hasOriginal && numbered.includes(path)) ||
        numbered.some((other) => areAlike(path, other)) ||
        (numbered.includes(path) && named.some((other) => areAlike(path, other))),
    )
    .sort((a, b) => newestFirst(nameOf(a), nameOf(b)))
    .slice(hasOriginal ? 0 : 1)
    .map((path) => ({ path, name: nameOf(path), kind: "version" }));
}

function translatedPages({ pages }: Tree): Edition[] {
  return [...pages].flatMap((path): Edition[] => {
    const split = splitLocale(nameOf(path));
    if (!split) return [];
    const plain = posix.join(parentOf(path), split.plain);
    const hasOriginal = pages.has(plain) || (split.locale !== "en" && pages.has(plain.replace(/\.\w+$/, ".en$&")));
    return hasOriginal ? [{ path, name: split.locale, kind: "translation" }] : [];
  });
}

export function editionsByName(tree: Tree): Edition[] {
  const inFolders = [...tree.children.keys()].flatMap((parent) => [
    ...translationsIn(parent, tree),
    ...versionsIn(parent, tree),
  ]);
  return [...inFolders, ...translatedPages(tree)];
}
