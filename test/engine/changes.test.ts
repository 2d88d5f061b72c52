import { cpSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shippedModelDirectory } from "../../server/src/io/modelStore";
import { findingsOf, folderWith, manySentences, open, S, S_REWORDED, T, U, write } from "../support/docs";

test("a buffer wins over the disk until it is closed", async () => {
  const workspace = await open(folderWith(`--- a.md\n${T}\n--- b.md\n${S}`));
  const file = join(workspace.root, "a.md");
  workspace.setBuffer(file, S);
  workspace.setBuffer("untitled:1", S, "text");
  const analysis = await workspace.analyse();
  expect(await findingsOf(workspace)).toEqual(["exact a.md:1 b.md:1 untitled:1:1"]);
  expect(analysis.findingsIn(file)).toEqual(analysis.findings);

  workspace.closeBuffer(file);
  workspace.closeBuffer("untitled:1");
  expect(await findingsOf(workspace)).toEqual([]);
  expect(workspace.document(file).source).toBe(`${T}\n`);
});

test("the buffer of an excluded file is left out, and with no paths the disk is", async () => {
  const root = folderWith(`--- a.md\n${S}\n--- b.md\n${S}\n--- .gitignore\nignored.md`);
  const workspace = await open(root, { paths: [] });
  workspace.setBuffer(join(root, "a.md"), S);
  workspace.setBuffer(join(root, "ignored.md"), S);
  expect(await workspace.analyse()).toMatchObject({ findings: [], stats: { files: 1 } });
});

test.skipIf(process.platform === "win32")("a file opened through a link is not its own duplicate", async () => {
  const root = folderWith(`--- a.md\n${S}\n--- b.md\n${S}`);
  symlinkSync("a.md", join(root, "link.md"));
  const workspace = await open(root);
  workspace.setBuffer(join(root, "link.md"), S);
  expect(await findingsOf(workspace)).toEqual(["exact b.md:1 link.md:1"]);
});

test("a twin is followed when its folder is renamed, and cleared when that is deleted", async () => {
  const root = folderWith(`--- a.md\n${S}\n--- old/b.md\n${S}`);
  const workspace = await open(root);
  expect(await findingsOf(workspace)).toEqual(["exact a.md:1 old/b.md:1"]);
  renameSync(join(root, "old"), join(root, "new"));
  workspace.changedOnDisk([join(root, "old"), join(root, "new")]);
  expect(await findingsOf(workspace)).toEqual(["exact a.md:1 new/b.md:1"]);
  rmSync(join(root, "new"), { recursive: true });
  workspace.changedOnDisk([join(root, "new")]);
  expect(await findingsOf(workspace)).toEqual([]);
});

test("a broken configuration is reported, and the last good one holds", async () => {
  const root = folderWith(`--- a.md\n${S}\n--- b.md\n${S}\n--- .sayonce.json\n{ "minimumWords": 20 }`);
  const workspace = await open(root);
  workspace.changedOnDisk([write(root, ".sayonce.json", '{ "minimumWord": 3 }')]);
  expect(await findingsOf(workspace)).toEqual([]);
  expect(workspace.configurationProblems).toHaveLength(1);
  workspace.changedOnDisk([write(root, ".sayonce.json", "{}")]);
  expect(await findingsOf(workspace)).toEqual(["exact a.md:1 b.md:1"]);
  expect(workspace.configurationProblems).toEqual([]);
});

test("the root's own model is used when present, and one that turns bad is not taken up", async () => {
  const root = folderWith(`--- a.md\n${S}\n--- b.md\n${S_REWORDED}`);
  const warnings = [];
  const workspace = await open(root, { onWarning: (message) => warnings.push(message) });
  cpSync(shippedModelDirectory(), join(root, ".sayonce/model"), { recursive: true });
  workspace.changedOnDisk([write(root, ".sayonce/model/judge.bin", "half written")]);
  expect(await findingsOf(workspace)).toEqual(["paraphrase a.md:1 b.md:1"]);
  expect(warnings).toEqual([expect.stringContaining("Cannot load the model")]);
  await expect(open(root)).rejects.toThrow("Cannot load the model");
});

test("a binary file is listed as skipped until it is mended", async () => {
  const root = folderWith(`--- a.md\n${S}\n--- b.md\nabc\0def`);
  const workspace = await open(root);
  expect((await workspace.analyse()).skipped).toEqual([{ file: join(root, "b.md"), reason: "binary" }]);
  workspace.changedOnDisk([write(root, "b.md", S)]);
  expect(await workspace.analyse()).toMatchObject({ skipped: [], findings: [{ kind: "exact" }] });
});

test("quick edits merge, and only the changed sentence is encoded", async () => {
  const source = manySentences(60).join("\n\n");
  const workspace = await open(folderWith(`--- a.md\n${source}`));
  await workspace.analyse();
  for (let length = 1; length <= U.length; length++) {
    workspace.setBuffer(join(workspace.root, "a.md"), `${U.slice(0, length)}\n\n${source}`);
  }
  const encoded = [];
  await workspace.analyse({ onProgress: ({ phase, total }) => phase === "encoding" && encoded.push(total) });
  expect(encoded).toEqual([1]);
});
