import assert from "node:assert/strict";
import { commands, DiagnosticSeverity, type Hover, type Location, Position, window, workspace } from "vscode";
import { diagnosticsOf, eventually, expectFlagged, rangeOf, S, S_REWORDED, start, T, uriOf, write } from "./workspace";

async function hoverText(text: string) {
  const { uri } = window.activeTextEditor!.document;
  const hovers = await commands.executeCommand<Hover[]>("vscode.executeHoverProvider", uri, rangeOf(text).start);
  return hovers.flatMap(({ contents }) => contents)[0];
}

async function withSetting(name: string, value: unknown, work: () => Promise<unknown>) {
  await workspace.getConfiguration().update(name, value, true);
  await work().finally(() => workspace.getConfiguration().update(name, undefined, true));
}

describe("diagnostics", () => {
  it("links a paraphrase to its twin, and follows edits", async () => {
    const editor = await start({ "a.md": S_REWORDED, "b.md": `${S}\n\n# Backups\n\n${T}` }, [S_REWORDED]);
    const [diagnostic] = diagnosticsOf(uriOf("a.md"));
    assert.equal(diagnostic!.severity, DiagnosticSeverity.Information);
    assert.equal(diagnostic!.code, "paraphrase");
    assert.equal(diagnostic!.relatedInformation![0]!.location.uri.path, uriOf("b.md").path);
    await editor.edit((edit) => edit.insert(new Position(0, 0), `${T}\n\n# Agent\n\n`));
    await expectFlagged([T, S_REWORDED]);
  });

  it("shades the hover, in which no link may run a command", async () => {
    await start({ "a.md": S_REWORDED, "b.md": S }, [S_REWORDED]);
    const hover = await hoverText("agent");
    assert.match(hover.value, /Paraphrase.*\d+%[^]*var\(--vscode-sayonce-highAttentionBackground\)/);
    assert.ok(hover.supportHtml && !hover.isTrusted);
  });

  it("gives the nearest sentence on request", async () => {
    await start({ "a.md": `${S}\n\nBackups are encrypted with a key that only you hold.`, "b.md": `${T} ${S}` }, [S]);
    assert.equal(await hoverText("encrypted"), undefined);
    await withSetting("sayonce.hover.nearestSentence", true, () =>
      eventually(async () => assert.match((await hoverText("encrypted")).value, /Nearest sentence[^]*thirty/)),
    );
  });

  it("lists twins as references", async () => {
    const { document } = await start({ "a.md": S, "b.md": S, "c.rst": S }, [S]);
    await eventually(async () => {
      const places = await commands.executeCommand<Location[]>(
        "vscode.executeReferenceProvider",
        document.uri,
        new Position(0, 3),
      );
      assert.deepEqual(
        places.map(({ uri }) => uri.path).sort(),
        ["a.md", "b.md", "c.rst"].map((name) => uriOf(name).path),
      );
    });
  });

  it("follows a folder that is renamed and then deleted", async () => {
    await start({ "a.md": S, "old/b.md": S }, [S]);
    await workspace.fs.rename(uriOf("old"), uriOf("new"));
    await eventually(() => assert.match(diagnosticsOf(uriOf("a.md"))[0]!.message, /new\/b\.md:1\.$/));
    await workspace.fs.delete(uriOf("new"), { recursive: true });
    await expectFlagged([]);
  });

  it("checks an untitled buffer", async () => {
    await write({ "b.md": S });
    await expectFlagged(
      [S],
      await window.showTextDocument(await workspace.openTextDocument({ language: "markdown", content: S })),
    );
  });

  it("follows its settings and the configuration file", async () => {
    await start({ "a.md": S, "b.md": S }, [S]);
    await withSetting("sayonce.diagnostics.scope", "workspace", () =>
      eventually(() => assert.equal(diagnosticsOf(uriOf("b.md")).length, 1)),
    );
    await write({ ".sayonce.json": `{ "sensitivity": "extreme" }` });
    await eventually(() => assert.match(diagnosticsOf(uriOf(".sayonce.json"))[0]!.message, /sensitivity/));
    await write({ ".sayonce.json": `{ "severity": { "exact": "off" } }` });
    await expectFlagged([]);
  });

  it("toggles attention shading", async () => {
    await start({ "a.md": S, "b.md": S }, [S]);
    const isOn = () => workspace.getConfiguration().get("sayonce.attention.showInEditor");
    await commands.executeCommand("sayonce.toggleAttention");
    assert.equal(isOn(), true);
    await commands.executeCommand("sayonce.toggleAttention");
    assert.equal(isOn(), false);
  });
});
