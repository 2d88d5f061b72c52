import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { S, T, U, V, W, write } from "../support/docs";
import { commit, git, repositoryWith } from "../support/git";
import { check, verdict } from "./sayonce";

const ITEMS = [
  U,
  V,
  W,
  "Snapshots share unchanged blocks, which keeps the repository small.",
  "The proxy drops idle connections after the grace period ends.",
];
const list = (count) => ITEMS.slice(0, count).reduce((text, item) => `${text}- ${item}\n`, "");
const section = (tool, named = tool) => `# ${tool}\n\nSet the path of the ${named} that is used for this target.\n`;

test("a team turns the gate on and lives with it", { timeout: 600_000 }, () => {
  const root = repositoryWith(`
    --- a.md\n${S}\n--- b.md\n${S}
    --- backups.md\n${T}\n--- faq.md\n${T}
    --- features.md\n${list(4)}--- overview.md\n${list(4)}
    --- runner.md\n${section("runner")}--- linker.md\n${section("linker", "runner")}`);
  const change = (...options) => verdict(root, "--since", "HEAD", ...options);

  // What is there fails a plain run, but is no one's change.
  expect([verdict(root).length, change()]).toEqual([5, [0]]);
  expect(check(root, "--update-baseline").stdout).toContain("accepts 4 findings");
  commit(root);

  // Moved lines and renamed files are nothing new.
  write(root, "a.md", `# Title\n\n${S}`);
  git(root, "mv", "b.md", "renamed.md");
  expect([verdict(root), change(), change("--no-baseline")]).toEqual([[0], [0], [0]]);
  commit(root);

  // A third copy is, for the whole, for the change and for a hook that names its file.
  write(root, "c.md", S);
  const third = [1, "exact a.md c.md renamed.md"];
  expect([verdict(root), change(), verdict(root, "c.md", "--against-workspace")]).toEqual([third, third, third]);
  expect([change("faq.md"), change("--fail-on", "stale,drift")[0]]).toEqual([[0], 0]);
  check(root, "--update-baseline");
  expect(git(root, "diff", "--numstat", ".sayonce")).toBe("1\t1\t.sayonce/baseline.json");
  expect(change()).toEqual([0]);
  commit(root);

  // An accepted copy is still watched, until the difference is kept or its twin is updated too.
  write(root, "backups.md", T.replace("thirty", "ninety"));
  expect(change("--fail-on", "stale")).toEqual([1, "stale backups.md faq.md"]);
  const repetitions = [[T, T.replace("thirty", "ninety")]];
  const kept = write(root, ".sayonce/kept.json", JSON.stringify({ version: 1, repetitions }));
  expect(change()).toEqual([0]);
  rmSync(kept);
  write(root, "faq.md", T.replace("thirty", "ninety"));
  expect([verdict(root), change(), change("--no-baseline")]).toEqual([[0], [0], [0]]);
  commit(root);

  // A pasted sentence is fitted to its own section.
  write(root, "linker.md", section("linker"));
  expect(change()).toEqual([0]);
  commit(root);
  expect(check(root).stdout).toMatch(/no longer needs 1 sentence.*\n.*the runner/);

  // A list gains an item: its copy is stale, and once that is committed the two have drifted.
  write(root, "features.md", list(5));
  const [stale, drift] = ["stale", "drift"].map((kind) => [1, `${kind} features.md overview.md`]);
  expect(change()).toEqual(stale);
  commit(root);
  expect([verdict(root), change(), verdict(root, "--since", "HEAD~1")]).toEqual([drift, [0], stale]);

  // Drift can be accepted, or cured.
  check(root, "--update-baseline");
  expect(readFileSync(join(root, ".sayonce/baseline.json"), "utf8")).toContain('ends.","count":1,"differs":true}');
  expect(verdict(root)).toEqual([0]);
  write(root, "overview.md", list(5));
  expect([verdict(root), change(), change("--no-baseline")]).toEqual([[0], [0], [0]]);
  check(root, "--update-baseline");
  commit(root);

  // Drift is new even if it comes with no new sentence.
  write(root, "overview.md", list(5).replace(`- ${W}\n`, ""));
  expect([verdict(root), change()]).toEqual([drift, drift]);
});
