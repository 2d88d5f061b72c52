import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { packModel, toTrainable } from "../../server/src/model/modelFile";
import { loadModel, readModel, shippedModelDirectory, writeModel } from "../../server/src/io/modelStore";

const faults = vi.hoisted(() => ({ renamesLeft: Infinity }));
vi.mock("node:fs/promises", async (original) => {
  const fs = await original();
  const rename = (from, to) =>
    faults.renamesLeft-- > 0 ? fs.rename(from, to) : Promise.reject(new Error("disk full"));
  return { ...fs, rename };
});

let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "sayonce-model-"));
  cpSync(shippedModelDirectory(), folder, { recursive: true });
});
afterEach(() => rmSync(folder, { recursive: true }));

function editManifest(edit) {
  const manifest = JSON.parse(readFileSync(join(folder, "model.json"), "utf8"));
  edit(manifest);
  writeFileSync(join(folder, "model.json"), JSON.stringify(manifest));
}

test("the shipped model is at most 40 MB", () => {
  expect(readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0)).toBeLessThan(40e6);
});

test.each([
  ["the judge does not match its checksum", () => truncateSync(join(folder, "judge.bin"), 1000)],
  ["encoder.bin is missing", () => rmSync(join(folder, "encoder.bin"))],
  ["model.json is not JSON", () => writeFileSync(join(folder, "model.json"), "<<<<<<< HEAD")],
  ["needs a newer Sayonce", () => editManifest((manifest) => (manifest.format = 99))],
  ['no valid "dimensions.width"', () => editManifest((manifest) => (manifest.dimensions.width = 2 ** 30))],
  ["have the wrong shape", () => editManifest((manifest) => (manifest.dimensions.hidden += 8))],
])("a damaged model says that %s", async (cause, damage) => {
  damage();
  await expect(loadModel(folder)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining(cause),
  });
});

test("a write that stops at any step leaves the old model or the new one, also on top of an earlier stop", async () => {
  const base = toTrainable((await readModel(folder)).stored);
  const variant = (shift) => {
    const shifted = (name) => [
      name,
      { ...base.weights[name], values: base.weights[name].values.map((value) => value + shift) },
    ];
    return packModel({
      ...base,
      weights: { ...base.weights, ...Object.fromEntries(["marks", "judge.output.bias"].map(shifted)) },
    });
  };
  const outcomes = new Set();
  for (const [attempt, renames] of [0, 1, 2, 3, 0, 1, 2, 4, 1, 9].entries()) {
    const [before, next] = [(await readModel(folder)).files, variant(attempt + 1)];
    faults.renamesLeft = renames;
    await writeModel(folder, next).catch(() => {});
    faults.renamesLeft = Infinity;
    const { manifest } = (await readModel(folder)).files;
    expect([before.manifest, next.manifest]).toContain(manifest);
    outcomes.add(manifest === next.manifest);
  }
  expect(outcomes.size).toBe(2);
  expect(readdirSync(folder).filter((name) => /next|tmp/.test(name))).toEqual([]);
});
