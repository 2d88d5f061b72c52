import type { Command } from "commander";
import { compareRatings, DEFAULT_LIMIT } from "../engine/search";
import type { SearchHit } from "../engine/types";
import { InputError } from "../errors";
import { skippedJson } from "./reports/json";
import { wholeNumber, withExamples, type CommonOptions } from "./options";
import { colours, print, printJson, shownPath, shownPlace } from "./output";
import { quote } from "./quote";
import { inWorkspaces, withReadingOptions, type ReadingOptions } from "./workspaces";

interface SearchCommandOptions extends ReadingOptions {
  readonly format: CommonOptions["format"];
  readonly limit: number;
}

function hitLines({ file, range, score, label, cosine, sentences }: SearchHit): string[] {
  return [
    `${colours.cyan(shownPlace(file, range.start))}  ${label}, score ${score.toFixed(2)}, cosine ${cosine.toFixed(2)}`,
    ...quote(sentences[0]!.text),
  ];
}

function hitJson({ file, text, range, score, label, cosine }: SearchHit): object {
  return { file: shownPath(file), text, range, score, label, cosine };
}

async function search(text: string, paths: readonly string[], options: SearchCommandOptions): Promise<void> {
  if (text.trim() === "") throw new InputError("There is nothing to search for: the text is empty.");
  const { limit } = options;
  const { results, modelId, stats, skipped } = await inWorkspaces(paths, options, async (workspace, run) => ({
    ...(await workspace.index(run)),
    hits: await workspace.search(text, { limit, signal: run.signal }),
  }));
  const hits = results
    .flatMap((result) => result.hits)
    .sort(compareRatings)
    .slice(0, limit);

  if (options.format === "json")
    printJson(modelId, { stats, skipped: skippedJson(skipped), results: hits.map(hitJson) });
  else print(hits.length > 0 ? hits.flatMap(hitLines) : ["No sentence is close."]);
}

export function registerSearch(program: Command): void {
  const command = program
    .command("search")
    .description("list the sentences closest in meaning to a text")
    .argument("<text>", "what you are about to write")
    .argument("[paths...]", "files and folders to search (default: the working directory)")
    .option("--limit <count>", "how many sentences to list", wholeNumber(1, 1000), DEFAULT_LIMIT)
    .action(search);
  withExamples(withReadingOptions(command), {
    "Have we said this already?": 'sayonce search "Old backups are deleted after a month." docs',
  });
}
