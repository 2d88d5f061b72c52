import { join } from "node:path";
import type { Finding } from "../rules/finding";
import type { Analysis, RunOptions, Workspace } from "../engine/types";
import { baselineOf } from "../io/baseline";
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
async function compare(
  workspace: Workspace,
  before: Change["before"],
  focus: readonly string[],
  run: RunOptions,
): Promise<Change> {
  for (const [file, source] of before) {
    workspace.setBuffer(file, source);
    workspace.setReference(file, undefined);
  }
  const earlier = baselineOf((await workspace.analyse({ ...run, focus })).findings, workspace.documents(), []);

  for (const [file, source] of before) {
    workspace.closeBuffer(file);
    workspace.setReference(file, source);
  }
  const analysis = await workspace.analyse({ ...run, focus });
  const { accepted } = analysis.against(earlier);
  const brought = analysis.findings.filter(
    (finding) =>
      !accepted.has(finding) && (finding.generated ?? finding.occurrences.some(({ file }) => before.has(file))),
  );
  return { analysis, before, brought: new Set(brought) };
}

export async function analyseChange(workspace: Workspace, revision: string, run: RunOptions): Promise<Change> {
  const before = await changesSince(workspace.root, revision);
  const change = await compare(workspace, before, [...before.keys()], run);
  // A folder may have been generated before, though the changed pages had no part in that.
  const folders = [...change.brought].flatMap(({ generated }) =>
    generated ? join(workspace.root, generated.folder) : [],
  );
  return folders.length > 0 ? compare(workspace, before, [...before.keys(), ...folders], run) : change;
}
