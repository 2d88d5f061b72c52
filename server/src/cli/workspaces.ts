import { Option, type Command } from "commander";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { sumOf } from "../collections";
import { openWorkspace } from "../engine";
import type { Analysis, RunOptions, Workspace } from "../engine/types";
import { MOST_DEFAULT_THREADS } from "../engine/workspace";
import { InputError } from "../errors";
import { CONFIGURATION_FILE } from "../io/configuration";
import { joinCoverage, type Coverage } from "../io/files";
import { Exit, EXIT_ERROR, EXIT_INTERRUPTED } from "./exit";
import { formatOption, modelOption, warnIfOutdated, wholeNumber, type CommonOptions } from "./options";
import { printable, shownPath, shownPlace, warn } from "./output";
import { ProgressBar } from "./progress";
import { isFolder, ownNameOf, targetsOf, type Target } from "./roots";
import { leftOutAmong, refusalOf } from "./unread";

export interface ReadingOptions extends Pick<CommonOptions, "model"> {
  readonly format?: string;
  /** Reads all the docs of each root, not just the named ones. */
  readonly wholeRoot?: boolean;
  readonly cache: boolean;
  readonly cacheDir?: string;
  readonly threads?: number;
}

type Summary = Pick<Analysis, "stats" | "skipped">;

export interface Outcome<Result> extends Summary {
  readonly modelId: string;
  readonly coverage: Coverage;
  /** One for each root. */
  readonly results: readonly Result[];
}

/** Adds the options of a command that reads docs. With an empty list of formats, it has no `--format`. */
export function withReadingOptions(command: Command, formats?: readonly string[]): Command {
  const threads = new Option(
    "--threads <count>",
    `worker threads (default: one a core, up to ${MOST_DEFAULT_THREADS})`,
  );
  if (formats?.length !== 0) command.addOption(formatOption(formats));
  return command
    .addOption(modelOption())
    .option("--no-cache", "neither read nor write the cache")
    .option("--cache-dir <dir>", "where the cache is kept (default: your cache folder)")
    .addOption(threads.argParser(wholeNumber(0, 64)));
}

function open({ root, paths, nestedRoots }: Target, options: ReadingOptions): Promise<Workspace> {
  return openWorkspace(root, {
    paths: options.wholeRoot ? [root, ...paths.filter((path) => !ownNameOf(root, path))] : paths,
    // `check` applies the baseline itself, since a bad one must fail the run.
    baselineFile: false,
    nestedRoots,
    modelDirectory: options.model,
    cacheDirectory: options.cache && options.cacheDir,
    threads: options.threads ?? Math.min(MOST_DEFAULT_THREADS, availableParallelism()),
    onWarning: warn,
  });
}

function refuseBadConfiguration({ root, configurationProblems }: Workspace): void {
  for (const { range, message } of configurationProblems) {
    process.stderr.write(`${shownPlace(join(root, CONFIGURATION_FILE), range.start)}: ${printable(message)}\n`);
  }
  if (configurationProblems.length > 0) throw new Exit(EXIT_ERROR);
}

/** Runs `use` on each root that the paths lie in, with a progress bar. Ctrl-C stops it and keeps the work in the cache. */
export async function inWorkspaces<Result extends Summary>(
  named: readonly string[],
  options: ReadingOptions,
  use: (workspace: Workspace, run: RunOptions, target: Target) => Promise<Result>,
): Promise<Outcome<Result>> {
  const paths = named.length > 0 ? named : ["."];
  const folders: string[] = [];
  for (const path of paths) if (await isFolder(path)) folders.push(path);

  const bar = new ProgressBar();
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort(new Exit(EXIT_INTERRUPTED));
  const run: RunOptions = {
    signal: interruption.signal,
    onProgress: ({ phase, done, total }) => bar.show(phase, done, total),
  };
  const [results, modelIds] = [[] as Result[], new Set<string>()];
  const [coverages, leftOut] = [[] as Coverage[], [] as Summary["skipped"][]];
  process.once("SIGINT", interrupt);
  for (const target of await targetsOf(paths)) {
    const workspace = await open(target, options);
    try {
      refuseBadConfiguration(workspace);
      warnIfOutdated(workspace.model);
      results.push(await use(workspace, run, target));
      coverages.push(workspace.coverage);
      leftOut.push(await leftOutAmong(target.paths, workspace));
      modelIds.add(workspace.model.id);
    } catch (error) {
      // Ctrl-C also ends git, whose failure is then no news.
      interruption.signal.throwIfAborted();
      throw error;
    } finally {
      bar.clear();
      await workspace.dispose();
    }
  }
  process.off("SIGINT", interrupt);
  interruption.signal.throwIfAborted();

  const skipped = [...leftOut.flat(), ...results.flatMap((result) => result.skipped)];
  const coverage = joinCoverage(coverages);
  const stats = {
    files: sumOf(results, (result) => result.stats.files),
    sentences: sumOf(results, (result) => result.stats.sentences),
  };
  const refusal = refusalOf(paths, folders, stats.files, skipped, coverage);
  if (refusal || options.format !== "json")
    for (const { file, reason } of skipped) warn(`Skipped ${shownPath(file)}: ${reason}`);
  if (refusal) throw new InputError(refusal);
  return { results, stats, skipped, coverage, modelId: [...modelIds].join(", ") };
}
