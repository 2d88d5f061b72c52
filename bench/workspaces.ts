import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DATA_FOLDER, DEVELOPMENT_SOURCES } from "../models/recipe/data";
import { openWorkspace } from "../server/src/engine";
import type { Workspace, WorkspaceOptions } from "../server/src/engine/types";

/** Returns the workspace's root. */
export function unpackWorkspace(name: string, folder: string): string {
  const archives = join(DATA_FOLDER, "docs", DEVELOPMENT_SOURCES.has(name) ? "dev-workspaces" : "workspaces");
  execFileSync("tar", ["xzf", join(archives, `${name}.tar.gz`), "-C", folder]);
  return join(folder, name);
}

/** Unpacks a benchmark or development workspace for as long as `use` takes. */
export async function withWorkspace<Result>(
  name: string,
  options: WorkspaceOptions,
  use: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "sayonce-bench-"));
  let workspace: Workspace | undefined;
  try {
    workspace = await openWorkspace(unpackWorkspace(name, folder), { cacheDirectory: false, ...options });
    return await use(workspace);
  } finally {
    await workspace?.dispose();
    await rm(folder, { recursive: true });
  }
}
