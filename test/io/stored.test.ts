import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { writeFileAtomically } from "../../server/src/io/atomic";
import { loadBaseline, saveBaseline } from "../../server/src/io/baseline";
import { DEFAULT_CONFIGURATION } from "../../server/src/io/configuration";
import { addExclusions } from "../../server/src/io/configuration/exclude";
import { addKept, keptPath, loadKept } from "../../server/src/io/keptStore";
import { appendLabels, loadLabels } from "../../server/src/io/labelStore";
import { readModel, shippedModelDirectory } from "../../server/src/io/modelStore";
import { identityOf } from "../../server/src/prose";
import { adopt, revert } from "../../server/src/tuning/adoption";
import { checkpointStore, clearCheckpoints } from "../../server/src/tuning/checkpoints";
import { findingsOf, folderWith, open, S, T, temporaryFolder, U, V, W, write } from "../support/docs";

const faults = vi.hoisted(() => ({ refusedRenames: 0 }));
vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  const held = Object.assign(new Error("EPERM"), { code: "EPERM" });
  return {
    ...real,
    rename: (from, to) => (faults.refusedRenames-- > 0 ? Promise.reject(held) : real.rename(from, to)),
  };
});

const onPosix = test.skipIf(process.platform === "win32");
const KEPT = ".sayonce/kept.json";
const NO_BASELINE = { paths: ["."], generated: [], repeated: new Map(), others: [] };
const read = (...path) => fs.readFileSync(join(...path), "utf8");
const modeOf = (...path) => fs.statSync(join(...path)).mode & 0o777;
const keptIn = (root) => loadKept(root, DEFAULT_CONFIGURATION);
const shipped = async () => (await readModel(shippedModelDirectory())).files;

describe("a write", () => {
  test("waits for a program that holds the file", async () => {
    const path = write(temporaryFolder(), "a.json", "old");
    faults.refusedRenames = 3;
    await writeFileAtomically(path, "new");
    expect(read(path)).toBe("new");
  });

  test("takes over the lock of a process that was killed", async () => {
    const root = temporaryFolder();
    fs.mkdirSync(`${keptPath(root)}.lock`, { recursive: true });
    fs.utimesSync(`${keptPath(root)}.lock`, 0, 0);
    await addKept(root, { repetitions: [[S]] });
    expect(fs.readdirSync(join(root, ".sayonce"))).toEqual(["kept.json"]);
  });

  const label = (root) => appendLabels(root, [{ a: S, b: T, label: "same" }]);
  onPosix.each([
    [KEPT, "notes.txt", (root) => addKept(root, { repetitions: [[S]] })],
    [".sayonce/labels.pairs", "notes.txt", label],
    [".sayonce", ".", label],
    [".sayonce.json", "notes.txt", (root) => addExclusions(root, ["a"])],
    [".sayonce/model", ".", async (root) => adopt(root, await shipped())],
    [".sayonce/model/encoder.bin.next", "notes.txt", async (root) => adopt(root, await shipped())],
  ])("is refused where %s is a link that leaves the root", async (name, target, change) => {
    const [root, outside] = [temporaryFolder(), folderWith("--- notes.txt\n")];
    fs.rmSync(write(root, name, ""));
    fs.symlinkSync(join(outside, target), join(root, name));
    await expect(change(root)).rejects.toThrow("which is outside");
    expect([fs.readdirSync(outside), read(outside, "notes.txt")]).toEqual([["notes.txt"], ""]);
  });

  onPosix("follows a link inside a root that is itself a link", async () => {
    const folder = folderWith("--- real/ours.json\n--- real/.sayonce/x\n");
    fs.symlinkSync("real", join(folder, "root"));
    fs.symlinkSync("../ours.json", join(folder, "real", KEPT));
    await addKept(join(folder, "root"), { repetitions: [[S]] });
    expect(read(folder, "real/ours.json")).toContain(S);
  });
});

