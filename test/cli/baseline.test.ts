import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, S, S_REWORDED, T, U, V, W, write } from "../support/docs";
import { check, verdict } from "./sayonce";

const FILE = ".sayonce/baseline.json";
const stored = (root) => readFileSync(join(root, FILE), "utf8");
const list = (...items) => items.map((item) => `- ${item}\n`).join("");

function accepted(fixture, ...paths) {
  const root = folderWith(`--- .sayonce.json\n{}\n${fixture}`);
  expect(check(root, "--update-baseline", ...paths)).toMatchObject({ status: 0, stderr: "" });
  return root;
}

const TWINS = `--- a.md\n${S}\n--- b.md\n${S}`;

test("holds one sorted entry a line, and neither file names nor places", () => {
  const root = accepted(`--- a.md\n${S}\n\n# Title\n\n${T}\n--- b.md\n${T} ${U}\n\n${S}`);
  const before = stored(root);
  expect(before).toContain(`[\n    {"text":"${T}","count":2},\n    {"text":"${S}","count":2}\n  ]`);
  expect(JSON.parse(before)).toMatchObject({ version: 1, normalisation: 2, paths: ["."] });

  rmSync(join(root, "a.md"));
  write(root, "z/moved.md", `${T}\n\n# Title\n\n${S.replace(" ", "\r\n")}`);
  expect(verdict(root)).toEqual([0]);
  check(root, "--update-baseline");
  expect(stored(root)).toBe(before);
});

test("covers what a more sensitive model finds among the old sentences, but not a new rewording", () => {
  const root = folderWith(`--- .sayonce.json\n{ "severity": { "paraphrase": "off" } }\n${TWINS}\n\n${T}
    --- c.md\n${T.replace("removed", "deleted")}`);
  expect(check(root, "--update-baseline").stdout).toContain("accepts 1 finding.");
  write(root, ".sayonce.json", "{}");
  expect(verdict(root, "--no-baseline")).toContain("paraphrase b.md c.md");
  expect(verdict(root)).toEqual([0]);
  write(root, "d.md", S_REWORDED);
  expect(verdict(root)).toEqual([1, "paraphrase a.md b.md d.md"]);
});

test("a passage stays accepted when it is split, and a copy of one of its sentences is reported alone", () => {
  const root = accepted(`--- a.md\n${S} ${T} ${U}\n--- b.md\n${S} ${T} ${U}`);
  write(root, "b.md", `${S} ${T}\n\n# Title\n\n${U}`);
  expect(verdict(root)).toEqual([0]);
  write(root, "c.md", T);
  expect(verdict(root)).toEqual([1, "exact a.md b.md c.md"]);
});

test("an edit to every copy is not new, but other text in their place is", () => {
  const root = accepted(`--- a.md\n${T}\n--- b.md\n${T}`);
  for (const name of ["a.md", "b.md"]) write(root, name, T.replace("thirty", "ninety"));
  expect(verdict(root)).toEqual([0]);
  write(root, "c.md", T.replace("thirty", "ninety"));
  expect(verdict(root)).toEqual([1, "exact a.md b.md c.md"]);
  rmSync(join(root, "c.md"));
  for (const name of ["a.md", "b.md"]) write(root, name, U);
  expect(verdict(root)).toEqual([1, "exact a.md b.md"]);
});

test("an accepted passage may gain a line in every copy, but not double", () => {
  const root = accepted(`--- a.md\n${list(S, T, U)}\n--- b.md\n${list(S, T, U)}`);
  for (const name of ["a.md", "b.md"]) write(root, name, list(S, T, U, V));
  expect(verdict(root)).toEqual([0]);
  for (const name of ["a.md", "b.md"]) write(root, name, list(S, T, U, V, W));
  expect(verdict(root)).toEqual([1, "exact a.md b.md"]);
});

test("says what is no longer needed, and an update drops it", () => {
  const root = accepted(TWINS);
  expect(check(root, "a.md").stdout).not.toContain("no longer");
  write(root, "b.md", T);
  expect(check(root)).toMatchObject({ status: 0, stdout: expect.stringContaining(`no longer needs 1 sentence`) });
  expect(JSON.parse(check(root, "--format", "json").stdout).baselines).toEqual([
    { file: FILE, updated: false, accepted: 0, unused: [S] },
  ]);
  expect(check(root, "--update-baseline").stdout).toContain("drops 1 sentence");
  write(root, "b.md", S);
  expect(verdict(root)).toEqual([1, "exact a.md b.md"]);
});

