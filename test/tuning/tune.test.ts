import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { packModel, toTrainable } from "../../server/src/model/modelFile";
import { adopt, pairsToLabel, reportPage, revert, tune } from "../../server/src/tuning";
import { holdsModel, readModel, shippedModelDirectory } from "../../server/src/io/modelStore";
import { TEAM_PAIRS } from "./fixture";

let folder;
beforeEach(() => (folder = mkdtempSync(join(tmpdir(), "sayonce-tune-"))));
afterEach(() => rmSync(folder, { recursive: true }));

test("a cancelled run resumes from its checkpoints, and ends with the model of an unbroken run", async () => {
  const options = { root: folder, epochs: 2, cacheDirectory: folder };
  const cancellation = new AbortController();
  const cancelled = tune(TEAM_PAIRS, {
    ...options,
    signal: cancellation.signal,
    onProgress: ({ phase, done }) => phase === "training" && done > 0.3 && cancellation.abort(),
  });
  await expect(cancelled).rejects.toMatchObject({ name: "AbortError" });

  const reports = [];
  const resumed = await tune(TEAM_PAIRS, {
    ...options,
    onProgress: ({ phase, done }) => phase === "training" && reports.push(done),
  });
  expect(reports[0]).toBeGreaterThan(0.25);
  expect(readdirSync(join(folder, "training"))).toEqual([]);
  expect(resumed.model).toBe((await tune(TEAM_PAIRS, { root: folder, epochs: 2 })).model);

  const changed = [
    { a: "<script>alert(1)</script>", b: "a & b", label: "same", marked: { before: false, after: true } },
  ];
  const page = reportPage({ ...resumed, report: { ...resumed.report, changed } }, "");
  expect(page).toContain("&lt;script&gt;alert(1)");
  expect(page.match(/class="curve"/g)).toHaveLength(8);
});

test("a tfjs-node that was named and is not there is an error, not a silent fall back", async () => {
  await expect(tune(TEAM_PAIRS, { root: folder, layers: "judge", tfjsNode: join(folder, "absent") })).rejects.toThrow(
    /Cannot load tfjs-node/,
  );
});

test("each revert undoes one adoption, and keeps the model that it takes out of use", async () => {
  const { files, stored } = await readModel(shippedModelDirectory());
  const nameIn = async (name) => (await readModel(join(folder, ".sayonce", name))).stored.manifest.name;
  for (const name of ["first", "second"])
    await adopt(folder, packModel({ ...toTrainable(stored), name }, files.encoder));
  expect(await nameIn("model")).toBe("second");
  expect([await revert(folder), await nameIn("model"), await nameIn("model.reverted")]).toEqual([
    "previous",
    "first",
    "second",
  ]);
  expect([await revert(folder), await nameIn("model.reverted")]).toEqual(["shipped", "first"]);
  expect(holdsModel(join(folder, ".sayonce", "model"))).toBe(false);
});

test("the least sure pairs are offered first, with unreported ones between, and none that is labelled or stock", () => {
  const pair = (a, same, stock = 0) => ({ a, b: `${a}'`, verdict: { probabilities: { same }, stock } });
  const candidates = [
    pair("sure", 0.99),
    pair("far", 0.01),
    pair("below", 0.2),
    pair("edge", 0.7),
    pair("near", 0.6),
    pair("done", 0.7),
    pair("stock", 0.7, 0.9),
  ];
  const offered = pairsToLabel(candidates, [{ a: "done'", b: "done" }], { same: 0.7, stock: 0.5 }, 4);
  expect(offered.map(({ a, reason }) => `${a} ${reason}`)).toEqual([
    "edge unsure",
    "near unsure",
    "below unreported",
    "sure unsure",
  ]);
});
