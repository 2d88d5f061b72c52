// Finds a finding again by the id that a report has shown.
import type { Command } from "commander";
import { existsSync } from "node:fs";
import { groupBy } from "../collections";
import type { Workspace } from "../engine/types";
import { InputError } from "../errors";
import { checkRoot, readsWholeRoot, type GateOptions } from "./checkRoot";
import type { ReportedFinding } from "./reports/types";
import { inWorkspaces, withReadingOptions, type ReadingOptions } from "./workspaces";

export interface IdOptions extends ReadingOptions, Pick<GateOptions, "since" | "againstWorkspace"> {}

export const ID_HELP = "the id that `sayonce check` shows, or enough of its start";
export const PATHS_HELP = "the paths that were checked (default: the working directory)";
const ID = /^[\da-f]+$/i;
const MOST_LISTED = 5;

/** The arguments that are ids come first, and the others are paths. */
export function splitIds([first, ...rest]: readonly string[]): { ids: string[]; paths: string[] } {
  const count = [...rest, ""].findIndex((word) => !ID.test(word) || existsSync(word));
  return { ids: [first!, ...rest.slice(0, count)], paths: rest.slice(count) };
}

/** A finding is known only to a check like the one that reported it. */
export function withScopeOptions(command: Command): Command {
  command
    .option("--since <revision>", "as it was given to `check`")
    .option("--against-workspace", "as it was given to `check`");
  return withReadingOptions(command, []);
}

/** The arguments of a check that decide which findings it has. */
export function scopeOf(paths: readonly string[], { since, againstWorkspace, model }: IdOptions): string[] {
  return [
    ...paths.map((path) => (path.startsWith("-") ? `./${path}` : path)),
    ...(since === undefined ? [] : ["--since", since]),
    ...(againstWorkspace ? ["--against-workspace"] : []),
    ...(model === undefined ? [] : ["--model", model]),
  ];
}

/** What each id of a report stands for. */
type Named = ReadonlyMap<string, readonly ReportedFinding[]>;

function lookUp(id: string, named: Named): readonly ReportedFinding[] | undefined {
  const fitting = [...named.keys()].filter((key) => key.startsWith(id.toLowerCase()));
  if (fitting.length <= 1) return named.get(fitting[0] ?? "");
  const listed = fitting.slice(0, MOST_LISTED).join(", ") + (fitting.length > MOST_LISTED ? " and more" : "");
  throw new InputError(`${id} is the start of several ids: ${listed}. Give more of it.`);
}

/** Gives `use` the findings of each id, root by root. */
export async function withFindings(
  ids: readonly string[],
  paths: readonly string[],
  options: IdOptions,
  use: (workspace: Workspace, findings: readonly ReportedFinding[]) => Promise<void>,
): Promise<void> {
  const bad = ids.find((id) => !ID.test(id));
  if (bad !== undefined) throw new InputError(`"${bad}" is not an id. \`sayonce check\` shows one for each finding.`);
  const missing = new Set(ids);
  const gate = { ...options, all: true, baseline: false } as const;
  await inWorkspaces(paths, { ...options, wholeRoot: readsWholeRoot(options) }, async (workspace, run, own) => {
    const result = await checkRoot(workspace, own, gate, run);
    const named = groupBy(result.findings, ({ id }) => id);
    const found = ids.flatMap((id) => {
      const findings = lookUp(id, named) ?? [];
      if (findings.length > 0) missing.delete(id);
      return findings;
    });
    if (found.length > 0) await use(workspace, [...new Set(found)]);
    return result;
  });
  if (missing.size === 0) return;
  throw new InputError(
    `No finding has the id ${[...missing].join(" or ")}. Its text may have changed. ` +
      "Otherwise, give the paths and any --since or --against-workspace that `check` was given.",
  );
}
