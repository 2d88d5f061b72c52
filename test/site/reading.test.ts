import { resolve } from "node:path";
import { expect, test } from "vitest";
import { includedPathsIn } from "../../server/src/prose";
import { readPage, Sites } from "../../server/src/site";
import { docsOf } from "../support/sources";

test.each([
  ["include::{partials}/a.adoc[tag=b]", "{partials}/a.adoc"],
  [".. include:: ../a.rst", "../a.rst"],
  ['--8<-- "x/a.md:part"', "x/a.md"],
  ["{!../a.md!}", "../a.md"],
  ["{{#include a.md:2:9}}", "a.md"],
  ["<!--@include: ./a.md{3,}-->", "./a.md"],
  ["{% include_relative a.md %}", "a.md"],
  ["[!INCLUDE [Note](~/x/a.md)]", "~/x/a.md"],
  ["```{include} a.md", "a.md"],
  ["import Note from '@site/x/_a.mdx';", "@site/x/_a.mdx"],
])("%s includes %s", (line, path) => expect(includedPathsIn(`See [b](b.md).\n\n${line}\n`)).toEqual([path]));

test.each([
  [["mkdocs.yml"], 0],
  [[], 300],
])("a link on a large site with %j reads few other pages, and its settings once", (configurations, most) => {
  const root = resolve("/repository");
  const files = Array.from({ length: 2000 }, (_, index) => resolve(root, `docs/${index % 50}/${index}.md`));
  const docs = docsOf(files.map((file) => ({ file, format: "markdown", source: "Text." })));
  const [unpacked, read] = [[], []];
  const sites = new Sites(
    root,
    { list: () => docs.list(), get: (file) => (unpacked.push(file), docs.get(file)) },
    {
      exists: (path) => configurations.some((name) => path === resolve(root, name)),
      read: (path) => (read.push(path), "site_name: Docs"),
    },
  );
  const [from, to] = files.slice(0, 2).map((file) => readPage(docs.get(file)));
  expect(sites.addressOf(from, to)?.target).toBe("../1/1.md");
  expect(unpacked.length).toBeLessThanOrEqual(most);
  expect(read).toHaveLength(configurations.length);
});
