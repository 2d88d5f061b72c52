// Zhang and Moldovan 2018: graded similarity on the five corpora of SemEval-2012.
import { readTable } from "../../models/recipe/data";
import { toTrainable } from "../../server/src/model/modelFile";
import { Random } from "../../server/src/train/random";
import { readModel, shippedModelDirectory } from "../../server/src/io/modelStore";
import { mean } from "../statistics";
import { assess, type Pair, type Settings, textsOf } from "./experiment";
import { lexiconOf, readGlove } from "./glove";
import { weightsOf } from "./runs";
import { gradingSystemOf, type System, systemOf } from "./systems";

/** Each corpus, and the one whose training split the paper uses for it. */
const TRAINED_ON = {
  MSRvid: "MSRvid",
  MSRpar: "MSRpar",
  SMTeuroparl: "SMTeuroparl",
  OnWN: "MSRpar",
  SMTnews: "SMTeuroparl",
};

/** The paper's figures, in the order of the corpora. */
export const ZHANG_ROWS = {
  "zhang-lstm": [0.7774, 0.5278, 0.2787, 0.4519, 0.2071],
  "zhang-lstm-attention": [0.7851, 0.5891, 0.3492, 0.4773, 0.2635],
  "zhang-bilstm": [0.7661, 0.5258, 0.3993, 0.4591, 0.3298],
  "zhang-bilstm-attention": [0.7762, 0.621, 0.4368, 0.5607, 0.3976],
  "zhang-sayonce": undefined,
};

export type ZhangRow = keyof typeof ZHANG_ROWS;

export const ZHANG_HEADER = ["Row", ...Object.keys(TRAINED_ON)];

const SEEDS = [1, 2, 3];
const VALIDATION_SHARE = 0.1;
const SHARED = { patience: Infinity, batchSize: 32, clipNorm: 1 };
/** The paper names none of these. */
const FROM_SCRATCH = {
  ...SHARED,
  epochs: 20,
  learningRate: 0.005,
  l2: 0.001,
  dropout: { input: 0.1, recurrent: 0.2, dense: 0.2 },
};
const FINE_TUNING = {
  ...SHARED,
  epochs: 5,
  learningRate: 0.003,
  pretrainedRate: 0.0007,
  l2: 0,
  dropout: { input: 0.1, recurrent: 0.1, dense: 0.1 },
};

function readSts(split: string): (Pair & { corpus: string })[] {
  const rows = readTable<Record<"a" | "b" | "label" | "corpus", string>>(`public/sts12/${split}`);
  return rows.map((row) => ({ ...row, label: Number(row.label) }));
}

async function systemFor(name: ZhangRow, pairs: readonly Pair[]): Promise<System> {
  if (name !== "zhang-sayonce") return systemOf(name, lexiconOf(textsOf(pairs), readGlove("glove.6B.50d")));
  return gradingSystemOf(toTrainable((await readModel(shippedModelDirectory())).stored));
}

/** Ours, with the paper's in brackets. */
export async function zhangCells(name: ZhangRow): Promise<string[]> {
  const [trainingSplit, testSplit] = [readSts("train"), readSts("test")];
  const system = await systemFor(name, [...trainingSplit, ...testSplit]);
  const cells = [`\`${name}\``];
  for (const [column, [corpus, source]] of Object.entries(TRAINED_ON).entries()) {
    const test = testSplit.filter((pair) => pair.corpus === corpus);
    const scores: number[] = [];
    for (const seed of SEEDS) {
      const training = new Random(seed).shuffled(trainingSplit.filter((pair) => pair.corpus === source));
      const validation = training.splice(0, VALIDATION_SHARE * training.length);
      const settings: Settings = { ...(name === "zhang-sayonce" ? FINE_TUNING : FROM_SCRATCH), seed };
      const weights = await weightsOf(`${name}-${source}-${seed}`, { system, training, validation, settings });
      scores.push(assess(system, weights, test).score);
    }
    const paper = ZHANG_ROWS[name]?.[column];
    cells.push(mean(scores).toFixed(3) + (paper === undefined ? "" : ` (${paper.toFixed(3)})`));
  }
  return cells;
}
