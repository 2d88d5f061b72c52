import { expect, test } from "vitest";
import { CancellationTokenSource, LSPErrorCodes } from "vscode-languageserver/node";
import { S, S_REWORDED, startEditor, T, U } from "./editor";

test("a selection of several sentences is aligned sentence by sentence, read in its place", async () => {
  const list = `- Steps:\n    - ${S}\n    - **${T}**\n`;
  const editor = await startEditor({ "a.md": list });
  await editor.open("a.md");
  const a = { text: "", ...editor.locationOf("a.md", list.slice(list.indexOf("    "))) };
  const { rows, label } = await editor.request("sayonce/compare", { a, b: { text: `${T} ${U} ${S_REWORDED}` } });
  expect(rows.map((row) => [row.a?.text, row.b?.text])).toEqual([
    [S, S_REWORDED],
    [T, T],
    [undefined, U],
  ]);
  expect(label).toBe("overlap");
  expect(rows[0].a.words.reduce((sum, { attention }) => sum + attention, 0)).toBeCloseTo(1);
});

test("an empty selection is the sentence at the cursor, and a heading has none", async () => {
  const editor = await startEditor({ "a.md": `# Title\n\n${S} ${T}` });
  await editor.open("a.md");
  const proseAt = (text) => {
    const { start } = editor.rangeOf("a.md", text);
    return editor.request("sayonce/prose", { text: "", uri: editor.uri("a.md"), range: { start, end: start } });
  };
  expect(await proseAt("thirty")).toBe(T);
  await expect(proseAt("Title")).rejects.toThrow(/^There is no sentence here/);
});

test("search finds by meaning, and a selection does not find itself", async () => {
  const editor = await startEditor({ "a.md": `${U}\n\n${S_REWORDED}`, "b.md": `# Agent\n\n${S}\n\n${T}` });
  await editor.ready();
  const [hit] = await editor.request("sayonce/search", { text: "We delete backups after thirty days." });
  expect(hit).toMatchObject({ ...editor.locationOf("b.md", T), path: "b.md", section: "Agent", text: T });
  const hits = await editor.request("sayonce/search", { text: "", ...editor.locationOf("a.md", S_REWORDED) });
  expect(hits[0].text).toBe(S);
  expect(hits.map(({ text }) => text)).not.toContain(S_REWORDED);
});

test("a search can be cancelled", async () => {
  const editor = await startEditor({ "a.md": `${S} ${T} ${U}` });
  const source = new CancellationTokenSource();
  const searching = editor.request("sayonce/search", { text: S }, source.token);
  source.cancel();
  await expect(searching).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
});

test("duplicates are grouped by their files, the longest passage first, and filtered by kind", async () => {
  const editor = await startEditor({ "a.md": S, "b.md": S_REWORDED, "c.md": `${T} ${U}`, "d.md": `${T} ${U}` });
  await editor.ready();
  const summary = async (params) =>
    (await editor.duplicates(params)).map(({ files, duplicates }) => [
      files.map(({ path }) => path),
      duplicates[0].sentences,
    ]);
  expect(await summary({})).toEqual([
    [["c.md", "d.md"], 2],
    [["a.md", "b.md"], 1],
  ]);
  expect(await summary({ kinds: ["paraphrase"] })).toEqual([[["a.md", "b.md"], 1]]);
  expect(editor.status).toMatchObject({ files: 4, findings: 2, models: [expect.any(String)] });
});

test("the outline has each file and its sections", async () => {
  const editor = await startEditor({ "a.md": `# One\n\n${S}\n\n## Two\n\n${T}` });
  await editor.ready();
  const outline = await editor.request("sayonce/outline", null);
  expect(outline.map(({ titles }) => titles)).toEqual([[], ["One"], ["One", "Two"]]);
  expect(outline[2].range).toEqual(editor.rangeOf("a.md", `## Two\n\n${T}`));
});

test("attention lands on the words of reported sentences, not on their markup", async () => {
  const text = `${U} ${S.replace(/\w+/g, "**$&**")}`;
  const editor = await startEditor({ "a.md": text, "b.md": S });
  await editor.open("a.md");
  const shaded = await editor.request("sayonce/attention", editor.locationOf("a.md", text));
  expect(shaded.map(({ shade }) => shade)).toContain(3);
  for (const { range } of shaded) {
    expect(range.start.character).toBeGreaterThan(U.length);
    expect(S.match(/\w+|\./g)).toContain(text.slice(range.start.character, range.end.character));
  }
});
