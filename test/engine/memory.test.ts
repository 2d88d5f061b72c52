import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { temporaryFolder } from "../support/docs";

// Each edit replaces one sentence and, now and then, leaves one behind, in a source much larger than its sentences.
const SCRIPT = `
  const workspace = await (await import("sayonce")).openWorkspace(process.argv[1], { paths: [], cacheDirectory: false });
  const code = "~~~\\n" + "x".repeat(200_000) + "\\n~~~";
  const sentence = (n) => "the value of " + n.toString(26).replace(/\\d/g, (d) => "qrstuvwxyz"[d]) + " is passed on";
  const [left, heaps] = [[], []];
  for (let edit = 0; edit <= 240; edit++) {
    if (edit % 2 === 0) left.push(sentence(edit));
    workspace.setBuffer("untitled", [code, ...left, sentence(-edit)].join("\\n\\n"), "markdown");
    await workspace.analyse();
    if (edit === 40 || edit === 240) heaps.push((gc(), process.memoryUsage().heapUsed));
  }
  console.log(heaps[1] - heaps[0]);`;

test("a long run of edits keeps no old versions of the source, and the process ends by itself", () => {
  const flags = ["--expose-gc", "--input-type=module", "--eval", SCRIPT, temporaryFolder()];
  const { status, stdout, stderr } = spawnSync(process.execPath, flags, { encoding: "utf8" });
  expect([status, stderr]).toEqual([0, ""]);
  expect(parseInt(stdout)).toBeLessThan(6_000_000);
});
