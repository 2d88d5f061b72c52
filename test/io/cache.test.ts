import fc from "fast-check";
import { existsSync, readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { readSnapshot } from "../../server/src/io/cache/snapshot";
import { folderWith, open, S, S_REWORDED, T, temporaryFolder, U, write } from "../support/docs";

const FIXTURE = `--- a.md\n${S}\n\n# Next\n\n${T}\n--- b.md\n${T}\n\n# Next\n\n${S_REWORDED}`;

/** One whole run, with how many texts it had to encode and search for, and how many pairs to judge. */
async function run(root, cacheDirectory, onWarning) {
  const work = { encoding: 0, searching: 0, judging: 0 };
  const workspace = await open(root, { cacheDirectory, onWarning });
  const { findings } = await workspace.analyse({ onProgress: ({ phase, total }) => (work[phase] = total) });
  await workspace.dispose();
  return { findings, encoded: work.encoding, searched: work.searching, judged: work.judging };
}

test("a second run asks the model only about what is new, and finds the same", async () => {
  const [root, cache] = [folderWith(FIXTURE), temporaryFolder()];
  const cold = await run(root, false);
  expect(cold.judged).toBeGreaterThan(0);
  expect(await Promise.all([run(root, cache), run(root, cache)])).toMatchObject(
    Array(2).fill({ findings: cold.findings }),
  );
  expect(await run(root, cache)).toEqual({ findings: cold.findings, encoded: 0, searched: 0, judged: 0 });
  write(root, "c.md", U);
  expect(await run(root, cache)).toMatchObject({ findings: cold.findings, encoded: 1, searched: 1 });
});

test("after any edits between runs, the cache changes neither the candidates nor the findings", async () => {
  // More near neighbours than a sentence may list, so that one which leaves makes room for another.
  const pool = ["Restart", "Reload", "You must restart", "Please restart"].flatMap((start) =>
    ["after you edit", "after editing", "once you change"].map(
      (when) => `${start} the agent ${when} its settings file.`,
    ),
  );
  const outcome = async (root, cacheDirectory) => {
    const workspace = await open(root, { cacheDirectory });
    const { findings } = await workspace.analyse();
    const candidates = [...workspace.candidates()];
    await workspace.dispose();
    return { findings, candidates };
  };
  const edit = fc.tuple(fc.constantFrom("a.md", "b.md"), fc.shuffledSubarray(pool));
  const property = fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 4 }), async (edits) => {
    const [root, cache] = [folderWith(""), temporaryFolder()];
    for (const [name, sentences] of edits) {
      write(root, name, sentences.join("\n\n"));
      expect(await outcome(root, cache)).toEqual(await outcome(root, false));
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 5 });
});

test.each([
  ["emptied", (bytes) => bytes.subarray(0, 0)],
  ["cut short", (bytes) => bytes.subarray(0, -7)],
  ["changed in one bit", (bytes) => bytes.with(25, bytes[25] ^ 1)],
])("a cache that was %s is rebuilt", async (_, damage) => {
  const [root, cache] = [folderWith(FIXTURE), temporaryFolder()];
  const cold = await run(root, cache);
  for (const name of readdirSync(cache)) writeFileSync(join(cache, name), damage(readFileSync(join(cache, name))));
  expect(await run(root, cache)).toEqual(cold);
  expect((await run(root, cache)).encoded).toBe(0);
});

test("a file that is as it was is not read again, and one that changes at once is", async () => {
  const [root, cache] = [folderWith(FIXTURE), temporaryFolder()];
  const filesRead = async () => {
    const workspace = await open(root, { cacheDirectory: cache });
    let read = 0;
    await workspace.analyse({
      onProgress: ({ phase, total }) => phase === "reading" && (read = Math.max(read, total)),
    });
    await workspace.dispose();
    return read;
  };
  vi.useFakeTimers({ toFake: ["Date"], now: statSync(join(root, "a.md")).mtimeMs });
  onTestFinished(() => void vi.useRealTimers());
  expect([await filesRead(), await filesRead()]).toEqual([2, 2]);
  vi.setSystemTime(Date.now() + 60_000);
  expect([await filesRead(), await filesRead()]).toEqual([2, 0]);
  write(root, "a.md", readFileSync(join(root, "a.md"), "utf8").replace("thirty", "ninety"));
  expect(await filesRead()).toBe(1);
});

test("the cache holds no text that was never saved", async () => {
  const [root, cache] = [folderWith(`--- a.md\n${S} ${T} ${U}\n--- b.md\n${S} ${T} ${U}`), temporaryFolder()];
  const workspace = await open(root, { cacheDirectory: cache });
  workspace.setBuffer(join(root, "a.md"), `${S} ${T.replace("thirty", "4711")} ${U}`);
  expect((await workspace.analyse()).findings[0].kind).toBe("drift");
  await workspace.dispose();
  const snapshot = await readSnapshot(join(cache, readdirSync(cache)[0]));
  const textOf = (bytes) => Buffer.from(bytes).toString();
  expect(textOf(snapshot.statements.text.columns.utf8)).toContain(T);
  for (const bytes of [snapshot.statements.text.columns.utf8, snapshot.results.results.drafts])
    expect(textOf(bytes)).not.toContain("for 4711");
  expect(textOf(snapshot.pages.list)).not.toContain("a.md");
  expect((await run(root, cache)).findings).toEqual((await run(root, false)).findings);
});

test("a cache that cannot be written costs one warning", async () => {
  const root = folderWith(FIXTURE);
  const warnings = [];
  const result = await run(root, join(root, "a.md", "cache"), (message) => warnings.push(message));
  expect(result).toEqual(await run(root, false));
  expect(warnings).toEqual([expect.stringContaining("without the cache")]);
});

test("a full cache drops its own oldest files and no one else's", async () => {
  const cache = temporaryFolder();
  const [old, recent, foreign] = ["sayonce-0a.vectors", "sayonce-0b.vectors", "notes.vectors"].map((name) =>
    write(cache, name, ""),
  );
  truncateSync(old, 513 * 1024 * 1024);
  for (const file of [old, foreign]) utimesSync(file, 0, 0);
  await run(folderWith(FIXTURE), cache);
  expect([old, recent, foreign].map((file) => existsSync(file))).toEqual([false, true, true]);
});
