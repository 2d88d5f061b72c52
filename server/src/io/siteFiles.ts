import { existsSync, readFileSync, statSync } from "node:fs";
import type { Files } from "../site";
import { decodeText } from "./files/decode";

const LARGEST_CONFIGURATION = 1 << 20;

function read(path: string): string | undefined {
  try {
    // A pipe or a device would never end.
    const stats = statSync(path);
    return stats.isFile() && stats.size <= LARGEST_CONFIGURATION ? decodeText(readFileSync(path)) : undefined;
  } catch {
    return undefined;
  }
}

export const SITE_FILES: Files = { exists: existsSync, read };
