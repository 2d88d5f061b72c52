import type { Command } from "commander";
import { atThreshold, averagePrecision, f1At, scoredRows, spearman } from "../model/metrics";
import { LABELS, type Verdict } from "../model/types";
import type { Pair } from "../io/pairs";
import { type CommonOptions, formatOption, modelFor, modelOption, withExamples } from "./options";
import { counted, print, printJson, warn } from "./output";
import { judgeAll, maxScoreOption, PAIRS_HELP, readPairs } from "./pairsFile";
import { table } from "./table";

/** For each label in the file, how often the model gave each of its own. */
function confusionOf(pairs: readonly Pair[], verdicts: readonly Verdict[]): Record<string, Record<string, number>> {
  const rows = [...LABELS, "not-same"].flatMap((given) => {
    const guesses = verdicts.filter((_, i) => pairs[i]!.label === given);
    const counts = LABELS.map((label) => [label, guesses.filter((guess) => guess.label === label).length] as const);
    return guesses.length === 0 ? [] : [[given, Object.fromEntries(counts)] as const];
  });
  return Object.fromEntries(rows);
}

async function run(path: string, options: CommonOptions & { maxScore?: number }): Promise<void> {
  const pairs = await readPairs(path, { maxScore: options.maxScore });
  const model = await modelFor(options, path);
  const verdicts = judgeAll(model, pairs);
  const scores = verdicts.map(({ probabilities }) => probabilities.same);
  const rows = scoredRows(
    pairs.map(({ label }) => label!),
    scores,
  );
  const positives = rows.filter(({ positive }) => positive).length;
  if (positives === 0 || positives === rows.length)
    warn('Precision says little unless some pairs are "same" and some are not.');

  const { threshold, precision, recall } = atThreshold(rows, model.ranker.levels.normal.same);
  const grades = pairs.flatMap(({ grade }) => grade ?? []);
  const metrics = {
    averagePrecision: averagePrecision(rows),
    precision,
    recall,
    f1: f1At(rows, threshold),
    spearman: grades.length === pairs.length ? spearman(scores, grades) : undefined,
  };
  const confusion = confusionOf(pairs, verdicts);
  const counts = { pairs: pairs.length, measured: rows.length, positives };
  if (options.format === "json") return printJson(model.id, { ...counts, threshold, ...metrics, confusion });

  const leftOut =
    pairs.length > rows.length ? ` ${pairs.length - rows.length} "overlap" are left out of the measures.` : "";
  const measure = (name: string, value?: number): string[][] =>
    value === undefined ? [] : [[name, Number.isNaN(value) ? "n/a" : value.toFixed(3)]];
  print([
    `${model.id} on ${counted(pairs.length, "pair")}, ${positives} of them "same".${leftOut}`,
    "",
    ...table([
      ...measure("Average precision", metrics.averagePrecision),
      ...measure(`Precision at ${threshold}`, precision),
      ...measure(`Recall at ${threshold}`, recall),
      ...measure(`F1 at ${threshold}`, metrics.f1),
      ...measure("Spearman correlation", metrics.spearman),
    ]),
    "",
    ...table([
      ["Labelled \\ judged", ...LABELS],
      ...Object.entries(confusion).map(([label, guesses]) => [label, ...Object.values(guesses).map(String)]),
    ]),
  ]);
}

export function registerEval(program: Command): void {
  const command = program
    .command("eval")
    .description("measure the model against the labels in a file of pairs")
    .argument("<pairs>", PAIRS_HELP)
    .addOption(formatOption())
    .addOption(modelOption())
    .addOption(maxScoreOption())
    .action(run);
  withExamples(command, { "Test a model on pairs that it never saw": "sayonce eval held-out.csv --model tuned" });
}
