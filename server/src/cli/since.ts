import { statSync } from "node:fs";
import { join } from "node:path";
import type { Finding } from "../rules/finding";
import type { Analysis, Document, RunOptions, Workspace } from "../engine/types";
import type { DocsFinder } from "../io/files";
import { baseCommit, changesFrom, mergingCommits, repositoryOf } from "../io/git";
import { isWithin } from "../paths";
import { Earlier } from "./earlier";
import { ownNameOf } from "./roots";

type Texts = ReadonlyMap<string, string>;

export interface Change {
  /** Of the docs as they now stand, with `stale` found against the revision. */
  readonly analysis: Analysis;
  /** The earlier text of each changed file. */
  readonly before: Texts;
  readonly earlier: Earlier;
  /** Those of the findings that the change brought. */
  readonly brought: ReadonlySet<Finding>;
  /** Those of them that are quiet only because the change brought so many copies. */
  readonly spread: ReadonlySet<Finding>;
}

/** Takes the earlier docs as a baseline. The second analysis redoes only what has changed. */
async function compare(
  workspace: Workspace,
  before: Texts,
  focus: readonly string[],
  run: RunOptions,
): Promise<Change> {
  const versions = (): Map<string, Document> =>
    new Map([...before.keys()].flatMap((file) => workspace.document(file) ?? []).map((one) => [one.file, one]));
  await workspace.index(run);
  const current = versions();
  for (const [file, source] of before) workspace.setBuffer(file, source);
  const old = await workspace.analyse({ ...run, focus, otherVersions: current });
  const earlier = versions();
  const baseline = old.baselineBefore(before.keys());

  for (const [file, source] of before) {
    workspace.closeBuffer(file);
    workspace.setReference(file, source);
  }
  const analysis = await workspace.analyse({ ...run, focus, otherVersions: earlier });
  for (const file of before.keys()) workspace.setReference(file, undefined);
  const { accepted, spread } = analysis.against(baseline);
  const brought = analysis.findings.filter(
    (finding) =>
      !accepted.has(finding) && (finding.generated ?? finding.occurrences.some(({ file }) => before.has(file))),
  );
  return { analysis, before, earlier: new Earlier(old, analysis), brought: new Set(brought), spread };
}

async function changeFrom(workspace: Workspace, before: Texts, run: RunOptions): Promise<Change> {
  const change = await compare(workspace, before, [...before.keys()], run);
  // A folder may have been generated before, though the changed pages had no part in that.
  const folders = [...change.brought].flatMap(({ generated }) =>
    generated ? join(workspace.root, generated.folder) : [],
  );
  return folders.length > 0 ? compare(workspace, before, [...before.keys(), ...folders], run) : change;
}

/** The folder to ask git about: the root, unless the path is in a submodule below it, or is a link that leaves it. */
function historyOf(root: string, path: string): string {
  if (ownNameOf(root, path) === undefined && statSync(path).isDirectory()) return path;
  const top = repositoryOf(path);
  return top && isWithin(root, top) ? top : root;
}

export async function analyseChange(
  workspace: Workspace,
  revision: string,
  named: readonly string[],
  finder: DocsFinder,
  run: RunOptions,
): Promise<Change> {
  const before = new Map<string, string>();
  const otherParents: Texts[] = [];
  for (const folder of new Set(named.map((path) => historyOf(workspace.root, path)))) {
    const docs = { finder, paths: [folder] };
    for (const entry of await changesFrom(folder, await baseCommit(folder, revision), docs)) before.set(...entry);
    for (const commit of revision === "HEAD" ? await mergingCommits(folder) : [])
      otherParents.push(await changesFrom(folder, commit, docs));
  }
  // The commit that ends a merge brings only what is new to each of its parents.
  const newToOthers: Set<string>[] = [];
  for (const texts of otherParents)
    newToOthers.push(new Set([...(await changeFrom(workspace, texts, run)).brought].map(({ id }) => id)));
  const change = await changeFrom(workspace, before, run);
  return {
    ...change,
    brought: new Set([...change.brought].filter(({ id }) => newToOthers.every((ids) => ids.has(id)))),
  };
}
