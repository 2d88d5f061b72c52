import { describe, expect, test } from "vitest";
import { Command } from "vscode-languageserver/node";
import { CODE_ACTION, eventually, labelledSame, S, S_REWORDED, startEditor, T, U } from "./editor";

/** Applies a fix to the first of two files, at the sentence that holds `agent`. */
async function fixed(title: string, files: Record<string, string>) {
  const name = Object.keys(files)[0]!;
  const editor = await startEditor(files);
  await editor.open(name);
  const text = await editor.fix(name, "agent", title);
  return { text, kinds: (await editor.caughtUp(name)).map(({ code }) => code) };
}

test("opening the twin asks the client to show it", async () => {
  const editor = await startEditor(
    { "a.md": S, "b.md": `# Agent\n\n${S}` },
    { capabilities: { window: { showDocument: { support: true } }, textDocument: { codeAction: CODE_ACTION } } },
  );
  await editor.open("a.md");
  await editor.fix("a.md", S, "Open b.md:3");
  const selection = editor.rangeOf("b.md", S);
  expect(editor.paramsOf("window/showDocument")).toEqual([{ uri: editor.uri("b.md"), selection, takeFocus: true }]);
});

describe("fixes that edit", () => {
  test("use the twin's wording, and keep the copy that this makes", async () => {
    const files = { "a.md": S_REWORDED, "x/b.md": S.replace("agent", "[agent](c.md)"), ...labelledSame(S, S_REWORDED) };
    const text = S.replace("agent", "[agent](x/c.md)");
    const editor = await startEditor(files);
    await editor.open("a.md");
    expect(await editor.fix("a.md", "agent", "Use the wording of x/b.md:1")).toBe(text);
    await editor.caughtUp("a.md");
    await eventually(() => editor.flagged("a.md")).toEqual([]);
  });

  test("link as the site on the disk needs it", async () => {
    const files = { "docs/a.md": `${U} ${S}`, "docs/b.md": `## Stop & go\n\n${S}`, "mkdocs.yml": "site_name: A" };
    const text = `${U} See [Stop & go](b.md#stop-go).`;
    expect(await fixed("Replace with a link to “Stop & go” in docs/b.md", files)).toEqual({ text, kinds: [] });
  });

  test.each([
    ["Ignore here", `[^1]: ${S} <!-- sayonce-ignore-previous -->`],
    ["Ignore in this file", `<!-- sayonce-disable-file -->\n\n[^1]: ${S}`],
  ])("%s ends the finding", async (title, text) => {
    expect(await fixed(title, { "a.md": `[^1]: ${S}`, "b.md": S })).toEqual({ text, kinds: [] });
  });

  test("are never offered for the opposite meaning", async () => {
    const editor = await startEditor({
      "a.md": `${T.replace("thirty", "ninety")}\n\n# Agent\n\nDo not r${S.slice(1)}`,
      "b.md": `${S}\n\n# Backups\n\n${T}`,
    });
    await editor.open("a.md");
    const titles = [...(await editor.fixes("a.md", "ninety")), ...(await editor.fixes("a.md", "Do not"))];
    expect(titles.filter(({ title }) => /^(Use|Replace)/.test(title))).toEqual([]);
  });

  test.each([
    [true, [{ disabled: { reason: "It would lose a footnote." } }]],
    [false, []],
  ])("say why they are withheld, if disabledSupport is %s", async (disabledSupport, expected) => {
    const capabilities = { textDocument: { codeAction: { ...CODE_ACTION, disabledSupport } } };
    const editor = await startEditor({ "a.md": `${S}[^1]`, "b.md": S }, { capabilities });
    await editor.open("a.md");
    const links = (await editor.fixes("a.md", "agent")).filter(({ title }) => title.startsWith("Replace"));
    expect(links).toMatchObject(expected);
    expect(links.filter(({ edit }) => edit)).toEqual([]);
  });
});

