import type { Command } from "commander";
import { type CommonOptions, formatOption, modelFor, modelOption, withExamples } from "./options";
import { print, printable, printJson } from "./output";
import { judgeAll, PAIRS_HELP, readPairs } from "./pairsFile";

async function run(path: string, options: CommonOptions): Promise<void> {
  const pairs = await readPairs(path, { ignoreLabels: true });
  const model = await modelFor(options, path);
  const results = judgeAll(model, pairs).map(({ label, probabilities, stock }) => ({
    score: probabilities.same,
    label,
    probabilities,
    stock,
  }));
  if (options.format === "json") return printJson(model.id, { results });
  const rows = results.map(({ score, label }, i) => [
    ...(pairs[i]!.cells ?? [pairs[i]!.a, pairs[i]!.b]),
    label,
    score.toFixed(4),
  ]);
  print([["a", "b", "label", "score"], ...rows].map((cells) => cells.map(printable).join("\t")));
}

export function registerScore(program: Command): void {
  const command = program
    .command("score")
    .description("give the model's score and label for each pair in a file")
    .argument("<pairs>", PAIRS_HELP)
    .addOption(formatOption())
    .addOption(modelOption())
    .action(run);
  withExamples(command, { "Score a spreadsheet's pairs": "sayonce score pairs.csv --format json" });
}
