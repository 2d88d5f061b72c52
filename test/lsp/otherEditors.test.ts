import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { ErrorCodes } from "vscode-languageserver/node";
import { Editor, eventually, S, startEditor, T, temporaryFolder } from "./editor";

test("an editor that declares file watching, but reports nothing, still follows the disk", async () => {
  const capabilities = { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } };
  const editor = await startEditor({ "a.md": `${S}\n\n# More\n\n${T}`, "b.md": S }, { capabilities });
  expect(await editor.open("a.md")).toHaveLength(1);
  rmSync(editor.path("b.md"));
  await eventually(() => editor.flagged("a.md")).toEqual([]);
  editor.write({ "c.md": T });
  editor.notify("textDocument/didSave", { textDocument: { uri: editor.uri("a.md") } });
  await eventually(() => editor.flagged("a.md")).toEqual([T]);
});

test("the docs do not promise every editor, since Zed needs an extension", () => {
  for (const name of ["README.md", "docs/editor.md", "package.json"]) {
    expect(readFileSync(name, "utf8")).not.toMatch(/\b(?:any|every)\s+editor/i);
  }
  expect(readFileSync("docs/editor.md", "utf8")).toMatch(/Zed[^.]+extension/);
});

test("git is started only in a repository", async () => {
  const folder = temporaryFolder();
  const [spy, started] = [join(folder, "spy.cjs"), join(folder, "started")];
  writeFileSync(
    spy,
    `const processes = require("node:child_process"), { spawn } = processes;
    processes.spawn = (...args) => (require("node:fs").writeFileSync(${JSON.stringify(started)}, ""), spawn(...args));`,
  );
  const editor = await startEditor(
    { "a.md": S, "b.md": T },
    { command: ["--require", spy, resolve("dist/server.js")] },
  );
  await editor.open("a.md");
  editor.writeAndAnnounce({ "b.md": S });
  await eventually(() => editor.flagged("a.md")).toEqual([S]);
  expect(existsSync(started)).toBe(false);
  mkdirSync(editor.path(".git"));
  writeFileSync(editor.path(".git/HEAD"), "ref: refs/heads/main\n");
  editor.writeAndAnnounce({ "b.md": T });
  await eventually(() => existsSync(started)).toBe(true);
});

test("requests are refused before initialize and after shutdown", async () => {
  const editor = new Editor(temporaryFolder());
  editor.write({ "a.md": S });
  const initialize = () => editor.request("initialize", { processId: null, rootUri: null, capabilities: {} });
  await expect(editor.hover("a.md", S)).rejects.toMatchObject({ code: ErrorCodes.ServerNotInitialized });
  await initialize();
  await expect(initialize()).rejects.toMatchObject({ code: ErrorCodes.InvalidRequest });
  expect(await editor.hover("a.md", S)).toBeUndefined();
  await editor.request("shutdown", undefined);
  await expect(editor.hover("a.md", S)).rejects.toMatchObject({ code: ErrorCodes.InvalidRequest });
  editor.notify("exit", undefined);
  expect(await editor.exited).toBe(0);
});

test.each([
  ["plain text", { textDocument: { hover: { contentFormat: ["plaintext"] } } }],
  ["Markdown", {}],
  ["HTML", undefined],
])("a hover in %s and a diagnostic carry no control character or direction mark", async (_name, capabilities) => {
  const text = S.replace(" ", " \x1b[2J `\u202ecode\x1b` \u202eword ");
  const editor = await startEditor({ "a.md": text, "b\u202e.md": text }, { capabilities });
  const [{ message }] = await editor.open("a.md");
  const hover = await editor.hover("a.md", "word");
  expect(hover).toContain("\ufffd");
  expect(hover.replaceAll("\n", "") + message).not.toMatch(/[\p{Cc}\u202e]/u);
});
