import { beforeAll, expect, test } from "vitest";
import { encoderShapes, judgeShapes } from "../../server/src/model/architecture";
import { Tokenizer } from "../../server/src/model/tokenizer";
import { tf } from "../../server/src/train/backend";
import { batchesByLength } from "../../server/src/train/batching";
import { packCheckpoint, unpackCheckpoint } from "../../server/src/train/checkpoint";
import { backPropagate } from "../../server/src/train/gradients";
import { separationLoss } from "../../server/src/train/losses";
import { initialWeights } from "../../server/src/train/network/initialise";
import { SAYONCE } from "../../server/src/train/network/network";
import { NO_DROPOUT } from "../../server/src/train/network/pass";
import { bothSides, distillationBatch, pairBatch, pairLength } from "../../server/src/train/objectives";
import { Random } from "../../server/src/train/random";
import { train } from "../../server/src/train/trainer";
import { startTestBackend } from "./setup";

const VOCABULARY = "[UNK] start stop halt begin the job now queue".split(" ");
const DIMENSIONS = { vocabulary: VOCABULARY.length, width: 16, attention: 8, comparison: 8, gist: 8, hidden: 8 };
const SHAPES = { ...encoderShapes(DIMENSIONS), ...judgeShapes(DIMENSIONS) };
const NAMES = Object.keys(SHAPES);
const LOSS_WEIGHTS = { stock: 0.3, distillation: 0.5, contrastive: 0.1, separation: 0.2 };

const sentence = (text) => ({
  tokens: new Tokenizer(VOCABULARY).tokenize(text),
  teacher: new Float32Array(16).fill(0.25),
});
const PAIRS = [
  ["stop the Job", "halt the job now", { oneOf: ["same"] }],
  ["start the `queue`", "begin queue", { oneOf: ["same"] }],
  ["stop the job", "start the job", { oneOf: ["conflict", "parallel"] }],
  ["halt", "begin the queue now", { probabilities: [0, 0, 0, 0.1, 0.9] }],
].map(([a, b, label]) => ({ a: sentence(a), b: sentence(b), label, stock: 0, weight: 1 }));

const weights = initialWeights(SHAPES, new Random(1));
const task = {
  weights,
  batches: (random) =>
    batchesByLength(PAIRS, 2, pairLength, random).map((batch) => pairBatch(SAYONCE, batch, LOSS_WEIGHTS)),
};
const settings = {
  seed: 1,
  epochs: 4,
  patience: Infinity,
  learningRates: Object.fromEntries(NAMES.map((name) => [name, 0.02])),
  clipNorm: 1,
  l2: 0.0001,
  dropout: { input: 0.1, recurrent: 0.1, dense: 0.1 },
};

beforeAll(() => startTestBackend());

test("the gradient of every matrix agrees with the change in the loss", () => {
  const batch = pairBatch(SAYONCE, PAIRS, LOSS_WEIGHTS);
  const run = (at, names) => backPropagate(batch, at, names, NO_DROPOUT, new Random(1));
  for (const { name, rows, values: slopes } of run(weights, NAMES).gradients) {
    const norm = Math.hypot(...slopes);
    const lossAt = (step) => {
      const { columns, values } = weights[name];
      const moved = values.slice();
      slopes.forEach(
        (slope, i) => (moved[rows[Math.floor(i / columns)] * columns + (i % columns)] += (step * slope) / norm),
      );
      return run({ ...weights, [name]: { ...weights[name], values: moved } }, ["judge.output.bias"]).loss;
    };
    expect((lossAt(0.002) - lossAt(-0.002)) / 0.004 / norm, name).toBeCloseTo(1, 0.7);
  }
});

test("projecting each distinct piece once changes no gradient", () => {
  const run = (network) =>
    backPropagate(pairBatch(network, PAIRS, LOSS_WEIGHTS), weights, NAMES, NO_DROPOUT, new Random(1)).gradients;
  const everyPosition = run({ ...SAYONCE, inputKeys: undefined });
  run(SAYONCE).forEach(({ name, values }, i) => {
    const errors = values.map((value, at) => Math.abs(value - everyPosition[i].values[at]));
    expect(Math.max(...errors), name).toBeLessThan(1e-5);
  });
});

test("a batch of lone sentences trains the encoder and leaves the judge", async () => {
  const batches = () => [distillationBatch(SAYONCE, bothSides(PAIRS))];
  const trained = (await train({ weights, batches }, settings)).weights;
  expect(trained["projection.weight"]).not.toEqual(weights["projection.weight"]);
  expect(trained["judge.hidden.weight"]).toEqual(weights["judge.hidden.weight"]);
});

test.each([
  ["same", -1],
  ["different", 1],
  ["parallel", 0],
])("for a pair that is %s, the separation loss moves with the cosine by sign %d", (label, sign) => {
  const targets = [{ label: { oneOf: [label] }, weight: 1 }];
  const lossAt = (vector) => separationLoss(tf.tensor([[1, 0]]), tf.tensor([vector]), targets).dataSync()[0];
  expect(Math.sign(lossAt([0.8, 0.6]) - lossAt([0.6, 0.8]))).toBe(sign);
});

test("the loss falls, and no tensor is left behind", async () => {
  const tensors = tf.memory().numTensors;
  const { history } = await train(task, { ...settings, epochs: 25 });
  expect(history.at(-1).trainingLoss).toBeLessThan(history[0].trainingLoss / 2);
  expect(tf.memory().numTensors).toBe(tensors);
});

test("a resumed run ends where an unbroken one does, and another seed does not", async () => {
  const checkpoints = [];
  const unbroken = await train(task, settings, {
    onEpoch: (checkpoint) => void checkpoints.push(packCheckpoint(checkpoint)),
  });
  expect(await train(task, settings, { resumeFrom: unpackCheckpoint(checkpoints[1]) })).toEqual(unbroken);
  expect((await train(task, { ...settings, seed: 2 })).weights).not.toEqual(unbroken.weights);
});

test("early stopping returns the best epoch's weights, and frozen ones stay", async () => {
  const scores = [1, 3, 2, 2, 9];
  const seen = [];
  const validate = (current) => ({
    loss: 0,
    score: scores[seen.push(current["judge.output.bias"].values.slice()) - 1],
  });
  const result = await train(
    { ...task, validate },
    { ...settings, epochs: 5, patience: 2, learningRates: { "judge.output.bias": 0.1 } },
  );
  expect([result.history.length, result.bestEpoch]).toEqual([4, 1]);
  expect(result.weights["judge.output.bias"].values).toEqual(seen[1]);
  expect(seen[1]).not.toEqual(seen[3]);
  expect(result.weights.embedding).toBe(weights.embedding);
});

test("a strong pull keeps the weights near their anchor", async () => {
  const drift = async (l2) => {
    const tuned = (await train({ ...task, anchor: weights }, { ...settings, epochs: 10, l2 })).weights[
      "judge.hidden.weight"
    ];
    return Math.hypot(...tuned.values.map((value, i) => value - weights["judge.hidden.weight"].values[i]));
  };
  expect(await drift(10)).toBeLessThan((await drift(0)) / 5);
});
