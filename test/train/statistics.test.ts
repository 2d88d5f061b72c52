import fc from "fast-check";
import { expect, test } from "vitest";
import { verdictOf } from "../../server/src/model/kernelModel";
import { LABELS } from "../../server/src/model/types";
import { calibrate, fitCalibration, fitOffset } from "../../server/src/train/calibration";
import { assess } from "../../server/src/train/fineTuning/assessment";
import { Random } from "../../server/src/train/random";
import { splitIntoFolds } from "../../server/src/train/split";
import { suggest } from "../../server/src/train/tpe";

function branin([u, v]) {
  const [x, y] = [15 * u - 5, 15 * v];
  return (
    (y - (5.1 * x * x) / (4 * Math.PI ** 2) + (5 * x) / Math.PI - 6) ** 2 +
    10 * (1 - 1 / (8 * Math.PI)) * Math.cos(x) +
    10 -
    0.397887
  );
}

test.each([
  ["a bowl in four dimensions", 4, (point) => point.reduce((sum, x, i) => sum + (x - 0.2 * (i + 1)) ** 2, 0)],
  ["Branin's function", 2, branin],
])("TPE ends nearer than random search to the minimum of %s", (_, dimensions, lossAt) => {
  const medianBest = (next) => {
    const bests = Array.from({ length: 41 }, (_, seed) => {
      const [random, trials] = [new Random(seed), []];
      while (trials.length < 40) {
        const point = next(trials, random);
        trials.push({ point, loss: lossAt(point) });
      }
      return Math.min(...trials.map(({ loss }) => loss));
    });
    return bests.sort((a, b) => a - b)[20];
  };
  const atRandom = medianBest((_, random) => Array.from({ length: dimensions }, () => random.next()));
  expect(medianBest((trials, random) => suggest(trials, dimensions, random))).toBeLessThan(atRandom / 2);
});

test("folds hold every pair once, and no sentence is in two", () => {
  const text = fc.nat(60).map((number) => `Sentence ${number}.`);
  const pair = fc.record({ a: text, b: text, label: fc.constantFrom("same", "not-same") });
  fc.assert(
    fc.property(fc.array(pair, { maxLength: 40 }), (pairs) => {
      const folds = splitIntoFolds(pairs, 4, new Random(1));
      expect(
        folds
          .flat()
          .map((one) => pairs.indexOf(one))
          .sort((a, b) => a - b),
      ).toEqual(pairs.map((_, i) => i));
      const sentences = folds.flatMap((fold) => [...new Set(fold.flatMap(({ a, b }) => [a, b]))]);
      expect(new Set(sentences).size).toBe(sentences.length);
    }),
    { seed: 1 },
  );
});

test("folds share out a rare class", () => {
  const pairs = Array.from({ length: 40 }, (_, i) => ({ a: `a${i}`, b: `b${i}`, label: i < 8 ? "same" : "not-same" }));
  const folds = splitIntoFolds(pairs, 4, new Random(1));
  expect(folds.map((fold) => [fold.length, fold.filter(({ label }) => label === "same").length])).toEqual(
    Array(4).fill([10, 2]),
  );
});

test.each([1.5, 4])("calibration undoes logits that are %d times too sure and biased", (sureness) => {
  const random = new Random(1);
  const truths = Array.from({ length: 1500 }, () => Array.from({ length: 6 }, () => 2 * random.normal()));
  const targets = truths.map((logits) => {
    const { probabilities } = verdictOf(logits);
    let draw = random.next();
    return { label: { oneOf: [LABELS.find((label) => (draw -= probabilities[label]) < 0)] }, weight: 1 };
  });
  const { scales, shifts } = fitCalibration(
    truths.map((logits) => logits.map((x, i) => sureness * (x + (i === 0 ? 1 : 0)))),
    targets,
  );
  expect(scales[0] * sureness).toBeCloseTo(1, 0.6);
  expect(shifts[0] - shifts[4]).toBeCloseTo(-1, 0.2);
});

test("a model counts as better only where luck is unlikely", () => {
  const random = new Random(1);
  const score = (signal, positive) => 1 / (1 + Math.exp(-(positive ? signal : -signal) - random.normal()));
  const isBetter = (before, after) =>
    assess(
      [
        Array.from({ length: 200 }, (_, i) => {
          const scores = { before: score(before, i % 2), after: score(after, i % 2) };
          const marked = { before: scores.before >= 0.5, after: scores.after >= 0.5 };
          return { a: "", b: "", label: i % 2 ? "same" : "not-same", ...scores, marked };
        }),
      ],
      0.5,
    ).better;
  expect([isBetter(0.3, 1.2), isBetter(1.2, 0.3)]).toEqual([true, false]);
  expect(Array.from({ length: 12 }, () => isBetter(0.5, 0.5)).filter(Boolean).length).toBeLessThan(5);
});

test("an offset makes `same` as likely as it is common, and moves no other logit", () => {
  const logits = Array(8).fill([-2, 0, 0, 0, 0, 1]);
  const targets = logits.map((_, i) => ({ label: { oneOf: i < 4 ? ["same"] : ["overlap", "parallel"] }, weight: 1 }));
  const [same, ...others] = calibrate(logits[0], fitOffset(logits, targets));
  expect(same).toBeCloseTo(Math.log(4), 1);
  expect(others).toEqual([0, 0, 0, 0, 1]);
});
