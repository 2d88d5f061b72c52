import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, open, S, S_REWORDED, T, U, V } from "../support/docs";

test("the likeliest match comes first, with its place", async () => {
  const workspace = await open(folderWith(`--- a.md\n${T} ${U}\n--- b.md\n${V}\n\n${S}`));
  expect(await workspace.search(S)).toEqual([]);
  await workspace.index();
  const hits = await workspace.search(S_REWORDED, { limit: 2 });
  expect(hits).toHaveLength(2);
  expect(hits[0]).toMatchObject({ file: join(workspace.root, "b.md"), text: S, label: "same" });
  expect(hits[0].range.start).toEqual({ line: 2, character: 0 });
});

test("a selection finds its copies but not itself", async () => {
  const workspace = await open(folderWith(`--- a.md\n${S}\n\n${S}`));
  const [own, copy] = (await workspace.analyse()).findings[0].occurrences;
  expect(await workspace.search(S, { except: own })).toMatchObject([{ range: copy.range, score: 1 }]);
});

test("a blank text finds nothing", async () => {
  const workspace = await open(folderWith(`--- a.md\n${S}`));
  await workspace.index();
  expect(await workspace.search(" \n")).toEqual([]);
});
