// Reads generators' settings as data. A file that does not parse has none.
import { join } from "node:path";
import ignore from "ignore";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import type { Files, Source } from "./types";

const FRONT_MATTER = /^\uFEFF?(---|\+\+\+)[ \t]*(?:\r\n?|\n)([^]*?)(?<=[\r\n])\1[ \t]*(?:\r\n?|\n|$)/;
/** Matching a pattern with more stars can take years. */
const MOST_STARS = 4;

function parse(text: string, isToml: boolean): unknown {
  const plain = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  try {
    return (isToml ? parseToml(plain) : parseYaml(plain, { logLevel: "silent", uniqueKeys: false })) ?? {};
  } catch {
    return {};
  }
}

/** A site is asked for once for each folder, and its navigation can run to thousands of lines. */
const parsedSettings = new WeakMap<Files, Map<string, unknown>>();

/** The first of these YAML, JSON or TOML files that the folder has. */
export function settingsIn(files: Files, folder: string, ...names: string[]): unknown {
  const name = names.find((each) => files.exists(join(folder, each)));
  if (name === undefined) return undefined;
  const [path, known] = [join(folder, name), parsedSettings.get(files) ?? new Map<string, unknown>()];
  parsedSettings.set(files, known);
  if (!known.has(path)) known.set(path, parse(files.read(path) ?? "", name.endsWith(".toml")));
  return known.get(path);
}

/** The text of the first of these scripts that the folder has, less its lines of comment. */
export function scriptIn(files: Files, folder: string, ...names: string[]): string | undefined {
  const name = names.find((each) => files.exists(join(folder, each)));
  return name && (files.read(join(folder, name)) ?? "").replace(/^[ \t]*(?:\/\/|#).*/gm, "");
}

/** Where the front matter ends, or else the BOM. */
export function frontMatterEnd(source: string): number {
  return FRONT_MATTER.exec(source)?.[0].length ?? Number(source.startsWith("\uFEFF"));
}

/** Undefined if the page has none. */
export function frontMatterOf({ source }: Source): unknown {
  const [, mark, text] = FRONT_MATTER.exec(source) ?? [];
  return text === undefined ? undefined : parse(text, mark === "+++");
}

export function valueAt(settings: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], settings);
}

export function textAt(settings: unknown, ...keys: string[]): string | undefined {
  const value = valueAt(settings, ...keys);
  return typeof value === "string" ? value : undefined;
}

/** A list's items, or a map's values. */
export function itemsAt(settings: unknown, ...keys: string[]): unknown[] {
  const value = valueAt(settings, ...keys);
  return typeof value === "object" && value !== null ? Object.values(value) : [];
}

/** The strings that a script gives to a name, alone or in a list. */
export function stringsAt(script: string, name: string): string[] {
  const values = script.matchAll(
    new RegExp(String.raw`\b${name}["']? *(?::|\+?=)\s*(\[[^\]]{0,5000}\]|["'\x60].{0,500}?["'\x60])`, "g"),
  );
  return [...values].flatMap(([, value]) => [...value!.matchAll(/["'`]([^"'`\n]*)["'`]/g)].map(([, text]) => text!));
}

/** Whether a path below the site's folder matches one of these patterns, which are written as in `.gitignore`. */
export function matchesAny(patterns: readonly unknown[], path: string): boolean {
  const usable = patterns.filter(
    (pattern): pattern is string => typeof pattern === "string" && pattern.split(/\*+/).length <= MOST_STARS + 1,
  );
  return ignore({ allowRelativePaths: true }).add(usable).ignores(path);
}

/** Patterns that start at the site's folder, as `matchesAny` takes them. */
export function anchored(patterns: readonly unknown[]): string[] {
  return patterns.flatMap((pattern) => (typeof pattern === "string" ? pattern.replace(/^(?:\.?\/)?/, "/") : []));
}
