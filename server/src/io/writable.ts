import { access, constants, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { InputError, messageOf } from "../errors";
import { pathInside } from "./files/root";

/** Turns a refusal by the disk into a one-line error that names the path. */
export async function naming<T>(path: string, write: Promise<T>): Promise<T> {
  try {
    return await write;
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new InputError(`Cannot write ${path}: ${messageOf(error).replace(/^\w+: ([^,]+),.*$/s, "$1")}.`);
  }
}

/** Fails before long work, not after it, if the folder cannot be made or written. */
export async function checkWritable(folder: string): Promise<void> {
  let nearest = resolve(folder);
  let status = await stat(nearest).catch(() => undefined);
  while (!status && nearest !== dirname(nearest))
    status = await stat((nearest = dirname(nearest))).catch(() => undefined);
  if (!status?.isDirectory()) throw new InputError(`Cannot write ${folder}: ${nearest} is not a folder.`);
  await naming(folder, access(nearest, constants.W_OK));
}

/** Follows the links in as much of the path as exists. */
export async function realPathOf(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch {
    return dirname(path) === path ? path : join(await realPathOf(dirname(path)), basename(path));
  }
}

/** A cloned repository can hold a link to any file of the user's. A path outside the root is the user's own choice. */
export async function checkStaysInside(root: string, path: string): Promise<void> {
  if (pathInside(root, path) === undefined) return;
  const target = await realPathOf(resolve(path));
  if (pathInside(await realPathOf(resolve(root)), target) === undefined) {
    throw new InputError(`Cannot write ${path}: a link leads to ${target}, which is outside ${root}.`);
  }
}
