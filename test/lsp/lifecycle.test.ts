import fc from "fast-check";
import { existsSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { FileChangeType } from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import { eventually, S, S_REWORDED, startEditor, T, temporaryFolder, U } from "./editor";

const { Created, Changed, Deleted } = FileChangeType;

/** Sentences that differ from each other in their words, not only in a number. */
function manySentences(count: number, from = 0) {
  const word = (index: number) =>
    [...String(index)].map((digit) => "ba ke li mo nu pa re si to vu".split(" ")[digit]).join("");
  return Array.from({ length: count }, (_, at) => at + from).map(
    (n) => `The ${word(n)} gives ${word(n * 7 + 3)} to each ${word(n * 13 + 5)} of ${word(n * 31)}.`,
  );
}

test("the link follows a renamed folder, and both sides clear when it is deleted", async () => {
  const editor = await startEditor({ "a.md": S, "old/b.md": S });
  await editor.open("a.md");
  await editor.open("old/b.md");
  const links = () =>
    editor.diagnostics("a.md")?.flatMap((each) => each.relatedInformation!.map(({ location }) => location.uri));
  renameSync(editor.path("old"), editor.path("new"));
  editor.announce(Deleted, "old");
  editor.announce(Created, "new");
  await eventually(links).toEqual([editor.uri("new/b.md")]);
  await editor.open("new/b.md");
  rmSync(editor.path("new"), { recursive: true });
  editor.announce(Deleted, "new");
  await eventually(() => ["a.md", "old/b.md", "new/b.md"].map((name) => editor.diagnostics(name))).toEqual([
    [],
    [],
    [],
  ]);
});

test("two spellings of a URI are one document, and the buffer wins", async () => {
  const editor = await startEditor({ "a.md": `${S}\n\n# More\n\n${U}`, "b.md": `${T}\n\n# More\n\n${U}` });
  const spelling = editor.uri("a.md").replace("a.md", "%61.md");
  await editor.open(spelling, `${S}\n\n# More\n\n${T}`);
  expect(editor.flagged(spelling)).toEqual([T]);
  expect((await editor.open("b.md"))[0]!.relatedInformation![0]!.location.uri).toBe(spelling);
});

test.skipIf(process.platform === "win32")(
  "a file or folder opened through a link is not its own duplicate",
  async () => {
    const editor = await startEditor({ "real/a.md": `${S}\n\n# More\n\n${T}`, "real/b.md": T }, { folders: [] });
    symlinkSync("real", editor.path("linked"));
    symlinkSync("a.md", editor.path("real/alias.md"));
    const added = [{ name: "linked", uri: editor.uri("linked") }];
    editor.notify("workspace/didChangeWorkspaceFolders", { event: { added, removed: [] } });
    const diagnostics = await editor.open("linked/alias.md");
    expect(editor.flagged("linked/alias.md")).toEqual([T]);
    expect(diagnostics[0]!.relatedInformation!.map(({ location }) => location.uri)).toEqual([
      editor.uri("linked/b.md"),
    ]);
  },
);

test("the old side of a diff is left alone", async () => {
  const editor = await startEditor({ "a.md": S });
  const uri = URI.file(editor.path("a.md")).with({ scheme: "git" }).toString();
  editor.notify("textDocument/didOpen", { textDocument: { uri, languageId: "markdown", version: 1, text: S } });
  expect(await editor.open("a.md")).toEqual([]);
});

test.each([
  ["is a workspace folder", ["one", "two", "one/nested"]],
  ["is found", ["one", "two"]],
])("each root has its own configuration, where the nested one %s", async (_name, folders) => {
  const root = (name, severity) => ({
    [`${name}/.sayonce.json`]: JSON.stringify({ severity: { exact: severity } }),
    [`${name}/a.md`]: S,
    [`${name}/b.md`]: S,
  });
  const editor = await startEditor(
    { ...root("one", "error"), ...root("two", "warning"), ...root("one/nested", "hint") },
    { folders },
  );
  for (const [name, severity] of [
    ["one", 1],
    ["two", 2],
    ["one/nested", 4],
  ]) {
    const relatedInformation = [{ location: { uri: editor.uri(`${name}/b.md`) } }];
    expect(await editor.open(`${name}/a.md`)).toMatchObject([{ severity, relatedInformation }]);
  }
  await eventually(() => editor.status?.files).toBe(6);

  const removed = [{ name: "two", uri: editor.uri("two") }];
  editor.notify("workspace/didChangeWorkspaceFolders", { event: { added: [], removed } });
  rmSync(editor.path("one/nested/.sayonce.json"));
  editor.announce(Deleted, "one/nested/.sayonce.json");
  await eventually(() => editor.diagnostics("two/a.md")).toEqual([]);
  await eventually(() => editor.diagnostics("one/nested/a.md")?.[0]?.relatedInformation?.length).toBe(3);
});

test("an untitled buffer is checked against the workspace", async () => {
  const editor = await startEditor({ "b.md": S });
  expect(await editor.open("untitled:Untitled-1", S)).toHaveLength(1);
  expect((await editor.open("b.md"))[0]!.message).toContain("Untitled-1:1");
});

test("with no folder, a file is checked against itself and not its neighbours", async () => {
  const editor = await startEditor({ "a.md": `${S}\n\n# More\n\n${S} ${T}`, "b.md": T }, { folders: [] });
  await editor.open("a.md");
  expect(editor.flagged("a.md")).toEqual([S, S]);
  expect(await editor.open("untitled:Untitled-1", `${U}\n\n# More\n\n${U}`)).toHaveLength(2);
  const titles = (await editor.fixes("untitled:Untitled-1", U)).map(({ title }) => title);
  expect(titles).toContain("Ignore here");
  expect(titles).not.toContain("Keep this repetition");
});

test("a client that watches no files sees the disk again when it saves", async () => {
  const editor = await startEditor({ "a.md": S }, { capabilities: {} });
  await editor.open("a.md");
  editor.write({ "b.md": S });
  editor.notify("textDocument/didSave", { textDocument: { uri: editor.uri("a.md") } });
  await eventually(() => editor.flagged("a.md")).toEqual([S]);
});

test("a damaged model is reported, and mending it needs no restart", async () => {
  const editor = await startEditor({ "a.md": S, "b.md": S, ".sayonce/model/model.json": "{" });
  await eventually(() => editor.status?.problems.join()).toMatch(/model/);
  rmSync(editor.path(".sayonce/model"), { recursive: true });
  editor.announce(Deleted, ".sayonce/model");
  await eventually(() => editor.status).toMatchObject({ problems: [], findings: 1 });
});

test("a branch switch changes thousands of files, and requests are answered meanwhile", async () => {
  const editor = await startEditor({ "a.md": `${S}\n\n# More\n\n${T}`, "b.md": T });
  await editor.open("a.md");
  const branch = Object.fromEntries(manySentences(2000).map((sentence, index) => [`branch/${index}.md`, sentence]));
  const { revision } = editor.status!;
  editor.writeAndAnnounce({ ...branch, "branch/twin.md": S });
  await eventually(() => editor.status?.progress).toBeDefined();
  expect(await editor.hover("a.md", T)).toContain("Exact copy");
  expect(editor.status!.revision).toBe(revision);
  await eventually(() => editor.flagged("a.md")).toEqual([S, T]);
  rmSync(editor.path("branch"), { recursive: true });
  editor.announce(Deleted, ...Object.keys(branch), "branch/twin.md");
  await eventually(() => [editor.flagged("a.md"), editor.status?.files]).toEqual([[T], 2]);
});

test("a worker that dies costs no finding", async () => {
  const folder = temporaryFolder();
  const command = [
    "--require",
    resolve("test/lsp/killFirstWorker.cjs"),
    resolve("dist/server.js"),
    join(folder, "died"),
  ];
  const editor = await startEditor(
    { "a.md": S_REWORDED, "b.md": S, "c.md": manySentences(500).join("\n\n") },
    { command },
  );
  expect(await editor.open("a.md")).toMatchObject([{ code: "paraphrase" }]);
  expect(existsSync(join(folder, "died"))).toBe(true);
});

test("quick edits in a long file merge, and a request behind them does not wait for the analysis", async () => {
  const editor = await startEditor({ "a.md": `${S}\n\n${`# Part\n\n${U}\n\n`.repeat(2500)}`, "b.md": S });
  await editor.open("a.md");
  const before = editor.published.length;
  for (const [index, key] of [...T].entries()) editor.edit("a.md", S.length + 2 + index, S.length + 2 + index, key);
  expect((await editor.fixes("a.md", S)).map(({ title }) => title)).toContain("Ignore here");
  expect(editor.published.length).toBe(before);
  await editor.caughtUp("a.md");
  expect(editor.published.length - before).toBeLessThan(5);
});

test("after a long life in a small heap, the server exits when its input closes", async () => {
  const command = ["--max-old-space-size=96", resolve("dist/server.js")];
  const editor = await startEditor(
    { "a.md": `${S}\n\n\`\`\`\n${"code ".repeat(200_000)}\n\`\`\`\n`, "b.md": S },
    { command },
  );
  await editor.open("a.md");
  const sentences = manySentences(2000);
  for (let reload = 0; reload < 20; reload++) {
    for (const sentence of sentences.splice(0, 100))
      editor.edit("a.md", 0, editor.text("a.md").indexOf(S), `${sentence}\n\n`);
    editor.write({ ".sayonce.json": JSON.stringify({ minimumWords: 4 + (reload % 3) }) });
    editor.announce(Changed, ".sayonce.json");
    editor.configure({});
    await editor.caughtUp("a.md");
  }
  expect(editor.flagged("a.md")).toEqual([S]);
  expect(editor.paramsOf("client/registerCapability")).toHaveLength(1);
  await editor.request("shutdown", undefined);
  editor.process.stdin.end();
  expect(await editor.exited).toBe(0);
});

test("after any sequence of edits, the findings equal those of a fresh run", async () => {
  const name = fc.constantFrom("a.md", "b.md", "sub/c.md");
  const piece = fc.constantFrom(`${S} `, `${S_REWORDED} `, `${T}\n\n`, `${U} `, "\n\n# Title\n\n", "\n```\n", "x", "");
  const action = fc.constantFrom("edit", "edit", "edit", "save", "close", "write", "delete");
  const step = fc.record({ name, action, piece, at: fc.nat(200), length: fc.nat(12), waits: fc.boolean() });
  const files = { "a.md": `${S} ${T}\n\n`, "b.md": `${S_REWORDED}\n\n${U} `, "sub/c.md": `${T} ${U} ` };

  const property = fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 30 }), async (steps) => {
    // Only `stale` may depend on what a file said before.
    const editor = await startEditor({ ...files, ".sayonce.json": '{ "severity": { "stale": "off" } }' });
    const open = new Set<string>();
    for (const { name, action, piece, at, length, waits } of steps) {
      if (action === "edit") {
        if (!existsSync(editor.path(name))) editor.writeAndAnnounce({ [name]: "" });
        if (!open.has(name)) await editor.open(name);
        open.add(name);
        const start = at % 2 === 0 ? 0 : Math.min(at, editor.text(name).length);
        editor.edit(name, start, start === 0 ? 0 : Math.min(start + length, editor.text(name).length), piece);
        if (waits) await editor.caughtUp(name);
      } else if (action === "save" && open.has(name)) editor.writeAndAnnounce({ [name]: editor.text(name) });
      else if (action === "close" && open.delete(name)) editor.close(name);
      else if (action === "write") editor.writeAndAnnounce({ [name]: piece + files[name] });
      else if (action === "delete" && !open.has(name)) {
        rmSync(editor.path(name), { force: true });
        editor.announce(Deleted, name);
      }
    }
    const fresh = await startEditor({}, { root: editor.root });
    for (const name of open) await fresh.open(name, editor.text(name));
    await fresh.ready();
    const state = async (of) => [await of.duplicates({ quiet: true }), [...open].map((name) => of.diagnostics(name))];
    await eventually(() => state(editor)).toEqual(await state(fresh));
    await Promise.all([editor.stop(), fresh.stop()]);
  });
  await fc.assert(property, { seed: 7, numRuns: 6, endOnFailure: true });
});
