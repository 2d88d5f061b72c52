import { beforeAll, expect, it } from "vitest";
import { planOf, predict, textsOf } from "../../bench/papers/experiment";
import { lexiconOf, parseGlove, wordsOf } from "../../bench/papers/glove";
import { accuracy, pearson, separation } from "../../bench/papers/measures";
import { GRADED } from "../../bench/papers/outputs";
import { CONFIGURATIONS, gradingSystemOf, systemOf } from "../../bench/papers/systems";
import { toTrainable } from "../../server/src/model/modelFile";
import { Random } from "../../server/src/train/random";
import { train } from "../../server/src/train/trainer";
import { readModel, shippedModelDirectory } from "../../server/src/io/modelStore";
import { startTestBackend } from "../train/setup";

const PAIRS = [
  { a: "a dog runs", b: "a puppy runs fast", label: 1 },
  { a: "a dog runs", b: "nobody sleeps", label: 0 },
  { a: "the cook sings a song", b: "someone sings", label: 1 },
  { a: "the cook sings a song", b: "a puppy sleeps", label: 0 },
  { a: "rain falls", b: "rain falls fast", label: 1 },
  { a: "rain falls", b: "the zzyzx shines", label: 0 },
];

const random = new Random(1);
const known = [...new Set(textsOf(PAIRS).flatMap(wordsOf))].filter((word) => word !== "zzyzx");
const glove = known.map((word) => [word, ...Array.from({ length: 8 }, () => random.normal() / 2)].join(" "));
const lexicon = lexiconOf(textsOf(PAIRS), parseGlove(glove.join("\n")));

async function fit(system, pretrainedRate?) {
  const training = PAIRS.map((pair) => ({ ...pair, label: pair.label * (system.output === GRADED ? 5 : 1) }));
  const dropout = { input: 0, recurrent: 0.2, dense: 0 };
  const settings = { seed: 1, epochs: 15, patience: Infinity, batchSize: 6, clipNorm: 1, l2: 1e-4, dropout };
  return train(...planOf({ system, training, settings: { ...settings, learningRate: 0.02, pretrainedRate } }));
}

beforeAll(() => startTestBackend());

it.each(Object.keys(CONFIGURATIONS))("%s learns, leaves GloVe frozen, and is blind to padding", async (name) => {
  const system = systemOf(name, lexicon);
  const { history, weights } = await fit(system);
  expect(history.at(-1).trainingLoss).toBeLessThan(0.7 * history[0].trainingLoss);
  expect(weights.embedding).toBe(lexicon.table);
  expect(predict(system, weights, PAIRS)[4]).toBeCloseTo(predict(system, weights, [PAIRS[4]])[0], 3);
});

it("fine-tunes the shipped model on grades", async () => {
  const { stored } = await readModel(shippedModelDirectory());
  const { history } = await fit(gradingSystemOf(toTrainable(stored)), 0.001);
  expect(history.at(-1).trainingLoss).toBeLessThan(0.7 * history[0].trainingLoss);
});

it("splits words as GloVe does, also once they are shuffled, and gives an unknown one zeros", () => {
  const words = ["the", "dog", "'s", "ball", "is", "n't", "1,200.5", "g"];
  expect(wordsOf("The dog’s ball isn't 1,200.5 g!")).toEqual(words);
  expect(wordsOf(words.join(" "))).toEqual(words);
  const [id] = lexicon.tokenize("zzyzx").ids;
  expect([...lexicon.table.values.subarray(8 * id, 8 * id + 8)]).toEqual(Array(8).fill(0));
});

it("measures as the papers do", () => {
  expect(accuracy([0.5, 0.4, 0.9, 0.1], [1, 1, 0, 0])).toBe(50);
  expect(pearson([1, 2, 3], [1, 3, 2])).toBeCloseTo(0.5);
  expect(separation([2, 3], [1, 2])).toBe(0.875);
});
