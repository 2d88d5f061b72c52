// What the tests do to the workspace and its editors. Each test starts with an empty workspace.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { type CodeAction, commands, languages, Range, Selection, Uri, window, workspace } from "vscode";
import { expectStatus } from "./observed";
import { eventually, until } from "./waiting";

export * from "../../lsp/sentences";
export { eventually, until };

const root = workspace.workspaceFolders![0]!.uri;
let testNumber = 0;

/** A test's docs have a folder of their own, since VS Code remembers a document for a while after it is deleted. */
export function pathOf(name: string) {
  return name.startsWith(".") ? name : `t${testNumber}/${name}`;
}

export function uriOf(name: string) {
  return Uri.joinPath(root, pathOf(name));
}

export function read(name: string) {
  return existsSync(uriOf(name).fsPath) ? readFileSync(uriOf(name).fsPath, "utf8") : "";
}

export async function write(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) await workspace.fs.writeFile(uriOf(name), Buffer.from(text));
}

export function rangeOf(text: string, { document } = window.activeTextEditor!) {
  const start = document.getText().indexOf(text);
  assert.ok(start >= 0, `The document does not hold "${text}".`);
  return new Range(document.positionAt(start), document.positionAt(start + text.length));
}

export async function open(name: string, selected?: string) {
  const editor = await window.showTextDocument(uriOf(name), { preview: false });
  await until(() => window.activeTextEditor === editor, `${name} to be active`);
  const range = selected === undefined ? undefined : rangeOf(selected, editor);
  if (range) editor.selection = new Selection(range.start, range.end);
  return editor;
}

export function diagnosticsOf(uri: Uri) {
  return languages.getDiagnostics(uri).filter(({ source }) => source === "sayonce");
}

/** Waits until exactly these texts are marked. */
export function expectFlagged(texts: string[], { document } = window.activeTextEditor!) {
  return eventually(() =>
    assert.deepEqual(
      diagnosticsOf(document.uri).map(({ range }) => document.getText(range)),
      texts,
    ),
  );
}

/** Writes the files, opens the first, and waits for its marks. */
export async function start(files: Record<string, string>, flagged: string[]) {
  await write(files);
  const editor = await open(Object.keys(files)[0]!);
  await expectStatus(new RegExp(`\\| ${Object.keys(files).filter((name) => !name.startsWith(".")).length} files?,`));
  await expectFlagged(flagged);
  return editor;
}

/** Applies the first quick fix whose title starts so, as the menu would. */
export async function fix(text: string, title: string) {
  const { uri } = window.activeTextEditor!.document;
  const action = await eventually(async () => {
    const actions = await commands.executeCommand<CodeAction[]>("vscode.executeCodeActionProvider", uri, rangeOf(text));
    const titles = actions.map((each) => each.title).join("; ");
    return actions.find((each) => each.title.startsWith(title)) ?? assert.fail(`No "${title}" among: ${titles}`);
  });
  if (action.edit) assert.ok(await workspace.applyEdit(action.edit));
  if (action.command) await commands.executeCommand(action.command.command, ...(action.command.arguments ?? []));
}

export async function cleanUp() {
  await commands.executeCommand("workbench.action.closeQuickOpen");
  for (const document of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await window.showTextDocument(document);
    await commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  }
  await commands.executeCommand("workbench.action.closeAllGroups");
  for (const name of readdirSync(root.fsPath)) await workspace.fs.delete(Uri.joinPath(root, name), { recursive: true });
  testNumber++;
  await expectStatus(/\| 0 files,|not running/);
}
