import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadModel, shippedModelDirectory } from "../../server/src/io/modelStore";
import { sha256 } from "../../server/src/model/manifest";
import { hasRelaxedSimd } from "../../server/src/model/verifier/kernels";
import { VerifierNetwork } from "../../server/src/model/verifier/network";
import { FEATURE_NAMES } from "../../server/src/rules/features";
import { S, S_REWORDED, T } from "../support/docs";

// Written by models/recipe/pytorch/export_verifier.py, from the weights before they were quantised.
const PYTORCH = JSON.parse(readFileSync(join(__dirname, "fixtures/verifier.json"), "utf8"));
const file = readFileSync(join(shippedModelDirectory(), "verifier.bin"));
const plain = new VerifierNetwork(file, false);
const model = await loadModel();
const verify = (a, b) => model.verify([[{ text: a }, { text: b }]])[0];

test.each(PYTORCH)("the kernels give PyTorch's tokens and outputs for $b.text", ({ a, b, tokens, logits }) => {
  const read = plain.reader.read(a, b);
  expect(read.map(({ id, marks }) => `${id}:${marks}`).join(" ")).toBe(tokens);
  const errors = plain.logits(read).map((logit, at) => Math.abs(logit - logits[at]));
  expect(Math.max(...errors)).toBeLessThan(0.5);
});

test.runIf(parseInt(process.versions.node) >= 24)("relaxed SIMD gives the same bits as plain SIMD", () => {
  expect(hasRelaxedSimd()).toBe(true);
  const relaxed = new VerifierNetwork(file, true);
  for (const { a, b } of PYTORCH) {
    expect(relaxed.logits(relaxed.reader.read(a, b))).toEqual(plain.logits(plain.reader.read(a, b)));
  }
});

test("a verdict depends neither on the order of the two nor on what was asked before", () => {
  const first = verify(S, S_REWORDED);
  verify(T.repeat(4), T.repeat(3));
  expect(verify(S_REWORDED, S)).toEqual(first);
});

test.each([
  ["same", T, "We delete each backup after thirty days."],
  ["same", "You need administrator rights to install the agent.", "Only an administrator can install the agent."],
  ["overlap", T, "Backups are encrypted with your own key, kept for thirty days and then removed."],
  ["conflict", T, "Backups are kept for ninety days and then removed."],
  ["parallel", "Set `width` to resize the preview pane.", "Set `height` to resize the preview pane."],
  ["different", T, "Backups can be restored from the dashboard by any owner."],
])("%s: %s / %s", (label, a, b) => {
  expect(verify(a, b).label).toBe(label);
});

test("the sentence before tells what it is", () => {
  const named = { text: "The audit log is turned off by default on new servers." };
  const after = (heading, before) => ({ text: "It is turned off by default on new servers.", heading, before });
  const [right, wrong] = model.verify([
    [named, after("Audit log", "The audit log records who changed what.")],
    [named, after("Spell checker", "The spell checker underlines unknown words.")],
  ]);
  expect(right.label).toBe("same");
  expect(wrong.probabilities.same).toBeLessThan(right.probabilities.same - 0.2);
});

test("the ranker was trained on these features and this verifier", () => {
  expect(model.ranker).toMatchObject({ features: FEATURE_NAMES, verifier: sha256(file) });
});
