// Editions that a site's own files declare.
import { join, posix } from "node:path";
import { groupBy } from "../../collections";
import { docusaurusScript } from "../generators/docusaurus";
import { hugoLanguages } from "../generators/hugo";
import { itemsAt, settingsIn, textAt, valueAt } from "../settings";
import type { Files } from "../types";
import { isEnglish, newestFirst } from "./names";
import { parentOf, type Tree } from "./tree";
import type { Edition } from "./types";

/** What a site says of some folders. It overrules what their names suggest. */
export interface Declared {
  readonly folders: readonly string[];
  /** Those of them that are not being written. */
  readonly editions: readonly Edition[];
}

const DOCUSAURUS_VERSIONS =
  /^(.*?)(?:([^/]+_)?versioned_docs|i18n\/[^/]+\/docusaurus-plugin-content-docs(?:-([^/]+))?)$/;

function docusaurus(parent: string, root: string, tree: Tree, files: Files): Declared | undefined {
  const [matches, site = "", prefix, id] = DOCUSAURUS_VERSIONS.exec(parent) ?? [];
  if (!matches) return undefined;
  const [home, all] = [join(root, site), tree.children.get(parent)!];
  const [newest] = itemsAt(settingsIn(files, home, `${prefix ?? (id ? `${id}_` : "")}versions.json`));
  const hasNoCurrent = /\bincludeCurrentVersion["']? *: *false\b/.test(docusaurusScript(files, home) ?? "");
  const editions = all.flatMap((path): Edition[] => {
    const name = /\/version-([^/]+)$/.exec(path)?.[1];
    return name && !(hasNoCurrent && name === newest) ? [{ path, name, kind: "snapshot" }] : [];
  });
  return { folders: all, editions };
}

function hugo(home: string, root: string, tree: Tree, files: Files): Declared | undefined {
  if (!tree.children.get(home)!.some((path) => posix.basename(path).startsWith("content"))) return undefined;
  const { byLocale, original } = hugoLanguages(files, join(root, home)) ?? {};
  const all = Object.entries(byLocale ?? {}).flatMap(([name, settings]): Edition[] => {
    const path = posix.join(home, textAt(settings, "contentDir") ?? "content").replace(/\/$/, "");
    return tree.has(path) ? [{ path, name: name.toLowerCase(), kind: "translation" }] : [];
  });
  const written = all.find(({ name }) => (original ? name === original.toLowerCase() : isEnglish(name)))?.path;
  return written
    ? { folders: all.map(({ path }) => path), editions: all.filter(({ path }) => path !== written) }
    : undefined;
}

/** Each version of a component has an `antora.yml`, wherever it stands. */
function antora(root: string, tree: Tree, files: Files): Declared[] {
  const components = [...tree.children.keys()].flatMap((modules) => {
    const path = parentOf(modules);
    const settings = posix.basename(modules) === "modules" && settingsIn(files, join(root, path), "antora.yml");
    const version = valueAt(settings, "version");
    const name = typeof version === "string" || typeof version === "number" ? String(version) : "current";
    return textAt(settings, "name") ? [{ component: textAt(settings, "name"), path: modules, name }] : [];
  });
  return [...groupBy(components, ({ component }) => component).values()].map((versions) => {
    const [newest] = versions.map(({ name }) => name).sort(newestFirst);
    const older = versions.filter(({ name }) => name !== newest);
    return {
      folders: older.length > 0 ? versions.map(({ path }) => parentOf(path)) : [],
      editions: older.map(({ path, name }) => ({ path, name, kind: "version" })),
    };
  });
}

export function declaredEditions(root: string, tree: Tree, files: Files): Declared[] {
  const inFolders = [...tree.children.keys()].flatMap(
    (folder) => docusaurus(folder, root, tree, files) ?? hugo(folder, root, tree, files) ?? [],
  );
  return [...inFolders, ...antora(root, tree, files)];
}
