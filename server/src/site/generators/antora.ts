import { dirname, join } from "node:path";
import { pathFrom } from "../paths";
import { settingsIn, textAt, valueAt } from "../settings";
import type { Detector, Files } from "../types";
import { attributesIn, idOf, xrefAddress, type Attributes } from "./asciidoctor";

const PLAYBOOKS = ["antora-playbook.yml", "local-antora-playbook.yml", "playbook.yml", "site.yml"];
/** How far above a component its playbook is looked for. */
const PLAYBOOK_LEVELS = 3;

/** Antora finds a file by its module, its family and its path below that, not by a path from the linking file. */
export function resourceOf(folder: string, file: string): { module: string; family: string; path: string } | undefined {
  const [, module, family, path] = /^([^/]+)\/(pages|partials|examples)\/(.+)/.exec(pathFrom(folder, file)) ?? [];
  return module && family && path ? { module, family, path } : undefined;
}

function playbookAbove(files: Files, folder: string, levels: number): unknown {
  return (
    settingsIn(files, folder, ...PLAYBOOKS) ??
    (levels > 0 ? playbookAbove(files, dirname(folder), levels - 1) : undefined)
  );
}

/** A value from outside holds against the page's own, unless it ends in `@`. */
function overriding(attributes: Attributes, settings: unknown): Attributes {
  const all = new Map(attributes);
  for (const name of ["idprefix", "idseparator", "sectids"]) {
    const value = valueAt(settings, "asciidoc", "attributes", name);
    if (value === null || (value === false && !all.has(name))) all.set(name, false);
    else if (typeof value === "string" && !(value.endsWith("@") && all.has(name)))
      all.set(name, value.replace(/@$/, ""));
  }
  return all;
}

export const antora: Detector = (home, file, around) => {
  const folder = join(home, "modules");
  const component = settingsIn(around, home, "antora.yml");
  // The layout alone tells it, though not the component's name.
  if (!/\.adoc$/.test(file) || (!component && !resourceOf(folder, file))) return undefined;
  return {
    generator: "antora",
    folder,
    publishes: (page) => /^pages(?:\/[^_.][^/]*)+$/.test(pathFrom(folder, page.file).replace(/^[^/]+\//, "")),
    addressOf(from, to, title) {
      const other = around.siteOf(to);
      const [here, there] = [resourceOf(folder, from.file), resourceOf(other.folder, to.file)];
      if (!here || !there) return undefined;
      const theirs = settingsIn(around, dirname(other.folder), "antora.yml");
      const playbook = playbookAbove(around, home, PLAYBOOK_LEVELS);
      const attributesAt = (offset: number): Attributes | undefined => {
        const all = overriding(overriding(attributesIn(to.source.slice(0, offset)), theirs), playbook);
        // The playbook is often in another repository, and often sets these.
        return playbook || (all.has("idprefix") && all.has("idseparator")) ? all : undefined;
      };
      let path = here.module === there.module && here.family === "pages" ? there.path : `${there.module}:${there.path}`;
      if (other.folder !== folder) {
        const [name, version] = [textAt(theirs, "name"), textAt(theirs, "version")];
        const isOtherVersion = name === textAt(component, "name") && version !== textAt(component, "version");
        if (!name || (isOtherVersion && !version)) return undefined;
        path = `${isOtherVersion ? `${version}@` : ""}${name}:${there.module}:${there.path}`;
      }
      return xrefAddress(from.file === to.file ? "" : path, to, title, title && idOf(to, title, attributesAt));
    },
  };
};
