import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError } from "../errors";
import { checkWritable, realPathOf } from "./writable";

/** A lock that its holder has not renewed for this long is that of a process that was killed. */
const STALE_AFTER_MS = 5000;
/** The wait outlasts such a lock. */
const RETRIES = { retries: 1000, minTimeout: 5, maxTimeout: 100, randomize: true, maxRetryTime: STALE_AFTER_MS + 3000 };

/** Runs `work` while no other window or command changes the path. The lock is a folder beside it. */
export async function withLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  const target = await realPathOf(path);
  await checkWritable(dirname(target));
  await mkdir(dirname(target), { recursive: true });
  // Loading it installs signal handlers, which a program that only reads should not get.
  const { lock } = await import("proper-lockfile");
  // By default a lock that is lost, as when the machine sleeps, ends the process.
  const options = { realpath: false, stale: STALE_AFTER_MS, retries: RETRIES, onCompromised: () => undefined };
  const release = await lock(target, options).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ELOCKED") throw error;
    throw new InputError(`Cannot write ${path}: another Sayonce holds ${target}.lock. Try again.`);
  });
  try {
    return await work();
  } finally {
    await release().catch(() => undefined);
  }
}
