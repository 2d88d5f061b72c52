import { chmodSync, existsSync, readFileSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { DEFAULT_CONFIGURATION } from "../../server/src/io/configuration";
import { DocsFinder } from "../../server/src/io/files";
import { baseCommit, changesFrom, textAt } from "../../server/src/io/git";
import { folderWith, S, T, temporaryFolder, U, write } from "../support/docs";
import { commit, git, repositoryWith } from "../support/git";

async function changesSince(root, revision) {
  const docs = { finder: new DocsFinder(root, DEFAULT_CONFIGURATION), paths: [root] };
  return changesFrom(root, await baseCommit(root, revision), docs);
}

async function changes(root, revision = "HEAD") {
  const found = [...(await changesSince(root, revision))];
  return Object.fromEntries(found.map(([file, text]) => [relative(root, file).replaceAll(sep, "/"), text.trim()]));
}

function stubEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

function cloneOf(origin, ...options) {
  const clone = temporaryFolder();
  git(clone, "clone", ...options, pathToFileURL(origin).href, ".");
  return clone;
}

test.each(["sha1", "sha256"])("gives the old text of changed, new, renamed and deleted docs (%s)", async (hash) => {
  const root = repositoryWith(
    `--- same.md\n${S}\n--- édité.md\n${S}\n--- old.md\n${T}\n\n${S}\n--- gone.md\n${U}\n--- code.js\n1\n--- .gitignore\nout`,
    `--object-format=${hash}`,
  );
  for (const name of ["old.md", "gone.md"]) rmSync(join(root, name));
  write(root, "moved/new name.md", `${T}\n\n${S}\n\nMore.`);
  for (const name of ["édité.md", "fresh.md", "code.js", "out/ignored.md"]) write(root, name, "Other words.");
  const expected = { "édité.md": S, "fresh.md": "", "gone.md": U, "moved/new name.md": `${T}\n\n${S}` };
  expect(await changes(root)).toEqual(expected);
  commit(root);
  expect([await changes(root), await changes(root, "HEAD~1")]).toEqual([{}, expected]);
});

test.skipIf(process.platform === "win32")("an edit that keeps a file's size and time is seen", async () => {
  const root = repositoryWith(`--- a.md\nUse 10 MB.\n--- b.md\n${S}`);
  const keepTime = (file) => utimesSync(file, 1000, 1000);
  keepTime(join(root, "a.md"));
  commit(root);
  keepTime(write(root, "a.md", readFileSync(join(root, "a.md"), "utf8").replace("10", "25")));
  const later = Date.now() / 1000 + 60;
  utimesSync(join(root, ".git", "index"), later, later);
  expect(await changes(root)).toEqual({ "a.md": "Use 10 MB." });
});

test("a checkout with other line ends is no change", async () => {
  const root = repositoryWith(`--- a.md\n${S}\n${T}\n`);
  write(root, "a.md", `${S}\r\n${T}\r\n`);
  expect(await changes(root)).toEqual({});
});

test("a root below the top of the repository sees its own files, in a hook too", async () => {
  const root = repositoryWith(`--- docs/a.md\n${S}\n--- b.md\n${S}`);
  for (const name of ["docs/a.md", "b.md"]) write(root, name, T);
  stubEnv("GIT_DIR", ".git");
  expect(await changes(join(root, "docs"))).toEqual({ "a.md": S });
});

test("what the other branch did after the two parted is no change", async () => {
  const root = repositoryWith(`--- a.md\n${S}\n--- b.md\n${T}`);
  git(root, "branch", "topic");
  write(root, "a.md", U);
  commit(root);
  git(root, "switch", "topic");
  write(root, "b.md", U);
  expect(await changes(root, "main")).toEqual({ "b.md": T });
});

test("before the first commit everything is new", async () => {
  const root = folderWith(`--- a.md\n${S}`);
  git(root, "init");
  expect(await changes(root)).toEqual({ "a.md": "" });
});

test.each(["nowhere", "--output=written", "-h", "HEAD\nHEAD", "HEAD:a.md"])("%j is no revision", async (revision) => {
  const root = repositoryWith(`--- a.md\n${S}`);
  await expect(changesSince(root, revision)).rejects.toThrow("Git knows no revision");
  expect(await textAt(join(root, "a.md"), revision)).toBeUndefined();
  expect(readdirSync(root).sort()).toEqual([".git", "a.md"]);
});

test("a shallow clone says how to get the history, and works as far as it goes", async () => {
  const origin = repositoryWith(`--- a.md\n${S}`);
  git(origin, "branch", "first");
  for (const text of [T, U]) {
    write(origin, "a.md", text);
    commit(origin);
  }
  const clone = cloneOf(origin, "--depth=1", "--no-single-branch");
  await expect(changesSince(clone, "HEAD~1")).rejects.toThrow(/shallow clone has no revision.*fetch-depth: 0/);
  await expect(changesSince(clone, "origin/first")).rejects.toThrow("shallow clone lacks the history");
  expect(await changes(clone)).toEqual({});
});

test("a partial clone is not filled in from its remote", async () => {
  const origin = repositoryWith(`--- a.md\n${S}`);
  git(origin, "config", "uploadpack.allowFilter", "true");
  write(origin, "a.md", T);
  commit(origin);
  await expect(changesSince(cloneOf(origin, "--filter=blob:none"), "HEAD~1")).rejects.toThrow("partial clone lacks");
});

test("no repository and no git are told apart", async () => {
  const root = folderWith(`--- a.md\n${S}`);
  await expect(changesSince(root, "HEAD")).rejects.toThrow("is not in a git repository");
  git(root, "init");
  stubEnv("PATH", root);
  await expect(changesSince(root, "HEAD")).rejects.toThrow("Cannot run git: it is not installed");
  expect(await textAt(join(root, "a.md"), "HEAD")).toBeUndefined();
});

test("textAt reads one file", async () => {
  const root = repositoryWith(`--- docs/a.md\n${S}`);
  expect(await textAt(write(root, "docs/a.md", T), "HEAD")).toBe(S);
  expect(await textAt(write(root, "docs/new.md", T), "HEAD")).toBeUndefined();
});

test.skipIf(process.platform === "win32")("runs no program that the repository's configuration names", async () => {
  const root = repositoryWith(`--- a.md\n${S}\n--- .gitattributes\n*.md filter=own diff=own`);
  const program = write(temporaryFolder(), "program", `#!/bin/sh\ntouch "$0.ran"\n`);
  chmodSync(program, 0o755);
  const settings = ["core.fsmonitor", "core.pager", "filter.own.clean", "filter.own.smudge", "diff.own.textconv"];
  for (const name of [...settings, "diff.external"]) git(root, "config", name, program);
  const file = write(root, "a.md", T);
  expect([await changes(root), await textAt(file, "HEAD")]).toEqual([{ "a.md": S }, `${S}\n`]);
  expect(existsSync(`${program}.ran`)).toBe(false);
  git(root, "diff");
  expect(existsSync(`${program}.ran`)).toBe(true);
});
