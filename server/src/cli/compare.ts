import type { Command } from "commander";
import { openWorkspace } from "../engine";
import type { MarkedWords } from "../engine/explain";
import type { Comparison } from "../engine/types";
import { findRoot } from "../io/files";
import { LABELS, type ExplainedWord } from "../model/types";
import { headlineOf, headlineOfPair, type Headline } from "../report/headline";
import { formatOption, modelOption, warnIfOutdated, withExamples, type CommonOptions } from "./options";
import { colours, print, printable, printJson, warn } from "./output";
import { quote } from "./quote";

type Row = Comparison["rows"][number];

const MAX_ATTENDED = 5;

function field(name: string, values: readonly string[]): string[] {
  return values.length > 0 ? [`    ${colours.dim(name.padEnd(16))}${printable(values.join(", "))}`] : [];
}

function attentionOf(words: readonly ExplainedWord[]): string[] {
  return words
    .filter(({ attention }) => attention > 0)
    .sort((a, b) => b.attention - a.attention)
    .slice(0, MAX_ATTENDED)
    .map(({ text, attention }) => `${text} ${Math.round(attention * 100)}%`);
}

function alignmentOf({ a, b }: MarkedWords): string[] {
  return a
    .flatMap(({ text, hasPartner, alignedWith }) => (hasPartner ? { text, partner: b[alignedWith]!.text } : []))
    .flatMap(({ text, partner }) => (text.toLowerCase() === partner.toLowerCase() ? [] : `${text} -> ${partner}`));
}

function rowLines({ a = "", b = "", explanation }: Row, isOnly: boolean): string[] {
  if (!explanation) return ["", `  only in the ${a ? "first" : "second"} text`, ...quote(a || b)];
  const differing = (words: readonly ExplainedWord[]): ExplainedWord[] => words.filter(({ differs }) => differs);
  const probabilities = LABELS.map((label) => `${label} ${explanation.probabilities[label].toFixed(2)}`);
  return [
    "",
    ...(isOnly ? [] : [`  ${inWords(headlineOfPair(explanation))}`]),
    ...quote(a, differing(explanation.a), "first"),
    ...quote(b, differing(explanation.b), "second"),
    ...field("probabilities", explanation.basis === "model" ? probabilities : []),
    ...field("attention, 1st", attentionOf(explanation.a)),
    ...field("attention, 2nd", attentionOf(explanation.b)),
    ...field("alignment", alignmentOf(explanation)),
  ];
}

function inWords({ title, figure, note }: Headline): string {
  return [`${title}${figure ? ` (${figure})` : ""}.`, note ?? []].flat().join(" ");
}

function headLine({ label, score, rows }: Comparison): string {
  const nameOf = (side: "a" | "b"): string => `the ${side === "a" ? "first" : "second"} text`;
  const headline = headlineOf(
    rows.map((row) => ({ ...row, verdict: row.explanation })),
    { nameOf, placeOf: (side, row) => `in sentence ${rows[row]!.indexes[side]! + 1} of ${nameOf(side)}` },
  );
  if (rows.length > 1) return colours.bold(inWords(headline));
  // The score is the chance of `same`, and beside another label it would read as that label's.
  if (label === "same" && rows[0]!.explanation!.basis === "model" && headline.figure)
    return `${colours.bold(label)}, score ${score.toFixed(2)}`;
  return `${colours.bold(label)}${label === "same" ? `, score ${score.toFixed(2)}` : ""}: ${inWords(headline)}`;
}

async function run(a: string, b: string, options: CommonOptions): Promise<void> {
  const workspace = await openWorkspace(await findRoot("."), {
    paths: [],
    modelDirectory: options.model,
    baselineFile: false,
    cacheDirectory: false,
    onWarning: warn,
  });
  warnIfOutdated(workspace.model);
  const comparison = await workspace.compare(a, b).finally(() => workspace.dispose());
  const { rows } = comparison;
  if (options.format === "json") printJson(workspace.model.id, comparison);
  else print([headLine(comparison), ...rows.flatMap((row) => rowLines(row, rows.length === 1))]);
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
