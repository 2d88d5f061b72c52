// What fine-tuning gains for teams with a notion of their own. docs/fine-tuning.md has the method and the figures.
// Usage: npm run bench:finetune -- [--split dev] [--work DIR]
import { parseArgs } from "node:util";
import { loadModel } from "../../server/src/io/modelStore";
import { averagePrecision, f1At, scoredRows } from "../../server/src/model/metrics";
import { learnAndTest, type Lesson, outcomeOf, type Start } from "../../server/src/tuning/learn";
import { startFrom } from "../../server/src/tuning/tune";
import { markdownTable, mean } from "../statistics";
import { Sources } from "./sources";
import { draw, OTHER_NOTIONS, OURS, type Team, WORTH } from "./teams";

/** One for each of the five splits. The fifth test site has too few pairs. */
const SITES = {
  dev: ["fastapi", "govuk-developer-docs", "react", "sqlalchemy", "react"],
  test: ["cargo", "eslint", "pytest", "vue", "eslint"],
};
const MEASURES = ["f1", "averagePrecision", "f1OfMarks"] as const;
type Measures = Record<(typeof MEASURES)[number], number>;

interface Run {
  readonly before: Measures;
  /** Of the model that is left in use. */
  readonly after: Measures;
  readonly adopted: boolean;
}

function measure(test: readonly Lesson[], model: Start): Measures {
  const [labels, outcomes] = [test.map(({ label }) => label), test.map(({ seen }) => outcomeOf(seen, model))];
  const [scores, marks] = [outcomes.map(({ score }) => score), outcomes.map(({ isMarked }) => Number(isMarked))];
  return {
    f1: f1At(scoredRows(labels, scores), model.thresholds.match),
    averagePrecision: averagePrecision(scoredRows(labels, scores)),
    f1OfMarks: f1At(scoredRows(labels, marks), 1),
  };
}

function cellsOf(name: string, count: number, runs: readonly Run[]): string[] {
  const changes = MEASURES.map((key) =>
    (["before", "after"] as const).map((when) => mean(runs.map((run) => run[when][key])).toFixed(3)).join(" → "),
  );
  return [name, String(count), ...changes, `${runs.filter(({ adopted }) => adopted).length} of ${runs.length}`];
}

async function main(): Promise<void> {
  const { values } = parseArgs({ options: { split: { type: "string", default: "test" }, work: { type: "string" } } });
  const split = values.split === "dev" ? "dev" : "test";
  const [sources, shipped] = [new Sources(split, values.work), startFrom(await loadModel())];
  const rows: string[][] = [];
  const runsOf = async (team: Team, count: number): Promise<Run[]> => {
    const runs: Run[] = [];
    for (const [seed, site] of SITES[split].entries()) {
      const source = await (team.publicSet ? sources.publicSet(team.publicSet) : sources.site(site));
      const { labelled, test, evidence } = draw(team, source, count, seed);
      const { notion, assessment } = await learnAndTest(labelled, evidence, shipped, 1);
      const [before, adopted] = [measure(test, shipped), assessment.better];
      runs.push({ before, after: adopted ? measure(test, { ...shipped, notion }) : before, adopted });
    }
    rows.push(cellsOf(team.name, count, runs));
    return runs;
  };

  // MRPC has no development split.
  const teams = OTHER_NOTIONS.filter(({ publicSet }) => split === "test" || publicSet !== "mrpc");
  for (const count of [50, 200]) {
    const runs: Run[] = [];
    for (const team of teams) runs.push(...(await runsOf(team, count)));
    rows.push(cellsOf("**Their mean**", count, runs));
  }
  await runsOf(WORTH, 100);
  for (const count of [50, 200]) await runsOf(OURS, count);
  console.log(markdownTable(["Team", "Labels", "F1", "Average precision", "F1 of the marks", "Adopted"], rows));
}

void main();
