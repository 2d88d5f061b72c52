// Runs smoke.mts on the built product with another Node, whose command line is this script's: `wine node.exe`, say.
import { build } from "esbuild";
import { spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const LONGEST_RUN_MS = 10 * 60 * 1000;
const [program = process.execPath, ...args] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "sayonce-platform-"));
const [script, input, output, expected] = ["smoke.cjs", "input", "output", "expected.json"].map((name) =>
  join(scratch, name),
);

try {
  await build({ entryPoints: ["test/platforms/smoke.mts"], outfile: script, bundle: true, platform: "node" });
  const check = ["../dist/cli.js", "check", "--all", "--no-cache", "--format", "json"];
  writeFileSync(expected, spawnSync(process.execPath, check, { cwd: "examples" }).stdout);

  // Node under Wine cannot use a Linux pipe as a standard stream.
  const [stdin, stdout] = [openSync(input, "w+"), openSync(output, "a")];
  const { status, error } = spawnSync(program, [...args, script, expected], {
    stdio: [stdin, stdout, stdout],
    timeout: LONGEST_RUN_MS,
  });
  [stdin, stdout].forEach(closeSync);
  process.stdout.write(readFileSync(output));
  if (error) throw error;
  process.exitCode = status ?? 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
