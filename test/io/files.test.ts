import fc from "fast-check";
import { execFileSync } from "node:child_process";
import { linkSync, symlinkSync, truncateSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, it } from "vitest";
import { DEFAULT_CONFIGURATION } from "../../server/src/io/configuration";
import { decodeText, DocsFinder, findRoot, MAXIMUM_FILE_BYTES, readDocument } from "../../server/src/io/files";
import { folderWith } from "./folder";

const isWindows = process.platform === "win32";
const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, ""]));

/** Lists a root, and checks that `accepts` says the same of each name. */
async function listed(root: string, names: string[], settings = {}, nested: string[] = []) {
  const finder = new DocsFinder(root, { ...DEFAULT_CONFIGURATION, ...settings }, nested);
  const { files } = await finder.list([root]);
  for (const name of names) expect(await finder.accepts(join(root, name)), name).toBe(files.includes(join(root, name)));
  return files.map((file) => relative(root, file).replaceAll("\\", "/"));
}

const select = (names: string[], settings = {}) => listed(folderWith(empty(...names)), names, settings);

describe("which files are docs", () => {
  it("takes every format, in any letter case and with any name", async () => {
    const docs = [
      ".github/CONTRIBUTING.md",
      "A.MD",
      "b.mdx",
      "c.rst",
      "d.adoc",
      "history.md",
      "mon café/e f.txt",
      "requirements.md",
    ];
    expect(await select([...docs, "a.js"])).toEqual(docs);
  });

  it("leaves out changelogs, licences, tool folders and text that is data", async () => {
    const records = [
      "CHANGELOG.md",
      "CHANGES.rst",
      "a/changelog-1.2.md",
      "release-notes/1.md",
      "LICENSE.txt",
      "LICENSE-MIT.md",
    ];
    const others = [
      "node_modules/a/b.md",
      ".venv/a.md",
      ".sayonce/a.md",
      "requirements-dev.txt",
      "CMakeLists.txt",
      "._a.md",
    ];
    expect(await select([...records, ...others])).toEqual([]);
  });

  it("takes agents' instructions, but not their checkouts", async () => {
    const docs = [".agents/skills/a/SKILL.md", ".claude/rules/a.md", ".cursor/rules/a.mdc", ".cursorrules"];
    expect(await select([...docs, ".claude/worktrees/a/README.md", ".claude/settings.json"])).toEqual(docs);
  });

  it("applies include and exclude to files and folders", async () => {
    const names = ["README.md", "docs/(a)/b.md", "docs/a.md", "docs/gen/a.md", "docs/x.draft.md", "src/docs/a.md"];
    expect(await select(names, { include: ["./docs/"], exclude: ["gen", "*.draft.md"] })).toEqual([
      "docs/(a)/b.md",
      "docs/a.md",
    ]);
    expect(await select(names, { include: ["docs/(a)", "docs\\gen\\**"] })).toEqual(["docs/(a)/b.md", "docs/gen/a.md"]);
  });

  it("lifts a default exclusion for what include spells out", async () => {
    const names = [".notes/a.md", "CHANGELOG.md", "LICENSE.md", "a.md"];
    expect(await select(names, { include: ["**", "CHANGELOG.md", ".notes"] })).toEqual([
      ".notes/a.md",
      "CHANGELOG.md",
      "a.md",
    ]);
  });

  it("leaves a nested root to its own finder", async () => {
    const names = ["a.md", "inner/a.md"];
    const root = folderWith(empty(...names));
    expect(await listed(root, names, {}, [join(root, "inner")])).toEqual(["a.md"]);
  });

  it("lists a file once however it is named, and not at all if it is excluded or missing", async () => {
    const root = folderWith(empty("a/b.md", "CHANGELOG.md"));
    const paths = ["a", "a/b.md", "a/../a", "CHANGELOG.md", "gone.md"].map((name) => `${root}/${name}`);
    expect((await new DocsFinder(root, DEFAULT_CONFIGURATION).list(paths)).files).toEqual([join(root, "a/b.md")]);
  });

  it("accepts a file that is not saved yet, but none outside the root", async () => {
    const root = folderWith({ ".gitignore": "gen" });
    const finder = new DocsFinder(root, DEFAULT_CONFIGURATION);
    const answers = ["new/a.md", "gen/a.md", "../a.md"].map((name) => finder.accepts(join(root, name)));
    expect(await Promise.all(answers)).toEqual([true, false, false]);
  });
});

