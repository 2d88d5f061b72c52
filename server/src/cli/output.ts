import picocolors from "picocolors";
import { remembering } from "../collections";
import { nameFrom } from "../engine/paths";

const JSON_VERSION = 1;
const REMEMBERED_PATHS = 50_000;
/**
 * Control characters can move the cursor or retitle the window, and direction marks can reorder a line.
 * CI runners read `##[` and `##vso[` as commands, anywhere in a line.
 */
const UNSAFE_IN_JSON = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|\[(?<=##(?:vso)?\[)/g;
/** JSON escapes the first 32 by itself. */
const UNSAFE = new RegExp(`[\\0-\\x1f]|${UNSAFE_IN_JSON.source}`, "g");

function hasColour(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false";
  return Boolean(stream.isTTY) && TERM !== "dumb";
}

/** For standard output. */
export const colours = picocolors.createColors(hasColour(process.stdout));

function escape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** A user's text or file name, made safe for one line of a terminal. */
export function printable(text: string): string {
  return text.replace(UNSAFE, escape);
}

/** Relative to the working directory, with forward slashes. */
export const shownPath: (file: string) => string = remembering(REMEMBERED_PATHS, (file) => {
  const name = nameFrom(process.cwd(), file) || ".";
  // A runner reads a line that starts with "::" as a command.
  return /^\s*::/.test(name) ? `./${name}` : name;
});

/** `file:line:column`, counted from 1, which terminals turn into a link. */
export function shownPlace(file: string, { line, character }: { line: number; character: number }): string {
  return `${printable(shownPath(file))}:${line + 1}:${character + 1}`;
}

export { counted } from "../rules/phrases";

export function print(lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${line}\n`).join(""));
}

/** JSON with some characters of its strings escaped: by default those unsafe in a terminal or a log. */
export function safeJson(value: object, escaped: RegExp = UNSAFE_IN_JSON, indent?: number): string {
  return JSON.stringify(value, undefined, indent).replace(escaped, escape);
}

/** Prints the fields in the object that every `--format json` gives. */
export function printJson(modelId: string, fields: object): void {
  print([safeJson({ version: JSON_VERSION, model: modelId, ...fields }, UNSAFE_IN_JSON, 2)]);
}

/** One line on standard error. On a terminal it takes the place of the progress bar. */
export function warn(message: string): void {
  const clear = process.stderr.isTTY && process.env.TERM !== "dumb" ? "\r\x1b[K" : "";
  process.stderr.write(`${clear}sayonce: ${printable(message)}\n`);
}
