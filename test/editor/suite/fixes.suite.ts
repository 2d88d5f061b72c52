import assert from "node:assert/strict";
import { commands, window } from "vscode";
import { comparedSentences } from "./observed";
import {
  diagnosticsOf,
  eventually,
  expectFlagged,
  fix,
  labelledSame,
  open,
  rangeOf,
  read,
  S,
  S_REWORDED,
  start,
  T,
  uriOf,
} from "./workspace";

/** Applies a fix that edits the text, and then undoes it in one step. */
async function expectEdit(title: string, expected: string) {
  const { document } = window.activeTextEditor!;
  const before = document.getText();
  await fix("agent", title);
  assert.equal(document.getText(), expected);
  await commands.executeCommand("workbench.action.focusActiveEditorGroup");
  await commands.executeCommand("undo");
  await eventually(() => assert.equal(document.getText(), before));
}

describe("quick fixes", () => {
  it("opens the twin", async () => {
    await start({ "a.md": S, "b.md": `# Agent\n\n${S}` }, [S]);
    await fix(S, "Open");
    await eventually(() => {
      const { document, selection } = window.activeTextEditor!;
      assert.deepEqual([document.uri.path, document.getText(selection)], [uriOf("b.md").path, S]);
    });
  });

  it("compares with the twin", async () => {
    await start({ "a.md": S_REWORDED, "b.md": S }, [S_REWORDED]);
    await fix("agent", "Compare with");
    assert.deepEqual(comparedSentences(), [S_REWORDED, S]);
  });

  it("uses the twin's wording for a whole passage", async () => {
    const reworded = "Backups are removed after they are kept for thirty days.";
    const passage = `${S_REWORDED} ${reworded}`;
    const twin = `${S.replace("agent", "[agent](agent.md)")} ${T}`;
    await start({ "a.md": passage, "guide/b.md": twin, ...labelledSame(reworded, T) }, [passage]);
    await expectEdit("Use the wording", twin.replace("(", "(guide/"));
  });

  it("replaces with a link", async () => {
    await start({ "a.md": S, "guide/b.md": `# Guide\n\n## Restarts\n\n${S}` }, [S]);
    await expectEdit("Replace with a link", "See [Restarts](guide/b.md#restarts).");
  });

  it("ignores here", async () => {
    await start({ "a.md": `${S}\r\n`, "b.md": S }, [S]);
    await expectEdit("Ignore here", `<!-- sayonce-ignore-next -->\r\n${S}\r\n`);
  });

  it("ignores in this file", async () => {
    await start({ "a.md": S, "b.md": S }, [S]);
    await expectEdit("Ignore in this file", `<!-- sayonce-disable-file -->\n\n${S}`);
  });

  it("marks an edit that its twin has missed, and carries it there", async () => {
    const ninety = T.replace("thirty", "ninety");
    const editor = await start({ "a.md": T, "b.md": `# Backups\n\n${T}` }, [T]);
    await editor.edit((edit) => edit.replace(rangeOf("thirty"), "ninety"));
    await expectFlagged([ninety]);
    await eventually(() => assert.match(diagnosticsOf(uriOf("a.md"))[0]!.message, /1 other place still says/));
    const { document } = await open("b.md");
    await fix(T, "Make the same change here");
    assert.equal(document.getText(), `# Backups\n\n${ninety}`);
    await eventually(() => assert.equal(diagnosticsOf(uriOf("a.md"))[0]?.code, "exact"));
  });

  it("keeps a repetition, and all between two files", async () => {
    await start({ "a.md": `${S}\n\n# More\n\n${T}`, "b.md": `${T}\n\n# Else\n\n${S}` }, [S, T]);
    await fix(S, "Keep this repetition");
    await expectFlagged([T]);
    await fix(T, "Keep all repetition");
    await expectFlagged([]);
    assert.match(read(".sayonce/kept.json"), /b\.md/);
  });

  it("labels a pair as not a duplicate, and then as one", async () => {
    await start({ "a.md": S_REWORDED, "b.md": S }, [S_REWORDED]);
    await fix("agent", "Not a duplicate");
    await expectFlagged([]);
    await fix("agent", "Is a duplicate");
    await expectFlagged([S_REWORDED]);
    assert.match(read(".sayonce/labels.pairs"), /\tnot-same\n.*\tsame\n$/);
  });
});
