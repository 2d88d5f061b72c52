import { statSync, type BigIntStats } from "node:fs";

/** Some file systems keep times to two seconds, so a file that is younger may change again and keep its times. */
const MIN_AGE_MILLISECONDS = 2000n;

/** For many files, this costs a fraction of what a promise for each does. */
export function statsOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** Stays the same for as long as a file's contents do. */
export function stampOf({ size, mtimeNs, ctimeNs, ino }: BigIntStats): string {
  return `${size} ${mtimeNs} ${ctimeNs} ${ino}`;
}

/** Take it before reading the file. There is none for a file that has only just changed. */
export function trustedStampOf(path: string): string | undefined {
  const stats = statsOf(path);
  const settled = BigInt(Date.now()) - MIN_AGE_MILLISECONDS;
  return stats && stats.mtimeMs < settled && stats.ctimeMs < settled ? stampOf(stats) : undefined;
}
