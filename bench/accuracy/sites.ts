// What the whole engine finds in whole sites, with default settings.
import { dirname } from "node:path";
import { readLabelled } from "../../models/recipe/data";
import { groupBy } from "../../server/src/collections";
import { withWorkspace } from "../workspaces";
import { plant, reportOnPlanted, type Outcome } from "./planted";
import { readPool, reportOnPool, shownAmong, type PoolRow } from "./pool";
import { reportOnSample, shownIn, type Shown } from "./sample";
import type { Split } from "./sets";
import { reportOnWarnings, warningsIn, type Warning } from "./warnings";

export async function reportOnSites(modelDirectory: string | undefined, split: Split): Promise<string> {
  const [pool, written] = [readPool(split), groupBy(readLabelled(`written-${split}`), ({ source }) => source)];
  const [pairs, shown, outcomes]: [PoolRow[], Shown[], Outcome[]] = [[], [], []];
  const warnings: Warning[] = [];
  for (const [source, rows] of groupBy(pool, (row) => row.source)) {
    await withWorkspace(source, { modelDirectory }, async (workspace) => {
      const { findings } = await workspace.analyse();
      pairs.push(...shownAmong(rows, findings, workspace.root));
      shown.push(...shownIn(findings, dirname(workspace.root)));
      warnings.push(...warningsIn(findings, dirname(workspace.root)));
      outcomes.push(...(await plant(workspace, written.get(source) ?? [])));
    });
  }
  const sample = split === "test" ? [reportOnSample(shown), reportOnWarnings(warnings)] : [];
  return [reportOnPool(pool, pairs, split), reportOnPlanted(outcomes), ...sample].join("\n\n");
}
