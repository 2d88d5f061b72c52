// What a check makes of written paraphrases and near misses, planted in the sites of their originals.
import { join } from "node:path";
import type { LabelledRow } from "../../models/recipe/data";
import type { Workspace } from "../../server/src/engine/types";
import type { Finding, Kind } from "../../server/src/rules/finding";
import { markdownTable, share } from "../statistics";

export interface Outcome {
  readonly row: LabelledRow;
  readonly isJudged: boolean;
  /** Those that hold both sentences. */
  readonly findings: readonly Pick<Finding, "kind" | "quiet">[];
}

/** The data's sentences were cut from the pages by another program, so punctuation and markup may differ. */
function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function keyOf({ a, b }: { a: string; b: string }): string {
  return [lettersOf(a), lettersOf(b)].sort().join("\n");
}

/** Each row's second sentence gets a page of its own, so that no neighbour vouches for it. */
async function plantTogether(workspace: Workspace, rows: readonly LabelledRow[]): Promise<Outcome[]> {
  const pages = rows.map((_, i) => join(workspace.root, `planted-${i}.md`));
  pages.forEach((page, i) => workspace.setBuffer(page, `${rows[i]!.b}\n`));
  const analysis = await workspace.analyse();
  const judged = new Set([...workspace.candidates()].map(keyOf));
  const outcomes = rows.map((row, i) => ({
    row,
    isJudged: judged.has(keyOf(row)),
    findings: analysis
      .findingsIn(pages[i]!)
      .filter(({ occurrences }) =>
        occurrences.some(
          ({ file, sentences }) =>
            file !== pages[i] && sentences.some(({ text }) => lettersOf(text) === lettersOf(row.a)),
        ),
      )
      .map(({ kind, quiet }) => ({ kind, quiet })),
  }));
  for (const page of pages) workspace.closeBuffer(page);
  return outcomes;
}

/** A sentence has both a paraphrase and a near miss, which must not meet. */
export async function plant(workspace: Workspace, rows: readonly LabelledRow[]): Promise<Outcome[]> {
  const [paraphrases, misses] = [true, false].map((isSame) =>
    rows.filter(({ label }) => (label === "same") === isSame),
  );
  return [...(await plantTogether(workspace, paraphrases!)), ...(await plantTogether(workspace, misses!))];
}

export function reportOnPlanted(outcomes: readonly Outcome[]): string {
  const is =
    (kind: Kind, evenIfQuiet: boolean) =>
    ({ findings }: Outcome): boolean =>
      findings.some((one) => one.kind === kind && (evenIfQuiet || !one.quiet));
  const columns = {
    "Reach the judge": ({ isJudged }: Outcome) => isJudged,
    "`paraphrase`, quiet or not": is("paraphrase", true),
    "Shown as one": is("paraphrase", false),
    "Shown as a `conflict`": is("conflict", false),
  };
  const groups = {
    Paraphrases: outcomes.filter(({ row }) => row.label === "same"),
    "Near misses": outcomes.filter(({ row }) => row.label !== "same"),
    "The conflicts among them": outcomes.filter(({ row }) => row.label === "conflict"),
  };
  return markdownTable(
    ["Planted", ...Object.keys(columns)],
    Object.entries(groups).map(([title, own]) => [
      title,
      ...Object.values(columns).map((test) => share(own.filter(test).length, own.length)),
    ]),
  );
}
