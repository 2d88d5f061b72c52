import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, S, S_REWORDED, T, temporaryFolder, U, write } from "../support/docs";
import { sayonce } from "./sayonce";

/** Loaded before the command, it writes half of the snapshot, and then kills the process. */
const KILLER = `
require("node:fs/promises").writeFile = async (file, pieces) => {
  const bytes = Buffer.concat([...pieces]);
  await file.write(bytes.subarray(0, bytes.length >> 1));
  process.kill(process.pid, "SIGKILL");
};`;

test("a kill halfway through a write of the cache changes no later result", () => {
  const root = folderWith(`--- a.md\n${S}\n\n# Next\n\n${T}\n--- b.md\n${T}`);
  const NODE_OPTIONS = `--require ${JSON.stringify(write(temporaryFolder(), "killer.cjs", KILLER))}`;
  const run = (options, env) => sayonce(root, ["check", "--threads", "0", "--format", "json", ...options], env);
  write(root, "c.md", S_REWORDED);
  const expected = run(["--no-cache"]);
  expect(JSON.parse(expected.stdout).findings).toHaveLength(2);

  const cache = temporaryFolder();
  write(root, "c.md", U);
  run(["--cache-dir", cache]);
  write(root, "c.md", S_REWORDED);
  expect(run(["--cache-dir", cache], { NODE_OPTIONS }).status).not.toBe(expected.status);
  expect(readdirSync(cache)).toHaveLength(2);
  expect(run(["--cache-dir", cache])).toEqual(expected);
});
