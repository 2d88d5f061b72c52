// What the index knows of a code sample without its text: enough to find its copies.
import { linesOfSample, type CodeLine, type Sample } from "../prose";
import { keyOf } from "./table";

export interface SampleFacts extends Omit<Sample, "start" | "end" | "language"> {
  /** Equal for samples with the same lines. */
  readonly key: number;
  /** Equal for samples that differ at most in their numbers and quoted strings. */
  readonly shape: number;
  /** Equal for samples that differ at most in their versions, and 0 for one with none. */
  readonly unversioned: number;
  /** The `commandKey` of each of its commands. */
  readonly commands: readonly number[];
}

/** A command of a shell sample, without its prompt, and with the lines that continue it. */
export interface Command {
  readonly text: string;
  readonly lines: readonly CodeLine[];
}

const SHELL = /^(?:(?:ba|z|fi)?sh|shell.*|console|terminal|powershell|pwsh|ps1?|cmd|bat(?:ch)?)?$/i;
const PROMPT = /^(?:[$%]|PS.{0,40}>) /;
const VERSION = /(?<=[@:=~^>"' v-])\d+\.\d+(?:\.\d+)?(?![\w.])|(?<=@v?)\d+\b/g;
const VALUE = /\d+(?:\.\d+)*|"[^"\n]*"|'[^'\n]*'/g;

/** Where some lines have a prompt, the others are output. A sample with no language needs prompts to have commands. */
export function commandsIn(lines: readonly CodeLine[], language: string): Command[] {
  const hasPrompts = lines.some(({ text }) => PROMPT.test(text));
  if (!SHELL.test(language) || (language === "" && !hasPrompts && lines.length > 1)) return [];
  const groups: CodeLine[][] = [];
  lines.forEach((line, at) => (lines[at - 1]?.text.endsWith("\\") ? groups.at(-1)!.push(line) : groups.push([line])));
  return groups.flatMap((own) => {
    const text = own.map((line) => line.text.replace(/ ?\\$/, "")).join(" ");
    const isCommand = hasPrompts ? PROMPT.test(text) : !/^(?:#|\/\/)/.test(text);
    return isCommand ? { text: text.replace(PROMPT, "").replace(/ # .*/, ""), lines: own } : [];
  });
}

/** Its numbers and quoted strings, in order. */
export function valuesIn(code: string): string[] {
  return code.match(VALUE) ?? [];
}

export function commandKey({ text }: Command): number {
  return keyOf(text)[0];
}

export function factsOfSample(source: string, sample: Sample): SampleFacts {
  const { next, section, alternative, language } = sample;
  const lines = linesOfSample(source, sample);
  const text = lines.map((line) => line.text).join("\n");
  const [key, shape] = [keyOf(text)[0], keyOf(text.replace(VALUE, "0"))[0]];
  const masked = text.replace(VERSION, "#");
  const unversioned = masked === text ? 0 : keyOf(masked)[0];
  return { next, section, alternative, key, shape, unversioned, commands: commandsIn(lines, language).map(commandKey) };
}
