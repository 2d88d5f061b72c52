import type { Finding } from "../rules/finding";
import type { Analysis, RunOptions, Workspace } from "../engine/types";
import { acceptedBy, baselineOf } from "../io/baseline";
import { changesSince } from "../io/git";

export interface Change {
  /** Of the docs as they now stand, with `stale` found against the revision. */
  readonly analysis: Analysis;
  /** The earlier text of each changed file. */
  readonly before: ReadonlyMap<string, string>;
  /** Those of the findings that the change brought. */
  readonly brought: ReadonlySet<Finding>;
}

/** Takes the docs at the revision as a baseline. The second analysis redoes only what has changed. */
export async function analyseChange(workspace: Workspace, revision: string, run: RunOptions): Promise<Change> {
  const before = await changesSince(workspace.root, revision);
  for (const [file, source] of before) workspace.setBuffer(file, source);
  const earlier = baselineOf((await workspace.analyse(run)).findings, workspace.documents(), []);

  for (const [file, source] of before) {
    workspace.closeBuffer(file);
    workspace.setReference(file, source);
  }
  const analysis = await workspace.analyse(run);
  const old = acceptedBy(earlier, analysis.findings);
  const brought = analysis.findings.filter(
    (finding) => !old.has(finding) && (finding.generated ?? finding.occurrences.some(({ file }) => before.has(file))),
  );
  return { analysis, before, brought: new Set(brought) };
}
