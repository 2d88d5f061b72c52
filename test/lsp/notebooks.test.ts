import fc from "fast-check";
import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { Cells } from "../../server/src/lsp/cells";
import { readProse } from "../../server/src/prose";
import { eventually, S, startEditor, T } from "./editor";

const [MARKUP, CODE] = [1, 2] as const;
const cellUri = (id: number) => `vscode-notebook-cell:/tour.ipynb#c${id}`;
const onDisk = (text: string) => JSON.stringify({ cells: [{}, { cell_type: "markdown", source: text }] });
const rangeAt = (line: number, from: number, text: string) => ({
  start: { line, character: from },
  end: { line, character: from + text.length },
});

test("each sentence of a cell is found at its own place there, and back", () => {
  const pieces = fc.constantFrom("alpha ", "Bravo", ". ", "\n", "\r\n", "\n\n", '"', "é", "🎉", "x\\y", "x\u0001");
  const property = fc.property(fc.array(fc.array(pieces, { maxLength: 12 }), { maxLength: 4 }), (all) => {
    const documents = all.map((parts, at) => TextDocument.create(cellUri(at), "", 1, `Alpha ${parts.join("")}`));
    const cells = new Cells(documents.map((document, at) => ({ kind: at === 1 ? CODE : MARKUP, document })));
    const source = TextDocument.create("", "", 1, cells.source);
    const found = readProse(cells.source, "notebook").sentences.map(({ start, end, cell }) => {
      const whole = { start: source.positionAt(start), end: source.positionAt(end) };
      const [{ uri, range }] = cells.split(whole);
      expect([uri, cells.inSource(uri, range)]).toEqual([cellUri(cell - 1), whole]);
      return documents[cell - 1].getText(range);
    });
    const texts = cells.documents.map((document) => document.getText());
    expect(found).toEqual(
      texts.flatMap((text) => readProse(text, "markdown").sentences.map(({ start, end }) => text.slice(start, end))),
    );
  });
  fc.assert(property, { seed: 17, numRuns: 200 });
});

test("a notebook that is open as cells is marked in its cells, and follows their edits", async () => {
  const editor = await startEditor({ "a.md": S, "tour.ipynb": onDisk(S) });
  expect((await editor.open("a.md"))[0].message).toMatch(/tour\.ipynb, cell 2\.$/);

  const texts = [S, `# "Agents"\n\n> ${S}`];
  const notebookDocument = { uri: editor.uri("tour.ipynb"), notebookType: "jupyter-notebook", version: 1 };
  editor.notify("notebookDocument/didOpen", {
    notebookDocument: {
      ...notebookDocument,
      cells: [CODE, MARKUP].map((kind, at) => ({ kind, document: cellUri(at) })),
    },
    cellTextDocuments: texts.map((text, at) => ({ uri: cellUri(at), languageId: "markdown", version: 1, text })),
  });
  const place = { uri: cellUri(1), range: rangeAt(2, 2, S) };
  await eventually(() => editor.diagnostics(cellUri(1))).toMatchObject([{ code: "exact", range: place.range }]);
  await eventually(() => editor.diagnostics("a.md")[0].relatedInformation).toMatchObject([{ location: place }]);

  const at = { textDocument: { uri: place.uri }, position: place.range.start };
  expect(await editor.request("textDocument/hover", at)).toMatchObject({ range: place.range });
  expect(await editor.request("sayonce/prose", { text: "", ...place })).toBe(S);
  const fixes = await editor.request("textDocument/codeAction", { ...at, ...place, context: { diagnostics: [] } });
  expect(fixes.filter(({ edit }) => edit)).toEqual([]);
  expect(fixes.map(({ title }) => title)).toContain("Open a.md:1");

  const changes = [{ range: place.range, text: T }];
  editor.notify("notebookDocument/didChange", {
    notebookDocument,
    change: { cells: { textContent: [{ document: { uri: place.uri, version: 2 }, changes }] } },
  });
  await eventually(() => [editor.diagnostics(place.uri), editor.diagnostics("a.md")]).toEqual([[], []]);
  editor.notify("notebookDocument/didClose", { notebookDocument, cellTextDocuments: [] });
  await eventually(() => editor.diagnostics("a.md")).toHaveLength(1);
});

test("a file of another name is marked if the configuration includes it", async () => {
  const editor = await startEditor({ ".sayonce.json": '{"include": ["**", "NOTES"]}', "a.md": S, NOTES: S, OTHER: S });
  expect(await editor.open("NOTES", S, "plaintext")).toMatchObject([{ message: expect.stringMatching(/a\.md:1\.$/) }]);
  expect(await editor.open("OTHER", S, "plaintext")).toEqual([]);
});
