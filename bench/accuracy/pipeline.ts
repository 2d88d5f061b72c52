// What the whole engine finds in whole workspaces, with default settings.
import { join } from "node:path";
import { type LabelledRow, readLabelled } from "../../models/recipe/data";
import type { Workspace } from "../../server/src/engine/types";
import { withWorkspace } from "../workspaces";
import type { Split } from "./sets";
import { markdownTable, share } from "../statistics";

interface Outcome {
  readonly label: LabelledRow["label"];
  readonly isJudged: boolean;
  readonly isReported: boolean;
}

/** The data's sentences were cut from the pages by another program, so punctuation and markup may differ. */
function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function keyOf(a: string, b: string): string {
  return [lettersOf(a), lettersOf(b)].sort().join("\n");
}

/** Each row's second sentence is planted, if asked, in a page of its own, so that no neighbour vouches for it. */
async function outcomesOf(workspace: Workspace, rows: readonly LabelledRow[], plant: boolean): Promise<Outcome[]> {
  const pages = plant ? rows.map((_, i) => join(workspace.root, `planted-${i}.md`)) : [];
  pages.forEach((page, i) => workspace.setBuffer(page, `${rows[i]!.b}\n`));
  const { findings } = await workspace.analyse();
  for (const page of pages) workspace.closeBuffer(page);

  const judged = new Set([...workspace.candidates()].map(({ a, b }) => keyOf(a, b)));
  const reported = findings
    .filter(({ kind, quiet }) => kind === "paraphrase" && !quiet)
    .map(({ occurrences }) => new Set(occurrences.flatMap((one) => one.sentences.map(({ text }) => lettersOf(text)))));
  return rows.map((row) => {
    const [a, b] = [lettersOf(row.a), lettersOf(row.b)];
    const isReported = reported.some((texts) => texts.has(a) && texts.has(b));
    return { label: row.label, isJudged: judged.has(keyOf(a, b)), isReported };
  });
}

export async function reportOnPipeline(modelDirectory: string | undefined, split: Split): Promise<string> {
  const found = readLabelled(`found-${split}`).filter(({ label, stock }) => label === "same" && stock !== "1");
  const written = readLabelled(`written-${split}`);
  const trials = [
    { title: "True pairs, stock aside", rows: found, plant: false },
    { title: "Planted paraphrases", rows: written.filter(({ label }) => label === "same"), plant: true },
    { title: "Planted near misses", rows: written.filter(({ label }) => label !== "same"), plant: true },
  ].map((trial) => ({ ...trial, outcomes: [] as Outcome[] }));

  for (const source of new Set(written.map((row) => row.source))) {
    await withWorkspace(source, { modelDirectory }, async (workspace) => {
      for (const { rows, plant, outcomes } of trials) {
        const own = rows.filter((row) => row.source === source);
        outcomes.push(...(await outcomesOf(workspace, own, plant)));
      }
    });
  }
  const conflicts = trials[2]!.outcomes.filter(({ label }) => label === "conflict");
  return markdownTable(
    ["Pairs", "Reach the judge", "Shown as a `paraphrase`"],
    [...trials, { title: "The conflicts among them", outcomes: conflicts }].map(({ title, outcomes }) => [
      title,
      share(outcomes.filter(({ isJudged }) => isJudged).length, outcomes.length),
      share(outcomes.filter(({ isReported }) => isReported).length, outcomes.length),
    ]),
  );
}
