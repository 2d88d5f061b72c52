import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { CONFIGURATION_FILE, DEFAULT_CONFIGURATION } from "../io/configuration";
import { DocsFinder, findRoot, isWithin } from "../io/files";

/** What one project reads. */
export interface Layout {
  readonly root: string;
  /** Empty where no workspace folder is involved: then only open documents are read, never their neighbours. */
  readonly paths: readonly string[];
  readonly nestedRoots: readonly string[];
  /** Whether the root is a place for the writer's labels and kept repetitions. */
  readonly canStore: boolean;
}

/** For untitled buffers in a window with no folder. The server's own folder holds no configuration to pick up. */
export const UNTITLED_LAYOUT: Layout = { root: __dirname, paths: [], nestedRoots: [], canStore: false };

/** For a file outside every workspace folder. */
export async function loneLayout(file: string): Promise<Layout> {
  return { root: await findRoot(file), paths: [], nestedRoots: [], canStore: true };
}

/** The folders below `folder` that hold docs and have a configuration of their own. */
async function configuredBelow(folder: string, finder: DocsFinder): Promise<string[]> {
  const found: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const path = entry.isDirectory() && join(folder, entry.name);
    if (!path || (await finder.whyNot(path, true))) continue;
    if (existsSync(join(path, CONFIGURATION_FILE)) && (await finder.list([path])).files.length > 0) found.push(path);
    found.push(...(await configuredBelow(path, finder)));
  }
  return found;
}

/** Divides the workspace folders among their roots, so that each file is read once, under the nearest. */
export async function layoutsOf(folders: readonly string[]): Promise<Layout[]> {
  const pathsByRoot = new Map<string, string[]>();
  for (const folder of folders) {
    for (const path of [folder, ...(await configuredBelow(folder, new DocsFinder(folder, DEFAULT_CONFIGURATION)))]) {
      const root = await findRoot(path);
      pathsByRoot.set(root, [...new Set([...(pathsByRoot.get(root) ?? []), path])]);
    }
  }
  const roots = [...pathsByRoot.keys()];
  return [...pathsByRoot].map(([root, paths]) => ({
    root,
    paths: paths.filter((path) => !paths.some((other) => other !== path && isWithin(other, path))),
    nestedRoots: roots.filter((other) => other !== root && isWithin(root, other)).sort(),
    canStore: true,
  }));
}
