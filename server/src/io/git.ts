import { createHash } from "node:crypto";
import { lstat, readFile } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { InputError } from "../errors";
import { formatOf } from "../prose";
import { decodeText, MAXIMUM_FILE_BYTES } from "./files";
import { readObject, readObjects, runGit } from "./gitProcess";
import { findRenames } from "./renames";

const SHA1_DIGITS = 40;
const FETCH_ALL = "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.";

async function isShallow(root: string): Promise<boolean> {
  const { ok, output, complaint } = await runGit(root, ["rev-parse", "--is-shallow-repository"]);
  if (ok) return output.toString().trim() === "true";
  if (complaint.startsWith("not a git repository")) throw new InputError(`${root} is not in a git repository.`);
  throw new InputError(`Git cannot read ${root}: ${complaint}`);
}

/** Where HEAD parted from the revision, so that what the other branch did since does not count as a change. */
async function baseCommit(root: string, revision: string): Promise<string | undefined> {
  const shallow = await isShallow(root);
  const commit = await readObject(root, `${revision}^{commit}`);
  if (!commit) {
    // Before the first commit, everything is new.
    if (revision === "HEAD") return undefined;
    if (shallow) throw new InputError(`This shallow clone has no revision "${revision}". ${FETCH_ALL}`);
    throw new InputError(`Git knows no revision "${revision}". Check its spelling, or fetch it.`);
  }
  const { ok, output } = await runGit(root, ["merge-base", commit.id, "HEAD"]);
  if (ok) return output.toString().trim();
  if (shallow) throw new InputError(`This shallow clone lacks the history back to "${revision}". ${FETCH_ALL}`);
  return commit.id;
}

async function list(root: string, args: Parameters<typeof runGit>[1]): Promise<string[]> {
  const { ok, output, complaint } = await runGit(root, args);
  if (!ok) throw new InputError(`Git cannot list the files of ${root}: ${complaint}`);
  return output.toString().split("\0");
}

/** From the name of each regular doc below the root to the id of its contents. */
async function docsAt(root: string, commit: string): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  for (const entry of await list(root, ["ls-tree", "-r", "-z", commit])) {
    const [, id, name] = /^100\d+ blob (\w+)\t(.+)$/s.exec(entry) ?? [];
    if (id && name && formatOf(name)) ids.set(name, id);
  }
  return ids;
}

async function bytesOf(file: string): Promise<Buffer | undefined> {
  const stats = await lstat(file).catch(() => undefined);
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
 * The earlier text of each doc below the root that has changed since HEAD parted from the revision, by absolute path.
 * Uncommitted changes count. A new doc has the text "", and a renamed one stands under its new name only.
 */
export async function changesSince(root: string, revision: string): Promise<Map<string, string>> {
  const commit = await baseCommit(root, revision);
  const ids = commit ? await docsAt(root, commit) : new Map<string, string>();
  const present = await list(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);

  const added = new Map<string, string>();
  const altered: { readonly file: string; readonly id: string; readonly now?: string }[] = [];
  for (const name of new Set([...ids.keys(), ...present.filter((name) => formatOf(name))])) {
    const [file, id] = [resolve(root, name), ids.get(name)];
    const bytes = await bytesOf(file);
    if (!id && bytes) added.set(file, decodeText(bytes));
    if (id && !(bytes && hasId(bytes, id))) altered.push({ file, id, now: bytes && decodeText(bytes) });
  }
  // A sparse checkout lacks files that were never deleted, and may lack their objects, so these are read last.
  altered.sort((a, b) => Number(a.now === undefined) - Number(b.now === undefined));

  const [changes, deleted] = [new Map<string, string>(), new Map<string, string>()];
  const objects = await readObjects(
    root,
    altered.map(({ id }) => id),
  );
  for (const [index, { file, now }] of altered.entries()) {
    const object = objects[index];
    if (!object && now === undefined) continue;
    if (!object) throw new InputError(`This partial clone lacks ${file} at "${revision}". Clone without a filter.`);
    const before = decodeText(object.bytes);
    if (now === undefined) deleted.set(file, before);
    else if (!differInLineEndsAtMost(before, now)) changes.set(file, before);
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
  const object = await readObject(dirname(file), `${revision}:./${basename(file)}`).catch(() => undefined);
  return object?.type === "blob" ? decodeText(object.bytes) : undefined;
}
