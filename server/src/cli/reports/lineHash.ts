// GitHub tells alerts apart by `primaryLocationLineHash`. Its upload action works the same value out again, and warns
// of each that differs.
import { readFileSync } from "node:fs";

const WINDOW = 100;
const BASE = 37n;

/** For each line, its first characters and those after it, less spaces and tabs. */
function windowsOf(source: string): string[] {
  const text = `${source.replace(/\r\n?/g, "\n").replace(/[ \t]/g, "")}\uffff`;
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  return starts.map((start) => text.slice(start, start + WINDOW));
}

function hashOf(window: string): string {
  let hash = 0n;
  for (let at = 0; at < WINDOW; at++) hash = BigInt.asUintN(64, BASE * hash + BigInt(window.charCodeAt(at) || 0));
  return hash.toString(16);
}

export class LineHashes {
  private readonly windows = new Map<string, string[]>();

  /** `line` counts from 0. Undefined where the file cannot be read. */
  at(file: string, line: number): string | undefined {
    try {
      if (!this.windows.has(file)) this.windows.set(file, windowsOf(readFileSync(file, "utf8")));
    } catch {
      return undefined;
    }
    const windows = this.windows.get(file)!;
    const own = windows[line];
    return own && `${hashOf(own)}:${windows.slice(0, line + 1).filter((window) => window === own).length}`;
  }
}
