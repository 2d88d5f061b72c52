// Checks each of a repository's last commits to its docs as `--since` would have, and prints their findings, to be read.
// Usage: npm run bench:replay -- REPOSITORY DOCS_FOLDER [COMMITS]
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fails } from "../server/src/cli/check";
import { checkRoot } from "../server/src/cli/checkRoot";
import type { ReportedFinding } from "../server/src/cli/reports/types";
import { openWorkspace } from "../server/src/engine";
import type { Workspace } from "../server/src/engine/types";
import { DocsFinder } from "../server/src/io/files";
import { readObjects } from "../server/src/io/git/process";
import { nameFrom } from "../server/src/engine/paths";

const PLACES_SHOWN = 4;

function git(folder: string, ...args: string[]): string[] {
  return execFileSync("git", args, { cwd: folder, encoding: "utf8", maxBuffer: Infinity })
    .split(/[\0\n]/)
    .filter(Boolean);
}

async function docsAmong({ root, configuration }: Workspace, names: readonly string[]): Promise<string[]> {
  const [finder, docs] = [new DocsFinder(root, configuration), [] as string[]];
  for (const name of names) if (await finder.accepts(join(root, name))) docs.push(name);
  return docs;
}

/** The oldest first, each with the docs that it changes. A merge stands for its pull request. */
async function lastCommits(workspace: Workspace, folder: string, count: number): Promise<[string, string[]][]> {
  const commits: [string, string[]][] = [];
  for (const commit of git(workspace.root, "rev-list", "--first-parent", "HEAD", "--", folder)) {
    const names = git(workspace.root, "diff-tree", "-r", "-z", "--name-only", `${commit}^`, commit, "--", folder);
    const docs = await docsAmong(workspace, names);
    if (docs.length > 0 && commits.unshift([commit, docs]) === count) break;
  }
  return commits;
}

/** Only the docs are written, since a checkout would take longer than the check. */
async function bringTo(workspace: Workspace, commit: string, names: readonly string[]): Promise<void> {
  const files = names.map((name) => join(workspace.root, name));
  const objects = await readObjects(
    workspace.root,
    names.map((name) => `${commit}:${name}`),
  );
  for (const [at, file] of files.entries()) {
    mkdirSync(dirname(file), { recursive: true });
    if (objects[at]) writeFileSync(file, objects[at].bytes);
    else rmSync(file);
  }
  workspace.changedOnDisk(files);
}

function linesFor({ kind, id, root, occurrences, excuse }: ReportedFinding): string[] {
  const places = occurrences
    .slice(0, PLACES_SHOWN)
    .flatMap(({ file, range, role, text, spot, previousWording }) => [
      `    ${role} ${nameFrom(root, file)}:${range.start.line + 1}: ${(spot?.wording ?? text).replace(/\s+/g, " ")}`,
      ...(previousWording ? [`      was: ${previousWording}`] : []),
    ]);
  return [`  ${kind} ${id}, in ${occurrences.length} places${excuse ? `, advice only (${excuse})` : ""}`, ...places];
}

async function main(repository = "", folder = ".", count = "50"): Promise<void> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "sayonce-bench-")));
  git(".", "clone", "--quiet", "--shared", "--no-checkout", repository, root);
  writeFileSync(join(root, ".sayonce.json"), JSON.stringify({ include: [folder] }));
  const workspace = await openWorkspace(root, { cacheDirectory: false, threads: 0 });
  try {
    const commits = await lastCommits(workspace, folder, Number(count));
    const start = `${commits[0]![0]}^`;
    const names = git(root, "ls-tree", "-r", "-z", "--name-only", start, "--", folder);
    await bringTo(workspace, start, await docsAmong(workspace, names));
    let failures = 0;
    for (const [commit, docs] of commits) {
      await bringTo(workspace, commit, docs);
      const { findings } = await checkRoot(
        workspace,
        { root, paths: [root], nestedRoots: [] },
        { since: `${commit}^` },
        {},
      );
      const read = findings.filter(({ isHint }) => !isHint);
      if (read.length === 0) continue;
      const isFailure = read.some((finding) => fails(finding, {}));
      if (isFailure) failures++;
      console.log(
        [
          ...git(root, "show", "--no-patch", `--format=${isFailure ? "FAILS" : "passes"} %h %s`, commit),
          ...read.flatMap(linesFor),
        ].join("\n"),
      );
    }
    console.log(`${failures} of ${commits.length} commits fail.`);
  } finally {
    await workspace.dispose();
    rmSync(root, { recursive: true });
  }
}

void main(...process.argv.slice(2));
