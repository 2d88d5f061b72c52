import { closest } from "fastest-levenshtein";
import type { Node } from "jsonc-parser";
import { KINDS } from "../../rules";
import { FORMAT_NAMES, LineIndex } from "../../prose";
import { parseJson, propertiesOf } from "../json";
import { DEFAULT_CONFIGURATION } from "./defaults";
import { faultOfGlob } from "./globs";
import type { Configuration, ConfigurationProblem, Inclusion, LoadedConfiguration } from "./types";

type Report = (node: { offset: number; length: number }, message: string) => void;
/** Gives the value of a node, or reports what is wrong with it and gives nothing. */
type Reader<Value> = (node: Node, key: string, report: Report) => Value | undefined;

function expecting<Value>(expected: string, accepts: (value: unknown) => boolean): Reader<Value> {
  return (node, key, report) => {
    if (accepts(node.value)) return node.value as Value;
    report(node, `"${key}" must be ${expected}.`);
    return undefined;
  };
}

function oneOf<Value extends string>(...choices: Value[]): Reader<Value> {
  return (node, key, report) => {
    const value: unknown = node.value;
    if (choices.includes(value as Value)) return value as Value;
    const advice = typeof value === "string" ? ` Did you mean "${nearest(value, choices)}"?` : "";
    report(node, `"${key}" must be one of ${choices.map((choice) => `"${choice}"`).join(", ")}.${advice}`);
    return undefined;
  };
}

function listOf(what: string, faultOf: (item: string) => string | undefined = () => undefined): Reader<string[]> {
  return (node, key, report) => {
    if (node.type !== "array") return void report(node, `"${key}" must be a list of ${what}, in square brackets.`);
    return (node.children ?? []).flatMap((item) => {
      const value: unknown = item.value;
      const fault =
        typeof value === "string" && value.trim() !== "" ? faultOf(value) : "must be text that is not empty";
      if (fault) report(item, `Each entry of "${key}" ${fault}.`);
      return fault ? [] : [value as string];
    });
  };
}

/** The valid word that holds what was written, else the one that takes the fewest edits. */
function nearest(name: string, keys: string[]): string {
  const lower = name.toLowerCase();
  const related = keys.find((key) => lower.length > 2 && key.toLowerCase().includes(lower));
  return related ?? closest(lower, keys);
}

function objectOf<Value extends object>(
  readers: { [Key in keyof Value]-?: Reader<Value[Key]> },
  defaults: Value,
): Reader<Value> {
  return (node, key, report) => {
    const keys = Object.keys(readers);
    if (node.type !== "object") {
      return void report(node, `${key ? `"${key}"` : "The configuration"} must be an object, in braces.`);
    }
    const result = { ...defaults };
    const seen = new Set<string>();
    for (const { key: nameNode, value: valueNode } of propertiesOf(node)) {
      if (nameNode.value === "$schema" || nameNode.value === "$comment") continue;
      const name = nameNode.value as keyof Value & string;
      if (!keys.includes(name)) {
        report(nameNode, `Unknown key ${JSON.stringify(name)}. Did you mean "${nearest(name, keys)}"?`);
        continue;
      }
      if (seen.has(name)) report(nameNode, `"${name}" is given twice.`);
      seen.add(name);
      result[name] = readers[name](valueNode, key ? `${key}.${name}` : name, report) ?? defaults[name];
    }
    return result;
  };
}

const globs = listOf("globs", faultOfGlob);
const inclusion = objectOf<Partial<Inclusion>>(
  {
    files: (node, key, report) => globs({ ...node, type: "array", children: [node] }, key, report)?.[0],
    as: oneOf(...FORMAT_NAMES),
  },
  {},
);

const inclusions: Reader<Configuration["include"]> = (node, key, report) => {
  if (node.type !== "array") return globs(node, key, report);
  return (node.children ?? []).flatMap((item): Configuration["include"] => {
    if (item.type !== "object") return globs({ ...node, children: [item] }, key, report)!;
    const { files, as } = inclusion(item, key, report)!;
    if (propertiesOf(item).length < 2) report(item, `An object in "${key}" must have "files" and "as".`);
    return files && as ? [{ files, as }] : [];
  });
};

const severity = oneOf("error", "warning", "information", "hint", "off");

const configurationOver = (defaults: Configuration): Reader<Configuration> =>
  objectOf<Configuration>(
    {
      include: inclusions,
      exclude: globs,
      sensitivity: oneOf("low", "normal", "high"),
      threshold: expecting("a number from 0 to 1", (value) => typeof value === "number" && value >= 0 && value <= 1),
      minimumWords: expecting(
        "a whole number, 1 or more",
        (value) => Number.isInteger(value) && (value as number) >= 1,
      ),
      severity: objectOf(
        Object.fromEntries(KINDS.map((kind) => [kind, severity])) as Record<(typeof KINDS)[number], typeof severity>,
        defaults.severity,
      ),
      ignorePhrases: listOf("phrases"),
      separate: globs,
    },
    defaults,
  );

/**
 * Reads JSON, with comments and trailing commas allowed. What is wrong is reported, and the valid keys apply. The others
 * then keep their `earlier` values, so that a half-typed line does not bring back excluded files.
 */
export function parseConfiguration(text: string, earlier: Configuration = DEFAULT_CONFIGURATION): LoadedConfiguration {
  const json = text.replace(/^\uFEFF/, "");
  const lines = new LineIndex(json);
  const problems: ConfigurationProblem[] = [];
  const report: Report = ({ offset, length }, message) => {
    problems.push({ message, range: { start: lines.positionAt(offset), end: lines.positionAt(offset + length) } });
  };

  const { tree, error } = parseJson(json);
  if (error) report(error, error.message);
  const read = (defaults: Configuration, report: Report): Configuration =>
    (tree && configurationOver(defaults)(tree, "", report)) ?? defaults;
  const valid = error ? undefined : read(DEFAULT_CONFIGURATION, report);
  return { configuration: valid && problems.length === 0 ? valid : read(earlier, () => undefined), problems };
}
