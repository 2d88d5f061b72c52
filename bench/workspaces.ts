import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DATA_FOLDER } from "../models/recipe/data";
import { openWorkspace } from "../server/src/engine";

/** The pairs that a check of the workspace puts to the judge. */
export async function candidatesOfDevelopmentWorkspace(name: string): Promise<{ a: string; b: string }[]> {
  const folder = await mkdtemp(join(tmpdir(), "sayonce-bench-"));
  try {
    execFileSync("tar", ["xzf", join(DATA_FOLDER, "docs", "dev-workspaces", `${name}.tar.gz`), "-C", folder]);
    const workspace = await openWorkspace(join(folder, name), { cacheDirectory: false });
    await workspace.analyse();
    const candidates = [...workspace.candidates()];
    await workspace.dispose();
    return candidates;
  } finally {
    await rm(folder, { recursive: true });
  }
}
