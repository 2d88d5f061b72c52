import { InvalidArgumentError, Option, type Command } from "commander";
import { KINDS } from "../rules";
import type { Kind } from "../rules/finding";
import { sumOf } from "../collections";
import { InputError } from "../errors";
import { checkRoot, readsWholeRoot, type GateOptions } from "./checkRoot";
import { EXIT_FINDINGS } from "./exit";
import { scopeOf } from "./ids";
import { wholeNumber, withExamples } from "./options";
import { PRINTERS } from "./reports";
import { MOST_ON_A_TERMINAL } from "./reports/text";
import type { Report, ReportedFinding } from "./reports/types";
import { targetsOf } from "./roots";
import { inWorkspaces, withReadingOptions, type ReadingOptions } from "./workspaces";

interface CheckOptions extends ReadingOptions, GateOptions {
  readonly format: keyof typeof PRINTERS;
  readonly failOn?: readonly Kind[];
  readonly limit?: number;
}

function kindList(value: string, earlier: readonly Kind[] = []): readonly Kind[] {
  if (value === "none") return earlier;
  const kinds = value.split(",").map((name) => KINDS.find((kind) => kind === name.trim()));
  if (kinds.every((kind) => kind !== undefined)) return [...earlier, ...kinds];
  throw new InvalidArgumentError(`It must be "none", or any of ${KINDS.join(", ")}, separated by commas.`);
}

function revision(value: string): string {
  // An unset variable in a script must not turn the check into another one.
  if (value.trim() === "") throw new InvalidArgumentError("The revision is empty.");
  return value;
}

export function fails(
  { kind, quietReason, isHint, excuse }: ReportedFinding,
  { failOn, updateBaseline }: Pick<CheckOptions, "failOn" | "updateBaseline">,
): boolean {
  return !updateBaseline && quietReason !== "typo" && (failOn?.includes(kind) ?? !(isHint || excuse));
}

async function refuseContradictions(paths: readonly string[], options: CheckOptions): Promise<void> {
  if (options.updateBaseline && options.baseline === false) {
    throw new InputError("--update-baseline cannot be used with --no-baseline.");
  }
  if (options.baseline && (await targetsOf(paths)).length > 1) {
    throw new InputError("--baseline names one file, but the paths lie under several roots. Check them one by one.");
  }
}

async function check(named: readonly string[], options: CheckOptions): Promise<void> {
  await refuseContradictions(named, options);
  const reading = { ...options, wholeRoot: readsWholeRoot(options) };
  const { results, ...summary } = await inWorkspaces(named, reading, (workspace, run, target) =>
    checkRoot(workspace, target, options, run),
  );
  const findings = results.flatMap((result) => result.findings).sort((a, b) => Number(a.quiet) - Number(b.quiet));
  const failing = findings.filter((finding) => fails(finding, options));
  if (failing.length > 0) process.exitCode = EXIT_FINDINGS;

  const hidden = sumOf(results, (result) => result.hidden);
  const sections: Report["sections"] = () => results.flatMap((result) => result.sections());
  const baselines = results.flatMap(({ baseline }) => baseline ?? []);
  const [{ since }, scope] = [options, scopeOf(named, options)];
  PRINTERS[options.format]({ ...summary, findings, sections, failing, hidden, baselines, since, scope }, options.limit);
}

export function registerCheck(program: Command): void {
  const command = program
    .command("check")
    .summary("report where the docs say the same thing twice")
    .description(
      "Report where the docs say the same thing twice. Exits 0 with no findings but hints, 1 with some, 2 on an error.",
    )
    .argument("[paths...]", "files and folders to check against each other (default: the working directory)")
    .option("--all", "report quiet findings too: stock phrases, kept and baselined repetition")
    .option("--since <revision>", "report only what has come since a git revision, stale copies included", revision)
    .option("--against-workspace", "compare the paths with all the docs of their root")
    .option("--fail-on <kinds>", `exit 1 only for these: ${KINDS.join(",")} or none`, kindList)
    .option("--baseline <file>", "the accepted findings (default: the root's .sayonce/baseline.json)")
    .option("--no-baseline", "use no baseline")
    .addOption(new Option("--update-baseline", "accept the present findings, and exit 0").conflicts("since"))
    .option(
      "--limit <count>",
      `how many findings to show as text or markdown (default for text: ${MOST_ON_A_TERMINAL} on a terminal, else all)`,
      wholeNumber(0, 1_000_000),
    )
    .action(check);
  withExamples(withReadingOptions(command, Object.keys(PRINTERS)), {
    "Check a folder": "sayonce check docs",
    "Accept what is there, so that later runs fail only on something new": "sayonce check --update-baseline",
    "See what a branch brought, and fail only if copies disagree":
      "sayonce check --since origin/main --fail-on stale,drift,conflict",
    "See what one page repeats from any other": "sayonce check docs/new.md --against-workspace",
    "Write a report to browse": "sayonce check --format html > report.html",
  });
}
