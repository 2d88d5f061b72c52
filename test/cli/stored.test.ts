import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, S, T, temporaryFolder } from "../support/docs";
import { check, verdict } from "./sayonce";

const onPosix = test.skipIf(process.platform === "win32");

onPosix.each([
  ["../../notes.txt", "which is outside"],
  ["../notes.txt", "is not a baseline"],
])("--update-baseline does not overwrite %s through a link", (target, cause) => {
  const folder = folderWith(`--- notes.txt\nours\n--- root/notes.txt\nours\n--- root/a.md\n${S}\n--- root/b.md\n${S}`);
  const store = join(folder, "root", ".sayonce");
  mkdirSync(store);
  symlinkSync(target, join(store, "baseline.json"));
  expect(check(join(folder, "root"), "--update-baseline")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
  expect(readFileSync(join(store, target), "utf8")).toBe("ours\n");
});

onPosix("only its user can read the cache", () => {
  const [root, cache] = [folderWith(`--- a.md\n${S}\n--- b.md\n${S}`), join(temporaryFolder(), "cache")];
  chmodSync(join(root, "a.md"), 0o600);
  check(root, "--cache-dir", cache);
  const names = readdirSync(cache, { recursive: true });
  expect(names).not.toEqual([]);
  expect([".", ...names].filter((name) => statSync(join(cache, name)).mode & 0o077)).toEqual([]);
});

test("the command names each fault in the stored files, and the other choices hold", () => {
  const root = folderWith(`--- a.md\n${S}\n\n# Next\n\n${T}\n--- b.md\n${S}\n--- c.md\n${T}
    --- .sayonce/kept.json\n{ "version": 1, "repetitions": [\n<<<<<<< HEAD\n["${S}"]\n=======\n>>>>>>> other\n] }
    --- .sayonce/labels.pairs\na\tb\tlabel\nx\ty\t2\n${T}\t${T}\tnot-same`);
  const { status, stderr } = check(root);
  expect(status).toBe(0);
  expect(stderr).toMatch(/labels\.pairs:2: .*\n.*kept\.json:2: Resolve this merge conflict/);
});

test("a glob that could take for ever is refused, and the longest that is allowed is matched", () => {
  const name = "a".repeat(40);
  const excluding = (stars) =>
    folderWith(`--- .sayonce.json\n{ "exclude": ["${"*a".repeat(stars - 1)}*b.md"] }
      --- ${name}.md\n${S}\n--- ${name}b.md\n${S}\n--- b.md\n${S}`);
  expect(verdict(excluding(13))).toEqual([2, expect.stringContaining("at most 10 stars")]);
  expect(verdict(excluding(5))).toEqual([1, `exact ${name}.md b.md`]);
});
