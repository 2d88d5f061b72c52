import type { Command } from "commander";
import { DEFAULT_LIMIT } from "../engine/search";
import type { SearchHit } from "../engine/types";
import { InputError } from "../errors";
import { isRelevant, relationOf } from "../report/headline";
import { skippedJson } from "./reports/json";
import { wholeNumber, withExamples, type CommonOptions } from "./options";
import { colours, print, printJson, shownPath, shownPlace } from "./output";
import { quote } from "./quote";
import { inWorkspaces, withReadingOptions, type ReadingOptions } from "./workspaces";

interface SearchCommandOptions extends ReadingOptions {
  readonly format: CommonOptions["format"];
  readonly limit: number;
}

function hitLines(hit: SearchHit): string[] {
  const { file, range, relevance, label, isHeading, sentences } = hit;
  const facts = [
    ...(relationOf(hit).length > 0 ? [label] : []),
    ...(isHeading ? ["heading"] : []),
    `relevance ${relevance.toFixed(2)}`,
  ];
  return [`${colours.cyan(shownPlace(file, range.start))}  ${facts.join(", ")}`, ...quote(sentences[0]!.text)];
}

function linesFor(hits: readonly SearchHit[]): string[] {
  const [relevant, others] = [hits.filter(isRelevant), hits.filter((hit) => !isRelevant(hit))];
  if (hits.length === 0) return ["No sentence is close."];
  const divider = relevant.length > 0 ? ["", "Less relevant:"] : ["Nothing seems to be about this. The closest:"];
  return [...relevant.flatMap(hitLines), ...(others.length > 0 ? divider : []), ...others.flatMap(hitLines)];
}

function hitJson({ file, text, range, relevance, isHeading, score, label, cosine }: SearchHit): object {
  return { file: shownPath(file), text, range, relevance, isHeading, score, label, cosine };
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
    .sort((a, b) => b.relevance - a.relevance)
    .slice(0, limit);

  if (options.format === "json")
    printJson(modelId, { stats, skipped: skippedJson(skipped), results: hits.map(hitJson) });
  else print(linesFor(hits));
}

export function registerSearch(program: Command): void {
  const command = program
    .command("search")
    .description("list the sentences and headings that are most relevant to a text")
    .argument("<text>", "what you are about to write, a question, or keywords")
    .argument("[paths...]", "files and folders to search (default: the working directory)")
    .option("--limit <count>", "how many sentences to list", wholeNumber(1, 1000), DEFAULT_LIMIT)
    .action(search);
  withExamples(withReadingOptions(command), {
    "Have we said this already?": 'sayonce search "Old backups are deleted after a month." docs',
    "Where is this explained?": 'sayonce search "How do I rotate a key?"',
  });
}
