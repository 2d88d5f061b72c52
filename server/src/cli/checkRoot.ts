import { join } from "node:path";
import type { Finding, Occurrence } from "../rules/finding";
import { isWithin } from "../engine/paths";
import type { Analysis, RunOptions, Workspace } from "../engine/types";
import { prepareBaseline, type BaselineOptions } from "./baseline";
import type { BaselineOutcome, ReportedFinding } from "./reports/types";
import { analyseChange, type Change } from "./since";

export interface GateOptions extends BaselineOptions {
  readonly since?: string;
  readonly againstWorkspace?: boolean;
}

export interface RootResult extends Pick<Analysis, "stats" | "skipped"> {
  /** Quiet ones included. */
  readonly findings: readonly ReportedFinding[];
  readonly baseline?: BaselineOutcome;
}

export function readsWholeRoot({ since, againstWorkspace }: GateOptions): boolean {
  return since !== undefined || Boolean(againstWorkspace);
}

function focusOf({ occurrences }: Finding, isNamed: (file: string) => boolean, change?: Change): Occurrence {
  const signs = ({ file, role, text }: Occurrence): boolean[] => {
    const before = change?.before.get(file);
    return [role === "edited", before?.includes(text) === false, before !== undefined, isNamed(file), role === "copy"];
  };
  // Each sign outweighs all the later ones.
  const weightOf = (one: Occurrence): number => signs(one).reduce((weight, sign) => 2 * weight + Number(sign), 0);
  return occurrences.reduce((best, one) => (weightOf(one) > weightOf(best) ? one : best));
}

/** The findings of one root that concern the named paths and the change, with the baseline applied. */
export async function checkRoot(
  workspace: Workspace,
  paths: readonly string[],
  options: GateOptions,
  run: RunOptions,
): Promise<RootResult> {
  const { root } = workspace;
  const withBaseline = await prepareBaseline(workspace, readsWholeRoot(options) ? [root] : paths, options);
  const change = options.since === undefined ? undefined : await analyseChange(workspace, options.since, run);
  const { findings: all, stats, skipped } = change?.analysis ?? (await workspace.analyse(run));
  const { findings: applied, outcome } = await withBaseline(all);

  const isNamed = (file: string): boolean => paths.some((path) => isWithin(path, file));
  const isWanted = (finding: Finding): boolean => {
    if (change && !change.brought.has(finding)) return false;
    if (finding.generated && isNamed(join(root, finding.generated.folder))) return true;
    return finding.occurrences.some(({ file }) => isNamed(file));
  };
  const findings = applied
    .filter((_, index) => isWanted(all[index]!))
    .map((finding) => ({
      ...finding,
      root,
      severity: finding.quiet ? "hint" : workspace.configuration.severity[finding.kind],
      focus: focusOf(finding, isNamed, change),
    }));

  const baseline = outcome && {
    ...outcome,
    accepted: (outcome.updated ? applied : findings).filter(({ baselined }) => baselined).length,
    // Whoever checks one change is not the one to tidy the baseline.
    unused: readsWholeRoot(options) && !outcome.updated ? [] : outcome.unused,
  };
  return { findings, stats, skipped: skipped.filter(({ file }) => isNamed(file)), baseline };
}
