import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findingsOf, folderWith, open, S, S_REWORDED, T, U, V, write } from "../support/docs";

const read = (root, name) => readFileSync(join(root, ".sayonce", name), "utf8");

describe("labels", () => {
  test("override the model at once, in both directions, and the last one wins", async () => {
    const workspace = await open(
      folderWith(`--- a.md\n${S}\n\n# Next\n\n${U}\n--- b.md\n${S_REWORDED}\n--- c.md\n${V}`),
    );
    expect(await findingsOf(workspace)).toEqual(["paraphrase a.md:1 b.md:1"]);

    await workspace.label([
      { a: S_REWORDED, b: S, label: "not-same" },
      { a: U, b: V, label: "same" },
    ]);
    expect(await findingsOf(workspace)).toEqual(["paraphrase a.md:5 c.md:1"]);
    expect(await findingsOf(await open(workspace.root))).toEqual(["paraphrase a.md:5 c.md:1"]);

    await workspace.label([{ a: V, b: U, label: "parallel" }]);
    expect(await findingsOf(workspace)).toEqual([]);
    await workspace.unlabel(U, V);
    expect(await findingsOf(workspace)).toEqual(["paraphrase a.md:5 c.md:1"]);
    expect([...workspace.candidates()]).toMatchObject([{ verdict: workspace.model.judge([[S, S_REWORDED]])[0] }]);
  });

  test("hold around a bad row, which gets a warning", async () => {
    const rows = `a\tb\tlabel\nx\ty\tperhaps\n${U}\t${V}\tsame`;
    const root = folderWith(`--- a.md\n${U}\n--- b.md\n${V}\n--- .sayonce/labels.pairs\n${rows}`);
    const warnings = [];
    const workspace = await open(root, { onWarning: (message) => warnings.push(message) });
    expect(await findingsOf(workspace)).toEqual(["paraphrase a.md:1 b.md:1"]);
    expect(warnings).toEqual([expect.stringContaining("labels.pairs:2")]);
  });

  test("can dismiss a verbatim copy", async () => {
    const workspace = await open(folderWith(`--- a.md\n${S}\n--- b.md\n${S}`));
    await workspace.label([{ a: S, b: S, label: "not-same" }]);
    expect(await findingsOf(workspace)).toEqual([]);
  });

  test("are appended in the file's own columns and line ends, with none lost to a race", async () => {
    const root = folderWith("");
    write(root, ".sayonce/labels.pairs", "# Ours\r\nlabel\ta\tb\tnote\r\nsame\tx\ty\tseen");
    const workspace = await open(root);
    await Promise.all([
      workspace.label([{ a: "one\ttwo", b: "three\nfour", label: "same" }]),
      workspace.label([{ a: S, b: T, label: "not-same" }]),
    ]);
    expect(read(root, "labels.pairs").split("\r\n")).toEqual([
      "# Ours",
      "label\ta\tb\tnote",
      "same\tx\ty\tseen",
      "same\tone two\tthree four\t",
      `not-same\t${S}\t${T}\t`,
      "",
    ]);
  });
});

describe("kept repetition", () => {
  test("is quiet wherever it moves, until a new wording joins it", async () => {
    const root = folderWith(`--- a.md\n${S}\n--- b.md\n${S}`);
    const workspace = await open(root);
    await workspace.keep((await workspace.analyse()).findings[0]);
    expect(JSON.parse(read(root, "kept.json"))).toEqual({ version: 1, repetitions: [[S]], files: [] });

    workspace.setBuffer(join(root, "a.md"), `# Title\n\n${S}`);
    expect(await findingsOf(workspace)).toEqual(["quiet exact a.md:3 b.md:1"]);
    workspace.setBuffer(join(root, "c.md"), S_REWORDED);
    expect(await findingsOf(workspace)).toEqual(["paraphrase a.md:3 b.md:1 c.md:1"]);
  });

  test("between two files does not cover a third", async () => {
    const root = folderWith(`--- a.md\n${S}\n\n# Next\n\n${T}\n--- x/b.md\n${T}\n\n# Next\n\n${S}\n--- c.md\n${T}`);
    const workspace = await open(root);
    await workspace.keepBetween(join(root, "x/b.md"), join(root, "a.md"));
    await workspace.keepBetween(join(root, "a.md"), join(root, "x/b.md"));
    expect(JSON.parse(read(root, "kept.json")).files).toEqual([["a.md", "x/b.md"]]);
    expect(await findingsOf(workspace)).toEqual(["exact a.md:5 c.md:1 x/b.md:1", "quiet exact a.md:1 x/b.md:5"]);
  });

  test.each(["<<<<<<< HEAD", "null", '{ "version": 2 }', '{ "version": 1, "files": "a.md" }'])(
    "in a file that holds %s gets a warning, and the file is not overwritten",
    async (damaged) => {
      const root = folderWith(`--- a.md\n${S}\n--- b.md\n${S}\n--- .sayonce/kept.json\n${damaged}`);
      const warnings = [];
      const workspace = await open(root, { onWarning: (message) => warnings.push(message) });
      const { findings } = await workspace.analyse();
      expect(warnings).toEqual([expect.stringContaining("kept.json")]);
      await expect(workspace.keep(findings[0])).rejects.toThrow("kept.json");
      expect(read(root, "kept.json")).toBe(damaged);
    },
  );
});