test("--all shows the accepted findings as such", () => {
  const { findings } = JSON.parse(check(accepted(TWINS), "--all", "--format", "json").stdout);
  expect(findings).toMatchObject([{ kind: "exact", quiet: true, baselined: true }]);
});

test("an update of fewer paths is refused, and loses nothing", () => {
  const root = accepted(TWINS);
  const before = stored(root);
  expect(verdict(root, "a.md", "--update-baseline")).toEqual([2, expect.stringContaining('also covers "."')]);
  expect(stored(root)).toBe(before);
});

test("--baseline names another file, which must be there and must be a baseline", () => {
  const root = folderWith(TWINS);
  expect(verdict(root, "--baseline", "ci/accepted.json")).toEqual([2, expect.stringContaining("There is no baseline")]);
  expect(verdict(root, "--baseline", "ci/accepted.json", "--update-baseline")).toEqual([0]);
  expect([verdict(root, "--baseline", "ci/accepted.json")[0], verdict(root)[0]]).toEqual([0, 1]);
  expect(verdict(root, "--baseline", "a.md", "--update-baseline")).toEqual([
    2,
    expect.stringContaining("not a baseline"),
  ]);
  expect(readFileSync(join(root, "a.md"), "utf8")).toBe(`${S}\n`);
});

test.each([
  ["merge conflict at line 1", (text) => `<<<<<<< ours\n${text}=======\n>>>>>>> theirs\n`],
  ["not valid JSON", (text) => text.slice(0, 40)],
  ["not of version 1", (text) => text.replace('"version": 1', '"version": 2')],
  ["normalises text in another way", (text) => text.replace(/"normalisation": \d+/, '"normalisation": 0')],
  ['number 1 of "repeated"', (text) => text.replace('"count":2', '"count":"2"')],
])("a bad baseline is an error that an update cures: %s", (cause, damage) => {
  const root = accepted(TWINS);
  const good = stored(root);
  write(root, FILE, damage(good));
  expect(verdict(root)).toEqual([2, expect.stringMatching(new RegExp(`^sayonce: .*${cause}.*--update-baseline.*\n$`))]);
  check(root, "--update-baseline");
  expect(stored(root)).toBe(good);
});

test("a baseline saved with a BOM, CRLF and a last comma is read, in a root that has moved", () => {
  const root = accepted(`--- docs/.sayonce.json\n{}\n--- docs/a.md\n${S}\n--- docs/b.md\n${S}`, "docs");
  write(root, `docs/${FILE}`, `\ufeff${stored(join(root, "docs")).replace("2}", "2},").replaceAll("\n", "\r\n")}`);
  renameSync(join(root, "docs"), join(root, "manual"));
  expect(verdict(root, "manual")).toEqual([0]);
});

test("--against-workspace compares a path with all the docs, and reports only its findings", () => {
  const root = folderWith(`--- .sayonce.json\n{}\n${TWINS}\n--- c.md\n${T}\n--- d.md\n${T}`);
  expect(verdict(root, "a.md")).toEqual([0]);
  expect(verdict(root, "a.md", "--against-workspace")).toEqual([1, "exact a.md b.md"]);
});

test("--fail-on narrows the exit status, not the report", () => {
  const root = folderWith(TWINS);
  const results = ["drift,stale", "none", "paraphrase,exact"].map((kinds) => verdict(root, "--fail-on", kinds));
  expect(results).toEqual([0, 0, 1].map((status) => [status, "exact a.md b.md"]));
});

test("accepts a conflict between cells, but not a new one", () => {
  const page = (key, value) => `| Key | Default |\n|---|---|\n| \`${key}\` | ${value} |\n`;
  const root = accepted(`--- a.md\n${page("max_age", 5)}--- b.md\n${page("max_age", 9)}`);
  expect(check(root).stdout).not.toMatch(/no longer/);
  expect(verdict(root)).toEqual([0]);
  write(root, "c.md", page("pool_size", 2));
  write(root, "d.md", page("pool_size", 16));
  expect(verdict(root)).toEqual([1, "conflict c.md d.md"]);
});
