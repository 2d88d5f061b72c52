import { access, constants, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { InputError, messageOf } from "../errors";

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