describe("other editors", () => {
  const textDocument = { codeAction: CODE_ACTION };

  async function afterEdit(workspace) {
    const editor = await startEditor(
      { "a.md": T, "b.md": T, "c.md": T },
      { capabilities: { textDocument, workspace } },
    );
    await editor.open("a.md");
    editor.replace("a.md", "thirty", "ninety");
    await eventually(() => editor.diagnostics("a.md")![0]?.code).toBe("stale");
    return { editor, carry: (await editor.fixes("a.md", "kept"))[0]! };
  }

  test("Neovim 0.12 gets a preview, though it does not declare documentChanges", async () => {
    const { carry } = await afterEdit({ applyEdit: true, workspaceEdit: { changeAnnotationSupport: {} } });
    expect(carry.edit!.documentChanges).toHaveLength(2);
    expect(Object.values(carry.edit!.changeAnnotations!)).toMatchObject([{ needsConfirmation: true }]);
  });

  test("one with no preview is asked before other files are edited", async () => {
    const { editor, carry } = await afterEdit({ applyEdit: true, workspaceEdit: {} });
    expect(carry.edit).toBeUndefined();
    const answer = (title) => {
      editor.connection.onRequest("window/showMessageRequest", ({ message }) => {
        expect(message).toBe("Make the same change in 2 verbatim twins? This edits b.md, c.md.");
        return { title };
      });
      return editor.request("workspace/executeCommand", carry.command);
    };
    await answer("Cancel");
    expect(editor.paramsOf("workspace/applyEdit")).toEqual([]);
    await answer("Apply");
    const [{ edit }] = editor.paramsOf("workspace/applyEdit");
    expect(edit.changes[editor.uri("c.md")]).toEqual([{ range: editor.rangeOf("c.md", "thirty"), newText: "ninety" }]);
    await editor.open("b.md", `New. ${T}`);
    await expect(answer("Apply")).rejects.toThrow("has changed");
  });

  test("one without codeActionLiteralSupport gets commands, which make the edits", async () => {
    const editor = await startEditor({ "a.md": S, "b.md": S }, { capabilities: { workspace: { applyEdit: true } } });
    await editor.open("a.md");
    const commands = await editor.fixes("a.md", "agent");
    expect(commands.filter((each) => !Command.is(each))).toEqual([]);
    await editor.request(
      "workspace/executeCommand",
      commands.find(({ title }) => title === "Ignore here"),
    );
    const [{ edit }] = editor.paramsOf("workspace/applyEdit");
    expect(edit.changes[editor.uri("a.md")]).toMatchObject([{ newText: "<!-- sayonce-ignore-next -->\n" }]);
  });

  test("eglot, which sends no triggerKind, can report a missed duplicate", async () => {
    const label = { ".sayonce/labels.pairs": `a\tb\tlabel\n${S}\t${S_REWORDED}\tnot-same\n` };
    const editor = await startEditor({ "a.md": S_REWORDED, "b.md": S, ...label }, { capabilities: { textDocument } });
    await editor.open("a.md");
    const titles = async (context) => {
      const params = { ...editor.at("a.md", "agent"), range: editor.rangeOf("a.md", "agent"), context };
      return (await editor.request("textDocument/codeAction", params)).map(({ title }) => title);
    };
    expect(await titles({ diagnostics: [] })).toEqual([`Is a duplicate of b.md:1: “${S}”`]);
    expect(await titles({ diagnostics: [], triggerKind: 2 })).toEqual([]);
  });
});

describe("decisions take effect at once", () => {
  const files = { "a.md": `${S}\n\n# More\n\n${T}`, "b.md": `${T}\n\n# Else\n\n${S}` };

  test("keeping one repetition, then all between two files", async () => {
    const editor = await startEditor(files);
    await editor.open("a.md");
    await editor.fix("a.md", S, "Keep this repetition");
    await eventually(() => editor.flagged("a.md")).toEqual([T]);
    await editor.fix("a.md", T, "Keep all repetition between this file and b.md");
    await eventually(() => editor.flagged("a.md")).toEqual([]);
    expect(editor.read(".sayonce/kept.json")).toContain("b.md");
    expect((await editor.duplicates({ quiet: true }))[0].duplicates).toHaveLength(2);
  });

  test("not a duplicate, then is a duplicate", async () => {
    const editor = await startEditor({ "a.md": S_REWORDED, "b.md": S });
    await editor.open("a.md");
    await editor.fix("a.md", "agent", "Not a duplicate");
    await eventually(() => editor.flagged("a.md")).toEqual([]);
    await editor.fix("a.md", "agent", "Is a duplicate of b.md:1");
    await eventually(() => editor.flagged("a.md")).toEqual([S_REWORDED]);
    const row = `${S_REWORDED}\t${S}`;
    expect(editor.read(".sayonce/labels.pairs")).toBe(`a\tb\tlabel\n${row}\tnot-same\n${row}\tsame\n`);
  });

  test("a command with bad arguments is refused, and the server carries on", async () => {
    const editor = await startEditor(files);
    for (const command of [
      "sayonce.label",
      "sayonce.keep",
      "sayonce.keepBetween",
      "sayonce.openTwin",
      "sayonce.applyEdit",
    ]) {
      await expect(editor.request("workspace/executeCommand", { command, arguments: [7] })).rejects.toThrow("Expected");
    }
    expect(await editor.open("a.md")).toHaveLength(2);
  });
});
