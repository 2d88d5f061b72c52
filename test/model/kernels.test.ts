import { beforeAll, expect, test } from "vitest";
import { KernelModel } from "../../server/src/model/kernelModel";
import { toTrainable } from "../../server/src/model/modelFile";
import { tf } from "../../server/src/train/backend";
import { batchOf } from "../../server/src/train/network/input";
import { encode, SAYONCE } from "../../server/src/train/network/network";
import { NO_DROPOUT, Pass } from "../../server/src/train/network/pass";
import { Random } from "../../server/src/train/random";
import { readModel, shippedModelDirectory } from "../../server/src/io/modelStore";
import { startTestBackend } from "../train/setup";

const PAIRS = [
  [
    "Restart.",
    "After you edit `agent.toml`, restart the agent on each of the 3 hosts, or the old settings stay in use.",
  ],
  ["Backups are kept for thirty days and then removed.", "We delete each backup after thirty days."],
  ["Call `_exit` to end the process.", "Call `_Exit` to end the process."],
  ["", "日本語 🎉 naïve"],
  ["The queue holds jobs until a worker is free, ".repeat(20), "Jobs wait in the queue."],
];
const TEXTS = [...PAIRS.map(([a]) => a), ...PAIRS.map(([, b]) => b)];

let model, reference;

beforeAll(async () => {
  await startTestBackend();
  const { stored } = await readModel(shippedModelDirectory());
  model = new KernelModel(stored);
  const batch = batchOf(TEXTS.map((text) => model.tokenizer.tokenize(text)));
  const pass = new Pass(toTrainable(stored).weights, batch.lookup, NO_DROPOUT, new Random(1));
  reference = tf.tidy(() => {
    const encoded = encode(SAYONCE, pass, batch);
    return {
      vectors: encoded.vectors.arraySync(),
      attention: encoded.attention.arraySync(),
      logits: SAYONCE.comparator(pass, encoded).arraySync(),
    };
  });
});

function largestGap(actual, expected) {
  expect(actual.length).toBeGreaterThan(0);
  return Math.max(...Array.from(actual, (value, i) => Math.abs(value - expected[i])));
}

test("the kernels encode sentences of mixed lengths as TensorFlow.js does", () => {
  const gaps = model.mapEncoded(
    TEXTS.map((text) => [text]),
    ([{ vector, attention }], i) => [
      largestGap(vector, reference.vectors[i]),
      largestGap(attention, reference.attention[i]),
    ],
  );
  expect(Math.max(...gaps.flat())).toBeLessThan(0.002);
});

test("the kernels judge as TensorFlow.js does", () => {
  expect(largestGap(model.logits(PAIRS).flat(), reference.logits.flat())).toBeLessThan(0.02);
});

test("a result does not depend on the rest of the batch or on earlier calls", () => {
  const alone = PAIRS.map((pair) => model.judge([pair])[0]);
  const vectors = TEXTS.flatMap((text) => [...model.embed([text])]);
  // Enough distinct tokens to empty the token cache more than once.
  const crowd = Array.from({ length: 1000 }, (_, i) =>
    model.tokenizer.vocabulary.slice(2000 + 9 * i, 2009 + 9 * i).join(" "),
  );
  expect([...model.embed([...crowd, ...TEXTS]).slice(crowd.length * model.width)]).toEqual(vectors);
  expect(model.judge([[crowd[0], crowd[1]], ...PAIRS]).slice(1)).toEqual(alone);
});

test("swapping the sentences changes nothing", () => {
  expect(model.judge(PAIRS.map(([a, b]) => [b, a]))).toEqual(model.judge(PAIRS));
});
