import type { Command } from "commander";
import { compare } from "../engine";
import type { Comparison } from "../engine/types";
import { LABELS, type ExplainedWord, type Explanation } from "../model/types";
import { wordsOf } from "../text";
import { formatOption, modelFor, modelOption, withExamples, type CommonOptions } from "./options";
import { colours, print, printable, printJson } from "./output";
import { quote } from "./quote";

const MAX_ATTENDED = 5;

function field(name: string, values: readonly string[]): string[] {
  return values.length > 0 ? [`    ${colours.dim(name.padEnd(16))}${printable(values.join(", "))}`] : [];
}

function attentionOf(words: readonly ExplainedWord[]): string[] {
  return words
    .filter(({ attention }) => attention > 0)
    .toSorted((a, b) => b.attention - a.attention)
    .slice(0, MAX_ATTENDED)
    .map(({ text, attention }) => `${text} ${Math.round(attention * 100)}%`);
}

function alignmentOf({ a, b }: Explanation): string[] {
  return a
    .filter(({ differs, alignedWith }) => differs && wordsOf(b[alignedWith]?.text ?? "").length > 0)
    .map(({ text, alignedWith }) => `${text} -> ${b[alignedWith]!.text}`);
}

function rowLines({ a = "", b = "", explanation }: Comparison["rows"][number]): string[] {
  if (!explanation) return ["", `  only in the ${a ? "first" : "second"} text`, ...quote(a || b)];
  const differing = (words: readonly ExplainedWord[]): ExplainedWord[] => words.filter(({ differs }) => differs);
  const probabilities = LABELS.map((label) => `${label} ${explanation.probabilities[label].toFixed(2)}`);
  return [
    "",
    ...quote(a, differing(explanation.a), "first"),
    ...quote(b, differing(explanation.b), "second"),
    ...field("probabilities", probabilities),
    ...field("attention, 1st", attentionOf(explanation.a)),
    ...field("attention, 2nd", attentionOf(explanation.b)),
    ...field("alignment", alignmentOf(explanation)),
  ];
}

async function run(a: string, b: string, options: CommonOptions): Promise<void> {
  const model = await modelFor(options);
  const comparison = compare(model, a, b);
  const { label, score, rows } = comparison;
  if (options.format === "json") printJson(model.id, comparison);
  else print([`${colours.bold(label)}, score ${score.toFixed(2)}`, ...rows.flatMap(rowLines)]);
}

export function registerCompare(program: Command): void {
  const command = program
    .command("compare")
    .description("show the score, label, attention and alignment for two texts")
    .argument("<a>", "a sentence or a few, in Markdown or plain text")
    .argument("<b>", "the text to compare it with")
    .addOption(formatOption())
    .addOption(modelOption())
    .action(run);
  withExamples(command, {
    "Do these say the same thing?": 'sayonce compare "Restart the agent after an edit." "Edits need an agent restart."',
  });
}
