import assert from "node:assert/strict";
import { commands, type Hover, Range, window, workspace, WorkspaceEdit } from "vscode";
import { diagnosticsOf, eventually, fix, S, start, T, until, uriOf } from "./workspace";

const cell = (cell_type: string, source: string) => ({ cell_type, source, metadata: {}, outputs: [] });

describe("notebooks", () => {
  it("opens a twin's cell, marks it, and follows its edits", async () => {
    const cells = [cell("code", "print(1)"), cell("markdown", `# "Agents"\n\n${S}`)];
    const text = JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 2 });
    await start({ "a.md": S, "tour.ipynb": text }, [S]);
    await fix(S, "Open");
    const editor = await until(() => window.activeNotebookEditor, "the notebook");
    await until(() => editor.selection.start === 1, "its second cell");

    const { document } = editor.notebook.cellAt(1);
    const flagged = () => diagnosticsOf(document.uri).map(({ range }) => document.getText(range));
    await eventually(() => assert.deepEqual(flagged(), [S]));
    const range = new Range(2, 0, 2, S.length);
    const [hover] = await commands.executeCommand<Hover[]>("vscode.executeHoverProvider", document.uri, range.start);
    assert.ok(hover!.range!.isEqual(range));

    const edit = new WorkspaceEdit();
    edit.replace(document.uri, range, T);
    await workspace.applyEdit(edit);
    await eventually(() => assert.deepEqual([flagged(), diagnosticsOf(uriOf("a.md"))], [[], []]));
    await editor.notebook.save();
  });
});
