// What fine-tuning gains on the tuned domain, and loses elsewhere. docs/fine-tuning.md has the method and the figures.
// Usage: npm run bench:finetune -- [ROW...], where a row is named as in the table, such as react-500.
import { readLabelled, readTable } from "../models/recipe/data";
import { KernelModel } from "../server/src/model/kernelModel";
import { averagePrecision, scoredRows } from "../server/src/model/metrics";
import { unpackModel } from "../server/src/model/modelFile";
import type { SiameseModel } from "../server/src/model/types";
import type { LabelledPair } from "../server/src/train/fineTuning/types";
import { Random } from "../server/src/train/random";
import { tune } from "../server/src/tuning";
import { loadModel } from "../server/src/io/modelStore";
import { mean } from "./statistics";
import { candidatesOf } from "./workspaces";

const SPLITS = 5;

interface Domain {
  readonly name: string;
  readonly sizes: readonly number[];
  readonly pool: readonly LabelledPair[];
  /** Without one, the rest of the pool is the test. */
  readonly test?: readonly LabelledPair[];
  readonly elsewhere: readonly LabelledPair[];
  readonly candidates?: () => Promise<readonly { a: string; b: string }[]>;
}

function readParade(split: string): LabelledPair[] {
  const rows = readTable<{ a: string; b: string; label: string }>(`public/parade/${split}`);
  return rows.map(({ a, b, label }) => ({ a, b, label: label === "1" ? "same" : "not-same" }));
}

function domains(): Domain[] {
  const found = readLabelled("found-dev");
  const from = (isReact: boolean): LabelledPair[] =>
    found.filter(({ source }) => (source === "react") === isReact).map(({ a, b, label }) => ({ a, b, label }));
  const elsewhere = from(false);
  let react: ReturnType<typeof candidatesOf> | undefined;
  const candidates = (): NonNullable<typeof react> => (react ??= candidatesOf("react"));
  return [
    { name: "react", sizes: [50, 200, 500], pool: from(true), elsewhere, candidates },
    { name: "parade", sizes: [200, 1000], pool: readParade("train"), test: readParade("test"), elsewhere },
  ];
}

function precisionOf(model: SiameseModel, pairs: readonly LabelledPair[]): number {
  const scores = model.judge(pairs.map(({ a, b }) => [a, b])).map(({ probabilities }) => probabilities.same);
  return averagePrecision(
    scoredRows(
      pairs.map(({ label }) => label),
      scores,
    ),
  );
}

function meanWithError(values: readonly number[]): string {
  const centre = mean(values);
  const error = Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
  return `${centre < 0 ? "" : "+"}${centre.toFixed(3)} ± ${error.toFixed(3)}`;
}

async function tableRow(shipped: SiameseModel, domain: Domain, size: number): Promise<string> {
  const elsewhereBefore = precisionOf(shipped, domain.elsewhere);
  const runs = [];
  for (let seed = 1; seed <= SPLITS; seed++) {
    const shuffled = new Random(seed).shuffled(domain.pool);
    const test = domain.test ?? shuffled.slice(size);
    const labelled = shuffled.slice(0, size).map((pair, i) => ({ ...pair, line: i + 1 }));
    const { files, report, backend } = await tune(labelled, { seed, candidates: domain.candidates });
    const tuned = new KernelModel(unpackModel(files));
    const [before, after] = [precisionOf(shipped, test), precisionOf(tuned, test)];
    runs.push({
      before,
      after,
      elsewhere: precisionOf(tuned, domain.elsewhere) - elsewhereBefore,
      adopted: report.better,
    });
    console.error(`${domain.name}-${size}, split ${seed}, ${backend} back end: ${JSON.stringify(runs.at(-1))}`);
  }
  const cells = [
    `${domain.name}-${size}`,
    mean(runs.map(({ before }) => before)).toFixed(3),
    mean(runs.map(({ after }) => after)).toFixed(3),
    meanWithError(runs.map(({ before, after }) => after - before)),
    `${runs.filter(({ adopted }) => adopted).length} of ${SPLITS}`,
    meanWithError(runs.map(({ elsewhere }) => elsewhere)),
  ];
  return `| ${cells.join(" | ")} |`;
}

async function main(wanted: readonly string[]): Promise<void> {
  const shipped = await loadModel();
  console.log("| Pairs | Before | After | Difference | Adopted | Other docs |\n| --- | --: | --: | --: | --: | --: |");
  for (const domain of domains()) {
    for (const size of domain.sizes) {
      if (wanted.length === 0 || wanted.includes(`${domain.name}-${size}`))
        console.log(await tableRow(shipped, domain, size));
    }
  }
}

void main(process.argv.slice(2));