describe("kept.json", () => {
  test("keeps its comments, unknown keys, bad entries, layout and mode", async () => {
    const lines = [
      '\t"$comment": "Ours",',
      "\t// Why",
      '\t"version": 1,',
      '\t"file": [["a", "b"]],',
      '\t"files": [7],',
    ];
    const root = temporaryFolder();
    const path = write(root, KEPT, ["{", ...lines, '\t"repetitions": []', "}", ""].join("\r\n"));
    fs.chmodSync(path, 0o664);
    const mode = modeOf(path);
    for (const text of [U, S, T, S]) await addKept(root, { repetitions: [[text]] });
    expect(read(path).split("\r\n").slice(1, 6)).toEqual(lines);
    expect(read(path)).not.toMatch(/[^\r]\n|^ /m);
    expect(modeOf(path)).toBe(mode);
    expect(await keptIn(root)).toMatchObject({
      entries: { repetitions: [[T], [S], [U]] },
      problem: { line: 5, message: `${path}:5: Unknown key "file". Did you mean "files"? See also line 6.` },
    });
  });

  test.each([
    ["merge conflict", `<<<<<<< HEAD\n["${S}"]\n||||||| base\n["${U}"]\n=======\n["${T}"]\n>>>>>>> other`],
    ["list of sentences", `["${S}"], "${U}", ["${T}"]`],
    ["comma expected", `["${S}"] ["${T}"]`],
  ])("holds around a fault: %s", async (cause, entries) => {
    const root = folderWith(`--- ${KEPT}\n{ "version": 1, "repetitions": [\n${entries}\n] }`);
    expect(await keptIn(root)).toMatchObject({
      entries: { repetitions: [[S], [T]] },
      problem: { line: 2, message: expect.stringContaining(cause) },
    });
  });

  const PAIR = `--- a.md\n# One\n\n${S}\n\n## Next\n\n${U}\n--- old/b.md\n# Two\n\n${S}\n\n## More\n\n${V}`;
  test.each([
    ["old/b.md", "old/c.md", "old/c.md"],
    ["old/b.md", "c.md", "c.md"],
    ["old", "new", "new/b.md"],
  ])("follows %s to %s, at once and after a restart", async (from, to, name) => {
    const root = folderWith(PAIR);
    const workspace = await open(root, { threads: 0 });
    await workspace.keepBetween(join(root, "a.md"), join(root, "old/b.md"));
    await workspace.analyse();
    fs.renameSync(join(root, from), join(root, to));
    workspace.changedOnDisk([from, to]);
    expect(await findingsOf(workspace)).toEqual([`quiet exact a.md:3 ${name}:3`]);
    expect(await keptIn(root)).toMatchObject({ entries: { files: [["a.md", name]] }, problem: undefined });
  });

  test("does not pass a deleted page's choice to a third copy", async () => {
    const root = folderWith(`${PAIR}\n--- c.md\n# Three\n\n${S}\n\n## More\n\n${W}`);
    await addKept(root, { files: [["a.md", "old/b.md"]] });
    fs.rmSync(join(root, "old/b.md"));
    expect(await keptIn(root)).toMatchObject({ entries: { files: [["a.md", "old/b.md"]] }, problem: undefined });
  });

  test("says which file of a typed pair is gone, and reads names as Windows writes them", async () => {
    const files = JSON.stringify([
      ["./a.md", "old\\b.md"],
      ["a.md", "gone.md"],
    ]);
    const { entries, problem } = await keptIn(folderWith(`${PAIR}\n--- ${KEPT}\n{ "version": 1, "files": ${files} }`));
    expect(entries.files[0]).toEqual(["a.md", "old/b.md"]);
    expect(problem.message).toContain('There is no "gone.md"');
  });
});

test.each([
  ["one label typed as 2", `x\ty\t2`, "fits no one scale"],
  ["a merge conflict", `<<<<<<< HEAD\nx\ty\tsame\n=======\n>>>>>>> other`, "merge conflict"],
])("labels hold around %s", async (_name, rows, cause) => {
  const root = folderWith(`--- .sayonce/labels.pairs\na\tb\tlabel\n${S}\t${T}\tsame\n${rows}\n${S}\t${U}\t0\n`);
  const { labels, problem } = await loadLabels(root);
  expect([...labels.of(identityOf(S)).values()]).toEqual([true, false]);
  expect(problem).toMatchObject({ line: 3, message: expect.stringContaining(cause) });
});

test("a label is added below a title and a quoted header, as a spreadsheet saves them", async () => {
  const root = folderWith('--- .sayonce/labels.pairs\nOur labels\n"Label"\t"a"\t"b"\n');
  await appendLabels(root, [{ a: S, b: T, label: "same" }]);
  expect((await loadLabels(root)).labels.of(identityOf(S)).get(identityOf(T))).toBe(true);
});

test("a baseline keeps unknown keys, and outside the gate a bad entry costs only itself", async () => {
  const root = folderWith('--- b.json\n{ "$comment": "Ours" }');
  const path = join(root, "b.json");
  const repeated = new Map([S, T].map((text) => [identityOf(text), { text, count: text === S ? 2 : -1 }]));
  await saveBaseline(root, path, { ...NO_BASELINE, repeated });
  expect(JSON.parse(read(path)).$comment).toBe("Ours");
  const warnings = [];
  const baseline = await loadBaseline(path, (message) => warnings.push(message));
  expect([...baseline.repeated.values()]).toEqual([{ text: S, count: 2 }]);
  expect(warnings).toEqual([expect.stringContaining('number 1 of "repeated"')]);
});

onPosix.each([KEPT, ".sayonce/labels.pairs", ".sayonce/baseline.json"])("a pipe as %s is refused", async (name) => {
  const root = folderWith("--- .sayonce/x\n");
  execFileSync("mkfifo", [join(root, name)]);
  expect((await open(root)).storedProblems).toEqual([
    { file: join(root, name), message: expect.stringContaining("not a regular file") },
  ]);
});

describe("only what Sayonce made is deleted", () => {
  test("among checkpoints", async () => {
    const [finished, abandoned, shared] = ["a", "b", "c"].map((digit) => digit.repeat(24));
    const parent = folderWith(`--- notes.txt\n--- course/search\n--- ${shared}/notes.txt\n`);
    for (const job of [finished, abandoned, shared])
      await checkpointStore(join(parent, job)).save("fold-0", Buffer.of(1));
    for (const name of fs.readdirSync(parent)) if (name !== finished) fs.utimesSync(join(parent, name), 0, 0);
    await clearCheckpoints(parent, finished);
    expect(fs.readdirSync(parent, { recursive: true }).sort()).toEqual(
      [shared, join(shared, "notes.txt"), "course", join("course", "search"), "notes.txt"].sort(),
    );
  });

  test("among models", async () => {
    const root = folderWith(
      "--- .sayonce/model.previous/notes.txt\nours\n--- .sayonce/model.reverted/notes.txt\nours\n",
    );
    await adopt(root, await shipped());
    await expect(revert(root)).rejects.toThrow("did not make");
    for (const name of ["previous", "reverted"]) expect(read(root, `.sayonce/model.${name}/notes.txt`)).toBe("ours\n");
  });
});
