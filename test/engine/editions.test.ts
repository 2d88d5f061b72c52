import { join } from "node:path";
import { expect, test } from "vitest";
import { check, findingsOf, folderWith, open, S, T, write } from "../support/docs";

const pages = (text: string, ...names: string[]) => names.map((name) => `--- ${name}\n${text}\n`).join("");
const SITE = ["docs/a.md", "versioned_docs/version-1/a.md", "i18n/de/docusaurus-plugin-content-docs/current/a.md"];

test("versions and translations are not compared with each other, unless the configuration says so", async () => {
  expect(await check(pages(S, ...SITE))).toEqual([]);
  expect(await check(`--- .sayonce.json\n{"separate": []}\n${pages(S, ...SITE)}`)).toHaveLength(1);
});

test("what each of them repeats is shown once, for the main docs", async () => {
  const findings = await check(pages(S, "README.md", ...SITE, ...SITE.map((name) => name.replace("a.md", "b.md"))));
  expect(findings.filter((line) => !line.startsWith("quiet"))).toEqual(["exact README.md:1 docs/a.md:1 docs/b.md:1"]);
  expect(findings).toHaveLength(3);
});

test("a translation's own repetition is shown", async () => {
  expect(await check(pages(T, "en/a.md") + pages(S, "de/a.md", "de/b.md"))).toEqual(["exact de/a.md:1 de/b.md:1"]);
});

test("the main docs' findings come first", async () => {
  const findings = await check(pages(T, "en/a.md", "en/b.md") + pages(`${S} ${T}`, "de/a.md", "de/b.md"));
  expect(findings).toEqual(["exact en/a.md:1 en/b.md:1", "exact de/a.md:1 de/b.md:1"]);
});

test("copies in other versions do not change what a finding is worth", async () => {
  const worthIn = async (fixture) => (await (await open(folderWith(fixture))).analyse()).findings[0].worth;
  const main = pages(T, "docs/a.md", "docs/b.md");
  const old = pages(T, ...[1, 2, 3, 4].map((version) => `versioned_docs/version-${version}/a.md`));
  expect(await worthIn(main + old)).toBe(await worthIn(main));
});

test.each([
  ["README.md", ["stale README.md:1 v2/a.md:1"]],
  ["v1/a.md", []],
])("a change to %s asks nothing of an older version", async (name, expected) => {
  const root = folderWith(pages(T, "README.md", "v1/a.md", "v1/b.md", "v2/a.md"));
  const workspace = await open(root);
  workspace.setReference(write(root, name, T.replace("thirty", "ninety")), T);
  expect((await findingsOf(workspace)).filter((line) => line.startsWith("stale"))).toEqual(expected);
});

test("a new version is noticed", async () => {
  const root = folderWith(pages(S, "v1/a.md", "README.md"));
  const workspace = await open(root);
  expect(await findingsOf(workspace)).toEqual(["exact README.md:1 v1/a.md:1"]);
  write(root, "v2/a.md", S);
  workspace.changedOnDisk([join(root, "v2")]);
  expect(await findingsOf(workspace)).toEqual(["exact README.md:1 v2/a.md:1"]);
});
