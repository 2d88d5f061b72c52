import { cpSync, rmSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { shippedModelDirectory } from "../../server/src/io/modelStore";
import { folderWith, manySentences, open, S, S_REWORDED, temporaryFolder } from "../support/docs";

// Each step has enough work for workers. Most rewordings are left out, since the verifier takes long over them.
const SENTENCES = manySentences(900).filter((_, at) => at < 40 || at % 2 === 0);
const LARGE = `--- a.md\n${SENTENCES.join("\n\n")}`;

function watchWorkers(onStart = () => {}) {
  const workers = [];
  const listener = (worker) => onStart(worker, workers.push(worker));
  process.on("worker", listener);
  onTestFinished(() => void process.off("worker", listener));
  return workers;
}

async function findings(root, options) {
  return (await (await open(root, options)).analyse()).findings;
}

test("a small workspace starts no worker", async () => {
  const workers = watchWorkers();
  expect(await findings(folderWith(`--- a.md\n${S}\n--- b.md\n${S_REWORDED}`), { threads: 2 })).toHaveLength(1);
  expect(workers).toEqual([]);
});

test("the findings are the same on any number of threads, even if workers die or cannot start", async () => {
  const root = folderWith(LARGE);
  const expected = await findings(root, { threads: 0 });
  expect(expected.length).toBeGreaterThan(0);

  const warnings = [];
  const onWarning = (message) => warnings.push(message);
  const workers = watchWorkers((worker, count) => {
    // The first dies before it answers, and the second with its next job in hand.
    if (count === 1) worker.terminate();
    if (count === 2) worker.once("message", () => setImmediate(() => worker.terminate()));
  });
  expect(await findings(root, { threads: 2, onWarning })).toEqual(expected);
  expect(workers.length).toBeGreaterThan(2);
  expect(warnings).toEqual([]);

  const modelDirectory = temporaryFolder();
  cpSync(shippedModelDirectory(), modelDirectory, { recursive: true });
  const workspace = await open(root, { threads: 2, modelDirectory, onWarning });
  rmSync(modelDirectory, { recursive: true });
  expect((await workspace.analyse()).findings).toEqual(expected);
  expect(warnings).toEqual([expect.stringContaining("without worker threads")]);
});

test("disposing stops a run and its workers", async () => {
  const workers = watchWorkers();
  const workspace = await open(folderWith(LARGE), { threads: 1 });
  const onProgress = ({ phase }) => phase === "encoding" && workspace.dispose();
  await expect(workspace.analyse({ onProgress })).rejects.toMatchObject({ name: "AbortError" });
  await workspace.dispose();
  expect(workers.map(({ threadId }) => threadId)).toEqual([-1]);
});
