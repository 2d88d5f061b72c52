// Fits server/src/report/sections/ground.json to labelled pairs of sections, and tests it on each site in turn.
// Usage: npm run model:sections -- WORK_FOLDER
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { groupBy } from "../../server/src/collections";
import { Engine } from "../../server/src/engine/engine";
import { loadModelFor, Settings } from "../../server/src/engine/settings";
import type { Candidate } from "../../server/src/report/sections/candidates";
import { inputsOf, logOddsOf, type Inputs } from "../../server/src/report/sections/ground";
import { isPair } from "../../server/src/report/sections/pairs";
import { locate, nameOf, type Part } from "../../server/src/report/sections/parts";
import { BIAS, regress } from "../../server/src/train/regression";
import { readTableAt } from "./data";
import { unpack } from "./sites";

/** `partly` is for entries on twin subjects that are mostly alike, and for a section that sums up part of the other. */
const TARGETS = { yes: 1, partly: 0.5, no: 0 };
const [DEVIATION, BIAS_DEVIATION] = [0.5, 10];

/** `a` and `b` are as `placeOf` gives them. */
interface Row extends Record<"site" | "a" | "b", string> {
  readonly label: keyof typeof TARGETS;
}

interface Example extends Row {
  readonly pair: Candidate;
  readonly inputs: Inputs;
}

function placeOf(part: Part): string {
  return `${part.page.name}:${locate(part.page.document(), nameOf(part))!.range.start.line + 1} ${part.scope}`;
}

/** A row that is no candidate any more is left out. */
async function examplesIn(root: string, rows: readonly Row[], cacheDirectory: string): Promise<Example[]> {
  const settings = new Settings(root, await loadModelFor(root), { baselineFile: false }, console.warn);
  const engine = new Engine(root, settings, { threads: 0, cacheDirectory });
  const examples = (await engine.analyse({})).sectionCandidates().flatMap((pair) => {
    const [a, b] = [placeOf(pair.a), placeOf(pair.b)];
    const row = rows.find((one) => one.a === a && one.b === b);
    return row ? { ...row, pair, inputs: inputsOf(pair, (page, index) => page.textAt(index)) } : [];
  });
  await engine.dispose();
  return examples;
}

function fit(examples: readonly Example[]): Inputs {
  const lean = regress(
    examples.map(({ inputs, label }) => ({
      inputs: new Map([[BIAS, 1], ...Object.entries(inputs)]),
      offset: 0,
      target: TARGETS[label],
      weight: 1,
    })),
    (name) => ({ deviation: name === BIAS ? BIAS_DEVIATION : DEVIATION, isDense: name !== BIAS }),
  );
  return Object.fromEntries(
    Object.entries(lean).map(([name, weight]) => [name === BIAS ? "bias" : name, Number(weight.toFixed(2))]),
  );
}

function tally(examples: readonly Example[]): string {
  return Object.keys(TARGETS)
    .map((name) => `${examples.filter(({ label }) => label === name).length} ${name}`)
    .join(", ");
}

async function main(work: string | undefined): Promise<void> {
  if (!work) throw new Error("Name a folder for the sites and their caches.");
  const [bySite, all] = [
    groupBy(readTableAt<Row>("models/recipe/labels/sections.tsv"), ({ site }) => site),
    [] as Example[],
  ];
  for (const [site, rows] of bySite) {
    all.push(...(await examplesIn(unpack(site, resolve(work)), rows, join(work, "cache"))));
  }
  const passed = [...bySite.keys()].flatMap((site) => {
    const weights = fit(all.filter((example) => example.site !== site));
    return all.filter((example) => example.site === site && isPair(example.pair, logOddsOf(example.inputs, weights)));
  });
  console.log(`Candidates: ${tally(all)}.\nPassed by weights fitted to the other sites: ${tally(passed)}.`);
  writeFileSync("server/src/report/sections/ground.json", `${JSON.stringify(fit(all), undefined, 2)}\n`);
}

void main(process.argv[2]);
