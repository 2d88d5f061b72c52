// Applies real edits to one of two copies of a sentence, and counts those that raise `stale`.
// Usage: npm run bench:stale -- [edits-dev | light-edits-dev | edits-train] [MODEL_FOLDER]
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readLabelled } from "../models/recipe/data";
import { readLightEdits, type LabelledEdit } from "../models/recipe/ownData";
import { openWorkspace } from "../server/src/engine";
import type { Workspace } from "../server/src/engine/types";
import { LABELS } from "../server/src/model/types";

async function raisesStale(workspace: Workspace, { a, b }: LabelledEdit): Promise<boolean> {
  const [edited, twin] = [join(workspace.root, "edited.md"), join(workspace.root, "twin.md")];
  workspace.setReference(edited, `${a}\n`);
  workspace.setBuffer(edited, `${b}\n`);
  workspace.setBuffer(twin, `${a}\n`);
  const { findings } = await workspace.analyse();
  return findings.some(({ kind, quiet }) => kind === "stale" && !quiet);
}

async function main(table = "edits-dev", modelDirectory?: string): Promise<void> {
  const rows = table === "light-edits-dev" ? readLightEdits() : readLabelled(table);
  const root = await mkdtemp(join(tmpdir(), "sayonce-bench-"));
  const workspace = await openWorkspace(root, { modelDirectory, cacheDirectory: false, threads: 0 });
  try {
    console.log(`${table}, with ${workspace.model.id}\n\n| Label | Edits | Raise \`stale\` |\n| --- | ---: | ---: |`);
    for (const label of LABELS) {
      const own = rows.filter((row) => row.label === label);
      if (own.length === 0) continue;
      let raised = 0;
      for (const row of own) raised += Number(await raisesStale(workspace, row));
      console.log(`| \`${label}\` | ${own.length} | ${raised} (${((100 * raised) / own.length).toFixed(1)}%) |`);
    }
  } finally {
    await workspace.dispose();
    await rm(root, { recursive: true });
  }
}

void main(...process.argv.slice(2));