describe("git's ignore rules", () => {
  it("holds negations, nested files and the repository's own excludes", async () => {
    const names = ["gen/a.md", "gen/keep.md", "a/local.md", "a/b/local.md", "local.md", "private.md"];
    const rules = {
      ".gitignore": "gen/*\r\n!gen/keep.md\r\n",
      "a/.gitignore": "local.md",
      ".git/info/exclude": "private.md",
    };
    expect(await listed(folderWith({ ...empty(...names), ...rules }), names)).toEqual(["gen/keep.md", "local.md"]);
  });

  it("holds the rules above a root, unless they ignore the root itself", async () => {
    const top = folderWith({ ...empty(".git/HEAD", "docs/a.md", "docs/b.md", "out/b.md"), ".gitignore": "b.md\nout" });
    expect(await listed(join(top, "docs"), ["a.md", "b.md"])).toEqual(["a.md"]);
    expect(await listed(join(top, "out"), ["b.md"])).toEqual(["b.md"]);
  });

  it("lists what git lists", async () => {
    const names = [
      "x.md",
      "y.md",
      "a/x.md",
      "a/y.md",
      "a/b/x.md",
      "a/b/y.md",
      "b/x.md",
      "b/a/x.md",
      "[c]/x.md",
      "[c]/b/y.md",
    ];
    const pattern = fc.constantFrom(
      "x.md",
      "/y.md",
      "*.md",
      "*",
      "*/",
      "a",
      "b/",
      "/b",
      "a/*",
      "b/**",
      "**/b/x.md",
      "a/b",
      "[xy].md",
    );
    const rules = fc.array(fc.tuple(fc.constantFrom("", "!"), pattern), { maxLength: 3 });
    const file = rules.map((lines) => lines.map((line) => line.join("")).join("\n"));
    const files = fc.record({
      ".gitignore": file,
      "a/.gitignore": file,
      "a/b/.gitignore": file,
      "[c]/.gitignore": file,
    });
    const property = fc.asyncProperty(files, async (ignoreFiles) => {
      const root = folderWith({ ...empty(...names), ...ignoreFiles });
      const git = (...args: string[]) => execFileSync("git", args, { cwd: root, encoding: "utf8", stdio: "pipe" });
      git("init");
      const expected = git("ls-files", "--others", "--exclude-per-directory=.gitignore").split("\n");
      expect(await listed(root, names)).toEqual(expected.filter((name) => name.endsWith(".md")).sort());
    });
    await fc.assert(property, { seed: 6, numRuns: 60 });
  });
});

describe.skipIf(isWindows)("links on disk", () => {
  it("lists a file under its own name only, and the walk ends", async () => {
    const root = folderWith(empty("m.md"));
    const links = { "a.md": "m.md", loop: ".", up: "..", "dangling.md": "gone.md", "self.md": "self.md" };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
    linkSync(join(root, "m.md"), join(root, "z.md"));
    expect(await listed(root, ["a.md", "m.md", "z.md", "loop/m.md"])).toEqual(["m.md"]);
  });

  it("follows a link that is the only way to a file", async () => {
    const root = folderWith(empty(".shared/a.md"));
    symlinkSync(".shared", join(root, "docs"));
    expect(await listed(root, ["docs/a.md", ".shared/a.md"])).toEqual(["docs/a.md"]);
  });

  it("follows a link out of the root only when it is named", async () => {
    const root = folderWith({});
    symlinkSync(folderWith(empty("a.md")), join(root, "outside"));
    expect(await listed(root, ["outside/a.md"])).toEqual([]);
    const { files } = await new DocsFinder(root, DEFAULT_CONFIGURATION).list([join(root, "outside")]);
    expect(files).toEqual([join(root, "outside/a.md")]);
  });
});

describe("reading", () => {
  const text = "Le café “noir” coûte 2 €.";
  const utf16 = (value: string) => Buffer.from(value, "utf16le");

  it.each([
    ["UTF-8", Buffer.from(text)],
    ["UTF-8 with a BOM", Buffer.from(`\uFEFF${text}`)],
    ["UTF-16LE", utf16(`\uFEFF${text}`)],
    ["UTF-16BE", utf16(`\uFEFF${text}`).swap16()],
    ["UTF-16 with no BOM", utf16(text)],
    ["Windows-1252", Buffer.from("Le caf\xe9 \x93noir\x94 co\xfbte 2 \x80.", "latin1")],
  ])("decodes %s", async (_name, bytes) => {
    expect(await readDocument(join(folderWith({ "a.md": bytes }), "a.md"))).toEqual({ source: text });
  });

  it.each(["Größe", "Café time."])("reads %s, which is too short to guess from, in either encoding", (word) => {
    expect([decodeText(Buffer.from(word)), decodeText(Buffer.from(word, "latin1"))]).toEqual([word, word]);
  });

  it("keeps to UTF-8 despite one stray byte", () => {
    const page = text.repeat(3);
    expect(decodeText(Buffer.concat([Buffer.from(page), Buffer.of(0xe9, 0x20)]))).toBe(`${page}\uFFFD `);
  });

  it("gives the reason for skipping a file", async () => {
    const root = folderWith({ "binary.md": Buffer.of(137, 80, 78, 71, 0, 0, 0, 13), "huge.md": "" });
    truncateSync(join(root, "huge.md"), MAXIMUM_FILE_BYTES + 1);
    expect(
      await Promise.all(["binary.md", "huge.md", "gone.md"].map((name) => readDocument(join(root, name)))),
    ).toEqual([
      { skipReason: "binary" },
      { skipReason: "larger than 16 MB" },
      { skipReason: "unreadable (no such file)" },
    ]);
  });

  it.skipIf(isWindows)("does not wait on a pipe", async () => {
    const pipe = join(folderWith({}), "pipe.md");
    execFileSync("mkfifo", [pipe]);
    expect(await readDocument(pipe)).toEqual({ skipReason: "not a regular file" });
  });
});

it("finds the root: the configuration's folder, else the git root, else the path's own folder", async () => {
  const top = folderWith(empty("repo/.git/HEAD", "repo/a/.sayonce.json", "repo/a/b/c.md", "repo/d/e.md", "loose/f.md"));
  const roots = await Promise.all(
    ["repo/a/b/c.md", "repo/d", "loose/f.md", "loose"].map((name) => findRoot(join(top, name))),
  );
  expect(roots).toEqual(["repo/a", "repo", "loose", "loose"].map((name) => join(top, name)));
});
