import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, S, S_REWORDED, T, temporaryFolder, U, write } from "../support/docs";
import { sayonce } from "./sayonce";

/** Loaded before the command, it writes half of the file that KILL_AT counts to, and then kills the process. */
const KILLER = `
const files = require("node:fs/promises");
const { open } = files;
let writes = 0;
files.open = async (path, flags, mode) => {
  const file = await open(path, flags, mode);
  if (flags === "wx" && ++writes === Number(process.env.KILL_AT)) {
    file.writeFile = async (bytes) => {
      await file.write(bytes.subarray(0, bytes.length >> 1));
      process.kill(process.pid, "SIGKILL");
    };
  }
  return file;
};`;

test("a kill halfway through any write of the cache changes no later result", () => {
  const root = folderWith(`--- a.md\n${S}\n\n# Next\n\n${T}\n--- b.md\n${T}`);
  const NODE_OPTIONS = `--require ${JSON.stringify(write(temporaryFolder(), "killer.cjs", KILLER))}`;
  const run = (options, env) => sayonce(root, ["check", "--threads", "0", "--format", "json", ...options], env);
  write(root, "c.md", S_REWORDED);
  const expected = run(["--no-cache"]);
  expect(JSON.parse(expected.stdout).findings).toHaveLength(2);

  for (let KILL_AT = 1; ; KILL_AT++) {
    // The tables that the kill leaves behind are of two ages.
    const cache = temporaryFolder();
    write(root, "c.md", U);
    run(["--cache-dir", cache]);
    const tables = readdirSync(cache).length;
    write(root, "c.md", S_REWORDED);

    expect(run(["--cache-dir", cache], { NODE_OPTIONS, KILL_AT }).status).not.toBe(expected.status);
    expect(readdirSync(cache)).toHaveLength(tables + 1);
    expect(run(["--cache-dir", cache])).toEqual(expected);
    if (KILL_AT === tables) break;
  }
});
