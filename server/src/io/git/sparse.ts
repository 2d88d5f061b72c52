import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { decodeText, type DocsFinder } from "../files";
import { gitFoldersOf } from "./folder";
import { listGit, readObjects } from "./process";

/** The files that a sparse checkout has and does not put on disk, with the ids of their contents. */
export async function filesOutsideCheckout(folder: string): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  if (!existsSync(join((await gitFoldersOf(folder)).own, "info", "sparse-checkout"))) return ids;
  for (const entry of await listGit(folder, ["ls-files", "-z", "-t", "--stage"])) {
    const [, id, name] = /^S 100\d+ (\w+) \d\t(.+)$/s.exec(entry) ?? [];
    if (id && name && !existsSync(resolve(folder, name))) ids.set(resolve(folder, name), id);
  }
  return ids;
}

/** The texts of the docs among those, as far as the clone has them. */
export async function docsOutsideCheckout(folder: string, finder: DocsFinder): Promise<Map<string, string>> {
  const docs: [file: string, id: string][] = [];
  for (const entry of await filesOutsideCheckout(folder)) if (await finder.accepts(entry[0])) docs.push(entry);
  const objects = await readObjects(
    folder,
    docs.map(([, id]) => id),
  );
  return new Map(objects.flatMap((object, at) => (object ? [[docs[at]![0], decodeText(object.bytes)] as const] : [])));
}
