// Fits the weights of relevance on the development queries. A query chooses among its candidates and "nothing", whose
// logit is 0, so that the sigmoid of a candidate's logit is its chance against nothing.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sumOf } from "../../server/src/collections";
import { Engine } from "../../server/src/engine/engine";
import { MIN_CANDIDATES } from "../../server/src/engine/search";
import { candidatesFor } from "../../server/src/engine/search/candidates";
import { Reading, WEIGHTS } from "../../server/src/engine/search/relevance";
import { loadModelFor, Settings } from "../../server/src/engine/settings";
import type { Corpus } from "../../server/src/index/corpus";
import { mean } from "../statistics";
import { unpackWorkspace } from "../workspaces";
import { queriesBySite, rightPlaceFor, type Query, type Spot } from "./queries";

/** A query's candidates. Where none is right, nothing is. */
type Choice = readonly { readonly inputs: readonly number[]; readonly isRight: boolean }[];

const NAMES = Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[];
/** On the weights of the standardised signals. */
const PENALTY = 2;
/** Each query is also asked of a small workspace: the pages of this many queries. */
const FEW_PAGES = 3;
const [STEPS, RATE, MOMENTUM] = [2000, 0.2, 0.9];

let shipped: ReturnType<typeof loadModelFor> | undefined;

async function choiceFor(corpus: Corpus, text: string, isRight: (spot: Spot) => boolean): Promise<Choice> {
  const { query, candidates } = await candidatesFor(corpus, text, {
    count: MIN_CANDIDATES,
    leftOutOf: () => new Set(),
  });
  const reading = new Reading(corpus.model, query);
  return candidates.map((candidate) => {
    const signals = reading.signalsOf(candidate);
    const spot = { document: candidate.page.document(), index: candidate.index };
    return { inputs: NAMES.map((name) => signals[name]), isRight: isRight(spot) };
  });
}

/** Another site's queries show what nothing looks like. */
async function choicesIn(
  root: string,
  own: readonly Query[],
  strangers: readonly Query[],
  paths?: string[],
): Promise<Choice[]> {
  const settings = new Settings(root, await (shipped ??= loadModelFor(root)), { baselineFile: false }, console.warn);
  const engine = new Engine(root, settings, { paths, threads: 0, cacheDirectory: false });
  await engine.index({});
  const [corpus, choices] = [engine.corpus!, [] as Choice[]];
  for (const query of own) {
    const isRight = rightPlaceFor(query, root, (file) => corpus.pages.byFile.get(file)?.document());
    const choice = await choiceFor(corpus, query.query, isRight);
    if (choice.some(({ isRight }) => isRight)) choices.push(choice);
  }
  for (const { query } of strangers) choices.push(await choiceFor(corpus, query, () => false));
  await engine.dispose();
  return choices;
}

/** The last weight is the bias. */
function descend(choices: readonly Choice[]): number[] {
  const [weights, speeds] = [0, 0].map(() => new Array<number>(NAMES.length + 1).fill(0)) as [number[], number[]];
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight, i) => (i < NAMES.length ? PENALTY * weight : 0));
    for (const choice of choices) {
      const odds = choice.map(({ inputs }) => Math.exp(inputs.reduce((sum, input, i) => sum + input * weights[i]!, 0)));
      const all = 1 + sumOf(odds, (one) => one);
      const right = choice.reduce((sum, { isRight }, at) => sum + (isRight ? odds[at]! : 0), 0);
      choice.forEach(({ inputs, isRight }, at) => {
        const error = odds[at]! / all - (isRight ? odds[at]! / right : 0);
        inputs.forEach((input, i) => (gradient[i]! += error * input));
      });
    }
    gradient.forEach(
      (slope, i) => (weights[i]! -= speeds[i] = MOMENTUM * speeds[i]! + (RATE * slope) / choices.length),
    );
  }
  return weights;
}

export async function fittedWeights(): Promise<Record<string, number>> {
  const [sites, choices] = [[...queriesBySite("dev")], [] as Choice[]];
  const folder = await mkdtemp(join(tmpdir(), "sayonce-bench-"));
  try {
    for (const [at, [site, queries]] of sites.entries()) {
      const [root, strangers] = [unpackWorkspace(site, folder), sites[(at + 1) % sites.length]![1]];
      choices.push(...(await choicesIn(root, queries, strangers)));
      for (let first = 0; first < queries.length; first += FEW_PAGES) {
        const [own, others] = [queries.slice(first, first + FEW_PAGES), strangers.slice(first, first + FEW_PAGES)];
        const paths = own.map(({ place }) => join(root, place.split(":")[0]!));
        choices.push(...(await choicesIn(root, own, others, paths)));
      }
    }
  } finally {
    await rm(folder, { recursive: true });
  }

  const columns = NAMES.map((_, i) => choices.flat().map(({ inputs }) => inputs[i]!));
  const means = columns.map(mean);
  const spreads = columns.map((column, i) => Math.sqrt(mean(column.map((value) => (value - means[i]!) ** 2))));
  const standardised = (inputs: readonly number[]): number[] => [
    ...inputs.map((input, i) => (input - means[i]!) / spreads[i]!),
    1,
  ];
  const fitted = descend(choices.map((choice) => choice.map((one) => ({ ...one, inputs: standardised(one.inputs) }))));
  const weights = NAMES.map((name, i) => [name, fitted[i]! / spreads[i]!] as const);
  const bias = fitted[NAMES.length]! - weights.reduce((sum, [, weight], i) => sum + weight * means[i]!, 0);
  const rounded = (value: number): number => Number(value.toFixed(2));
  return { ...Object.fromEntries(weights.map(([name, weight]) => [name, rounded(weight)])), bias: rounded(bias) };
}
