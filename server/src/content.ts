import { createHash } from "node:crypto";

const HASH_BYTES = 10;

/** A name for a text, in hexadecimal, that is the same on every machine. */
export function contentHash(text: string): string {
  return createHash("sha256").update(text).digest().toString("hex", 0, HASH_BYTES);
}

/** Orders by code unit: unlike `localeCompare`, the same everywhere. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
