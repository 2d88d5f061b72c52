import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DATA_FOLDER, DEVELOPMENT_SOURCES } from "../models/recipe/data";
import { openWorkspace } from "../server/src/engine";
import type { Workspace, WorkspaceOptions } from "../server/src/engine/types";

/** Unpacks a benchmark or development workspace for as long as `use` takes. */
export async function withWorkspace<Result>(
  name: string,
  options: WorkspaceOptions,
  use: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "sayonce-bench-"));
  const archives = join(DATA_FOLDER, "docs", DEVELOPMENT_SOURCES.has(name) ? "dev-workspaces" : "workspaces");
  let workspace: Workspace | undefined;
  try {
    execFileSync("tar", ["xzf", join(archives, `${name}.tar.gz`), "-C", folder]);
    workspace = await openWorkspace(join(folder, name), { cacheDirectory: false, ...options });
    return await use(workspace);
  } finally {
    await workspace?.dispose();
    await rm(folder, { recursive: true });
  }
}

/** The pairs that a check of the workspace puts to the judge. */
export function candidatesOf(name: string): Promise<{ a: string; b: string }[]> {
  return withWorkspace(name, {}, async (workspace) => {
    await workspace.analyse();
    return [...workspace.candidates()];
  });
}
