import type { Command } from "commander";
import { EXIT_FINDINGS } from "./exit";
import { findingJson, skippedJson } from "./jsonReport";
import { withExamples } from "./options";
import { print, printJson } from "./output";
import { findingLines, summaryLines } from "./textReport";
import { inWorkspaces, withReadingOptions, type ReadingOptions } from "./workspaces";

interface CheckOptions extends ReadingOptions {
  readonly all?: boolean;
}

async function check(paths: readonly string[], options: CheckOptions): Promise<void> {
  const { results, modelId, stats, skipped } = await inWorkspaces(paths, options, (workspace, run) =>
    workspace.analyse(run),
  );
  const all = results.flatMap(({ findings }) => findings).sort((a, b) => Number(a.quiet) - Number(b.quiet));
  const findings = options.all ? all : all.filter(({ quiet }) => !quiet);
  if (findings.length > 0) process.exitCode = EXIT_FINDINGS;

  if (options.format === "json") {
    printJson(modelId, { stats, skipped: skippedJson(skipped), findings: findings.map(findingJson) });
  } else {
    print([...findings.flatMap(findingLines), ...summaryLines(findings, all.length - findings.length, stats)]);
  }
}

export function registerCheck(program: Command): void {
  const command = program
    .command("check")
    .summary("report where the docs say the same thing twice")
    .description(
      "Report where the docs say the same thing twice. Exits 0 with no findings, 1 with some, 2 on an error.",
    )
    .argument("[paths...]", "files and folders to check against each other (default: the working directory)")
    .option("--all", "report quiet findings too: stock phrases, alternatives and kept repetitions")
    .action(check);
  withExamples(withReadingOptions(command), {
    "Check a folder": "sayonce check docs",
    "Get every finding with its exact ranges": "sayonce check docs README.md --all --format json",
  });
}
