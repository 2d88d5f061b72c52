import assert from "node:assert/strict";
import { commands, env, window } from "vscode";
import { answering, comparedSentences, errors, openPick, panels } from "./observed";
import { eventually, open, S, S_REWORDED, start, T, U, uriOf } from "./workspace";

const COMPARE = "sayonce.compareSelection";
const FILES = { "a.md": `# Notes\n\n${S_REWORDED}`, "b.md": `# Guide\n\n${U}\n\n## Maintenance\n\n${S} ${T}` };

describe("comparing a selection", () => {
  beforeEach(async () => {
    await start(FILES, [S_REWORDED]);
    await open("a.md", S_REWORDED);
  });

  it("with the closest sentences", async () => {
    await answering(["Closest", S], COMPARE);
    assert.deepEqual(comparedSentences(), [S_REWORDED, S]);
    assert.match(panels.at(-1)!.made.webview.html, /\d+%<\/span> Same statement/);
  });

  it("with the clipboard", async () => {
    await env.clipboard.writeText(`**${S}**`);
    await answering(["Clipboard"], COMPARE);
    assert.deepEqual(comparedSentences(), [S_REWORDED, S]);
  });

  it("with typed text", async () => {
    await answering(["Type", T], COMPARE);
    assert.deepEqual(comparedSentences(), [S_REWORDED, T]);
  });

  it("with a selection that was marked earlier", async () => {
    await open("b.md", `${S} ${T}`);
    await commands.executeCommand("sayonce.markForCompare");
    await open("a.md", S_REWORDED);
    await answering(["Marked"], COMPARE);
    assert.deepEqual(comparedSentences(), [S_REWORDED, S, T]);
  });

  it("with a section, found despite a typing error", async () => {
    const { pick, acceptFirst } = await openPick(COMPARE, "section");
    pick.value = "maintanence";
    await acceptFirst("Maintenance");
    assert.match(panels.at(-1)!.made.webview.html, /Said in other words at line 7/);
    assert.deepEqual(comparedSentences(), [S_REWORDED, S, T]);
  });

  it("says so when the clipboard is empty", async () => {
    await env.clipboard.writeText(" ");
    await commands.executeCommand(COMPARE, "clipboard");
    assert.equal(errors.at(-1)!.args[0], "Sayonce: The clipboard holds no text.");
    await commands.executeCommand("notifications.clearAll");
  });
});

describe("searching by meaning", () => {
  it("opens the new query's hit when Enter comes before its answer", async () => {
    await start(FILES, [S_REWORDED]);
    const { pick } = await openPick("sayonce.search", "invoice taxes");
    await eventually(() => assert.equal(pick.activeItems[0]?.label, U));
    pick.value = "How long are backups kept?";
    await commands.executeCommand("workbench.action.acceptSelectedQuickOpenItem");
    await eventually(() => {
      const { document, selection } = window.activeTextEditor!;
      assert.equal(document.getText(selection), T);
    });
  });

  it("follows what is typed, and opens the sentence", async () => {
    await start(FILES, [S_REWORDED]);
    const { pick, acceptFirst } = await openPick("sayonce.search", "Which taxes are on an invoice?");
    await eventually(() => assert.equal(pick.items[0]?.label, U));
    pick.value = "We delete backups after thirty days.";
    await acceptFirst(T);
    await eventually(() => {
      const { document, selection } = window.activeTextEditor!;
      assert.deepEqual([document.uri.path, document.getText(selection)], [uriOf("b.md").path, T]);
    });
  });
});
