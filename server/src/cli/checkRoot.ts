import { join } from "node:path";
import type { Finding, Occurrence } from "../rules/finding";
import { isWithin } from "../paths";
import type { Analysis, RunOptions, Workspace } from "../engine/types";
import { DocsFinder } from "../io/files";
import { docsOutsideCheckout } from "../io/git";
import { withLazy } from "../report/lazy";
import { prepareBaseline, type BaselineOptions } from "./baseline";
import { excuseFor } from "./excuses";
import type { BaselineOutcome, Report, ReportedFinding } from "./reports/types";
import { ownNameOf, type Target } from "./roots";
import { analyseChange, type Change } from "./since";

export interface GateOptions extends BaselineOptions {
  readonly all?: boolean;
  readonly since?: string;
  readonly againstWorkspace?: boolean;
}

export interface RootResult extends Pick<Analysis, "stats" | "skipped">, Pick<Report, "sections"> {
  readonly findings: readonly ReportedFinding[];
  /** How many quiet findings are left out, other than those of a baseline. */
  readonly hidden: number;
  readonly baseline?: BaselineOutcome;
}

const BASELINED = { quiet: true, quietReason: "baselined", baselined: true } as const;
const LOUD = { quiet: false, quietReason: undefined } as const;

export function readsWholeRoot({ since, againstWorkspace }: GateOptions): boolean {
  return since !== undefined || Boolean(againstWorkspace);
}

function focusOf({ occurrences }: Finding, isNamed: (file: string) => boolean, change?: Change): Occurrence {
  const signs = (one: Occurrence): boolean[] => {
    const { file, role } = one;
    const before = change?.before.get(file);
    return [
      role === "edited",
      before?.includes(one.text) === false,
      before !== undefined,
      isNamed(file),
      role === "copy",
    ];
  };
  // Each sign outweighs all the later ones.
  const weightOf = (one: Occurrence): number => signs(one).reduce((weight, sign) => 2 * weight + Number(sign), 0);
  return occurrences.reduce((best, one) => (weightOf(one) > weightOf(best) ? one : best));
}

/** The findings of one root that concern the named paths and the change, with the baseline applied. */
export async function checkRoot(
  workspace: Workspace,
  { paths: given, nestedRoots }: Target,
  options: GateOptions,
  run: RunOptions,
): Promise<RootResult> {
  const { root } = workspace;
  const paths = readsWholeRoot(options) ? given.flatMap((path) => [path, ownNameOf(root, path) ?? path]) : given;
  const read = readsWholeRoot(options) ? [root] : paths;
  const withBaseline = await prepareBaseline(workspace, read, options);
  const finder = new DocsFinder(root, workspace.configuration, nestedRoots);
  // A sparse checkout must get the verdict that a full one would.
  for (const [file, source] of await docsOutsideCheckout(root, finder))
    if (read.some((path) => isWithin(path, file))) workspace.setBuffer(file, source);
  const change =
    options.since === undefined ? undefined : await analyseChange(workspace, options.since, paths, finder, run);
  const focus = options.againstWorkspace && !options.updateBaseline ? paths : undefined;
  const analysis = change?.analysis ?? (await workspace.analyse({ ...run, focus }));
  const { accepted, spread, outcome } = await withBaseline(
    analysis,
    !readsWholeRoot(options) || Boolean(options.updateBaseline),
  );
  const isBaselined = (finding: Finding): boolean => accepted.has(finding) && !finding.quiet;

  const isNamed = (file: string): boolean => paths.some((path) => isWithin(path, file));
  const isWanted = (finding: Finding): boolean => {
    if (change && !change.brought.has(finding)) return false;
    if (!readsWholeRoot(options)) return true;
    if (finding.generated?.paths.some((path) => isNamed(join(root, path)))) return true;
    return finding.occurrences.some(({ file }) => isNamed(file));
  };
  const wanted = analysis.findings
    .filter(isWanted)
    .map((finding) =>
      (change?.spread ?? spread).has(finding) && !accepted.has(finding) ? { ...finding, ...LOUD } : finding,
    );
  const findings = (options.all ? wanted : wanted.filter((finding) => !finding.quiet && !accepted.has(finding))).map(
    (finding): ReportedFinding => {
      const shown = isBaselined(finding) ? { ...finding, ...BASELINED } : finding;
      const severity = workspace.configuration.severity[finding.kind];
      const [isHint, excuse] = [severity === "hint", change && excuseFor(finding, change, root)];
      const known = { ...shown, root, severity: shown.quiet ? "hint" : severity, isHint, excuse } as const;
      return withLazy(known, ["focus"], () => ({ focus: focusOf(finding, isNamed, change) }));
    },
  );
  return {
    findings,
    sections: () =>
      analysis
        .sectionsAmong(findings)
        .map((pair) => ({ ...pair, sideBySide: () => analysis.sideBySide(...pair.sides) })),
    hidden: options.all ? 0 : wanted.filter(({ quiet }) => quiet).length,
    stats: analysis.stats,
    skipped: analysis.skipped.filter(({ file }) => isNamed(file)),
    baseline: outcome && {
      ...outcome,
      accepted: (outcome.updated ? analysis.findings : wanted).filter(isBaselined).length,
    },
  };
}
