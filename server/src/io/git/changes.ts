import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { groupBy } from "../../collections";
import { InputError } from "../../errors";
import { isWithin } from "../../paths";
import { decodeText, MAXIMUM_FILE_BYTES, type DocsFinder } from "../files";
import { statsOf } from "../files/stamp";
import { findRenames } from "../renames";
import { realPathOf } from "../writable";
import { contentOf, filteredAmong } from "./filters";
import { repositoryOf } from "./folder";
import { listGit, readObject, readObjects } from "./process";
import { filesOutsideCheckout } from "./sparse";
import { stagedAmong } from "./staged";

/** What a workspace reads. Git's own idea of which files count is another one. */
export interface Docs {
  readonly finder: DocsFinder;
  readonly paths: readonly string[];
}

const SHA1_DIGITS = 40;

/** From each regular file below the folder to the id of its contents. */
async function filesAt(folder: string, commit: string | undefined): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  for (const entry of commit ? await listGit(folder, ["ls-tree", "-r", "-z", commit]) : []) {
    const [, id, name] = /^100\d+ blob (\w+)\t(.+)$/s.exec(entry) ?? [];
    if (id && name) ids.set(resolve(folder, name), id);
  }
  return ids;
}

/** Those of a submodule have a history of their own. */
async function docsOfRepository(folder: string, { finder, paths }: Docs): Promise<string[]> {
  const files = (await finder.list(paths)).files.filter((file) => isWithin(folder, file));
  const top = repositoryOf(folder);
  return [...groupBy(files, dirname)].flatMap(([parent, own]) => (repositoryOf(parent) === top ? own : []));
}

/**
 * The id that each doc had at the commit, those that have gone since included. The commit may know a doc by another
 * name: that of a link to it or from it, or the same in another letter case.
 */
async function earlierIds(
  folder: string,
  commit: string | undefined,
  present: readonly string[],
  docs: Docs,
): Promise<Map<string, string>> {
  const [tree, realFolder] = [await filesAt(folder, commit), await realPathOf(folder)];
  const realNameOf = async (file: string): Promise<string> =>
    join(folder, relative(realFolder, await realPathOf(file)));
  const [ids, unmatched] = [new Map<string, string>(), new Map<string, string>()];
  for (const file of present) {
    const name = tree.has(file) ? file : await realNameOf(file);
    if (tree.has(name)) ids.set(file, tree.get(name)!);
    else unmatched.set(name, file);
    tree.delete(name);
  }
  const outside = await filesOutsideCheckout(folder);
  for (const [file, id] of tree) {
    if (!docs.finder.formatOf(file) || outside.has(file)) continue;
    if (existsSync(file)) {
      const own = unmatched.size > 0 && unmatched.get(await realNameOf(file));
      if (own) ids.set(own, id);
    } else if (docs.paths.some((path) => isWithin(path, file)) && (await docs.finder.accepts(file))) ids.set(file, id);
  }
  return ids;
}

async function bytesOf(file: string): Promise<Buffer | undefined> {
  const stats = statsOf(file);
  return stats?.isFile() && stats.size <= MAXIMUM_FILE_BYTES ? readFile(file).catch(() => undefined) : undefined;
}

/** `git diff` would answer this too, but it runs the repository's filters to do so. */
function hasId(bytes: Buffer, id: string): boolean {
  const hash = createHash(id.length === SHA1_DIGITS ? "sha1" : "sha256");
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === id;
}

function differInLineEndsAtMost(a: string, b: string): boolean {
  return a.replaceAll("\r\n", "\n") === b.replaceAll("\r\n", "\n");
}

/**
 * The earlier text of each doc below the folder that has changed since the commit, by absolute path. Uncommitted
 * changes count. A new doc has the text "", and a renamed one stands under its new name only.
 */
export async function changesFrom(
  folder: string,
  commit: string | undefined,
  docs: Docs,
): Promise<Map<string, string>> {
  const present = await docsOfRepository(folder, docs);
  const ids = await earlierIds(folder, commit, present, docs);

  const staged = await stagedAmong(folder, ids);
  const unread = new Set([...present, ...ids.keys()]);
  for (const { file, isSure } of staged) if (isSure) unread.delete(file);

  const added = new Map<string, string>();
  let altered: { readonly file: string; readonly id: string; readonly now?: Buffer }[] = [];
  for (const file of unread) {
    const [id, now] = [ids.get(file), await bytesOf(file)];
    if (!id && now) added.set(file, decodeText(now));
    if (id && !(now && hasId(now, id))) altered.push({ file, id, now });
  }
  const asStaged = new Set(staged.map(({ file }) => file));
  const unchanged = await filteredAmong(
    folder,
    altered.map(({ file }) => file).filter((file) => asStaged.has(file)),
  );
  altered = altered.filter(({ file }) => !unchanged.has(file));

  const [changes, deleted] = [new Map<string, string>(), new Map<string, string>()];
  const objects = await readObjects(
    folder,
    altered.map(({ id }) => id),
  );
  for (const [index, { file, now }] of altered.entries()) {
    const object = objects[index];
    if (!object && !now) continue;
    if (!object) throw new InputError(`This partial clone lacks the earlier text of ${file}. Clone without a filter.`);
    const before = decodeText(await contentOf(object.bytes, folder, now));
    if (!now) deleted.set(file, before);
    else if (!differInLineEndsAtMost(before, decodeText(now))) changes.set(file, before);
  }

  for (const file of added.keys()) changes.set(file, "");
  for (const [to, from] of findRenames(deleted, added)) {
    changes.set(to, deleted.get(from)!);
    deleted.delete(from);
  }
  return new Map([...changes, ...deleted]);
}

/** Undefined where there is no git, no repository, no such revision, or no such file in it. */
export async function textAt(file: string, revision: string): Promise<string | undefined> {
  const real = await realPathOf(file);
  const object = await readObject(dirname(real), `${revision}:./${basename(real)}`).catch(() => undefined);
  return object?.type === "blob"
    ? decodeText(await contentOf(object.bytes, dirname(real), await bytesOf(real)))
    : undefined;
}
