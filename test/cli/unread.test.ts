import { expect, test } from "vitest";
import { folderWith, S, T, write } from "../support/docs";
import { repositoryWith } from "../support/git";
import { check, verdict } from "./sayonce";

const files = (...names: string[]) => names.map((name) => `--- ${name}\n${S}\n`).join("");

test("the summary and the JSON say what was passed over, what matches nothing and what is kept apart", () => {
  const settings = '--- .sayonce.json\n{"exclude": ["Drafts", "old", "node_modules/a"]}\n--- .gitignore\nbuild\n';
  const root = folderWith(
    settings +
      files("en/a.md", "de/a.md", "a.tex", "b.TEX", "c.org", "old/a.tex", "build/a.html", "node_modules/a/a.md"),
  );
  const { status, stdout } = check(root);
  expect([status, ...stdout.trim().split("\n").slice(1)]).toEqual([
    0,
    "Not read: 2 .tex files, 1 .org file.",
    '"Drafts" in "exclude" of .sayonce.json matches nothing.',
    'Kept apart: 1 translation (de). To choose yourself, set "separate" in .sayonce.json.',
  ]);
  expect(JSON.parse(check(root, "en", "c.org", "--format", "json").stdout)).toMatchObject({
    skipped: [{ file: "c.org", reason: expect.stringContaining("not in a format") }],
    unmatchedGlobs: [{ key: "exclude", glob: "Drafts" }],
  });
});

test("a check that could read nothing exits 2, and one of files that are left out on purpose does not", () => {
  const root = folderWith(`--- .sayonce.json\n{}\n${files("a.md", "CHANGELOG.md", "lib.rs", "thesis/a.tex")}`);
  write(root, "broken/a.md", Buffer.from([0, 1, 2, 0, 0, 0, 3, 0, 200, 0, 0]));
  expect(verdict(root, "broken")).toEqual([2, expect.stringMatching(/broken\/a.md: binary[^]*Nothing was checked/)]);
  expect(verdict(root, "broken/a.md", "--against-workspace")[0]).toBe(2);
  expect(verdict(root, "lib.rs")).toEqual([2, expect.stringContaining("lib.rs: not in a format")]);
  expect(verdict(root, "thesis")).toEqual([2, expect.stringContaining("Not read: 1 .tex file.")]);
  expect(check(root, "CHANGELOG.md")).toMatchObject({ status: 0, stderr: expect.stringContaining("a changelog") });
});

test("include names other files, and may say how to read them", () => {
  const include = ["**", "NOTES", "*.mdwn", { files: "man/*.txt", as: "asciidoc" }];
  const root = folderWith(`--- .sayonce.json\n${JSON.stringify({ include })}\n${files("NOTES", "a.mdwn", "a.js")}`);
  write(root, "man/a.txt", S.replace("agent", "<<a,agent>>"));
  expect(verdict(root)).toEqual([1, "exact NOTES a.mdwn man/a.txt"]);
  write(root, ".sayonce.json", '{"include": [{"files": "a", "as": "markdwn"}]}');
  expect(verdict(root)).toEqual([2, expect.stringContaining('Did you mean "markdown"?')]);
});

test("a file that only include names has its earlier text in the gate", () => {
  const root = repositoryWith(`--- .sayonce.json\n{"include": ["**", "NOTES"]}\n--- NOTES\n${T}\n--- a.md\n${T}\n`);
  write(root, "NOTES", T.replace("thirty", "ninety"));
  expect(verdict(root, "--since", "HEAD")).toEqual([1, "stale NOTES a.md"]);
});
