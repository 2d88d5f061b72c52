import { resolve } from "node:path";
import { expect, test } from "vitest";
import { eventually, S, S_REWORDED, startEditor, T, U } from "./editor";

test("a copy is reported at its own place, with a link to its twin in a closed file", async () => {
  const editor = await startEditor({ "a.md": `Done 🎉. ${S}`, "b.md": S });
  expect(await editor.open("a.md")).toEqual([
    {
      range: { start: { line: 0, character: 9 }, end: { line: 0, character: 60 } },
      severity: 3,
      source: "sayonce",
      code: "exact",
      message: "Word for word the same as b.md:1.",
      relatedInformation: [{ location: editor.locationOf("b.md", S), message: expect.any(String) }],
    },
  ]);
  expect(editor.diagnostics("b.md")).toBeUndefined();
});

test("`sayonce lsp --stdio` reports a paraphrase to a client with no capabilities", async () => {
  const command = [resolve("dist/cli.js"), "lsp"];
  const editor = await startEditor({ "a.md": S_REWORDED, "b.md": S }, { command, capabilities: {} });
  const [diagnostic] = await editor.open("a.md");
  expect(diagnostic).toMatchObject({ code: "paraphrase", relatedInformation: [{ message: "Before any heading" }] });
  expect(editor.status).toBeUndefined();
});

test("both sides follow unsaved edits, and go back to the disk when the buffer closes", async () => {
  const editor = await startEditor({ "a.md": T, "b.md": S });
  expect(await editor.open("b.md")).toEqual([]);
  await editor.open("a.md");
  editor.replace("a.md", T, `${T}\n\n${S}`);
  await eventually(() => [editor.flagged("a.md"), editor.flagged("b.md")]).toEqual([[S], [S]]);
  editor.close("a.md");
  await eventually(() => [editor.diagnostics("a.md"), editor.diagnostics("b.md")]).toEqual([[], []]);
});

test("the sentence being typed keeps its mark until the writer pauses", async () => {
  const editor = await startEditor({ "a.md": `${U} ${S}`, "b.md": S });
  await editor.open("a.md");
  const before = editor.published.length;
  // One keystroke cuts the sentence in two, and neither half is a duplicate.
  const cut = editor.text("a.md").indexOf(" after");
  editor.edit("a.md", cut, cut, "\n\n");
  await eventually(() => editor.diagnostics("a.md")).toEqual([]);
  const counts = editor.published.slice(before).map(({ diagnostics }) => diagnostics.length);
  expect(counts).toEqual([1, 0]);
});

test("the workspace scope reports closed files too, and can be switched off again", async () => {
  const editor = await startEditor({ "a.md": S, "b.md": S });
  editor.configure({ diagnostics: { scope: "workspace" } });
  await eventually(() => editor.diagnostics("b.md")?.length).toBe(1);
  editor.configure({});
  await eventually(() => editor.diagnostics("b.md")).toEqual([]);
});

test("the configuration applies as it changes, and its faults are shown in it", async () => {
  const editor = await startEditor({ "a.md": S, "b.md": S });
  await editor.open("a.md");
  editor.writeAndAnnounce({ ".sayonce.json": `{ "severity": { "exact": "error" } }` });
  await eventually(() => editor.diagnostics("a.md")?.[0]?.severity).toBe(1);

  editor.writeAndAnnounce({ ".sayonce.json": `{ "sensitivity": "extreme" }` });
  await eventually(() => editor.diagnostics(".sayonce.json")).toMatchObject([
    { range: editor.rangeOf(".sayonce.json", '"extreme"'), severity: 1 },
  ]);
  await eventually(() => editor.status?.problems.length).toBe(1);

  editor.writeAndAnnounce({ ".sayonce.json": `{ "exclude": ["a.md"] }` });
  await eventually(() => [editor.diagnostics("a.md"), editor.diagnostics(".sayonce.json")]).toEqual([[], []]);
});

test("Go to References lists every twin", async () => {
  const editor = await startEditor({ "a.md": `${S} ${U}`, "b.md": S, "c.md": `${T}\n\n# More\n\n${S}` });
  await editor.open("a.md");
  const references = (text, includeDeclaration) =>
    editor.request("textDocument/references", { ...editor.at("a.md", text), context: { includeDeclaration } });
  const twins = [editor.locationOf("b.md", S), editor.locationOf("c.md", S)];
  expect(new Set(await references("agent", false))).toEqual(new Set(twins));
  expect(new Set(await references("agent", true))).toEqual(new Set([editor.locationOf("a.md", S), ...twins]));
  expect(await references("invoice", true)).toEqual([]);
});
