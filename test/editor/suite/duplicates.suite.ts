import assert from "node:assert/strict";
import { commands, window } from "vscode";
import { answering, comparedSentences, trees } from "./observed";
import { eventually, pathOf, S, S_REWORDED, start, T, U, uriOf } from "./workspace";

const PASSAGE = `${T} ${U}`;
const ALL_KINDS = ["Exact", "Paraphrase", "Conflict", "Drifted", "Stale"];
const tree = () => trees[0]!.args[1].treeDataProvider;

/** The row that these indexes lead to. */
function row(...indexes: number[]) {
  return indexes.reduce((parent, index) => tree().getChildren(parent)[index], undefined);
}

function click(node) {
  const { command } = tree().getTreeItem(node);
  return commands.executeCommand(command.command, ...command.arguments);
}

function expectGroups(...pairs: string[][]) {
  const labels = () =>
    tree()
      .getChildren()
      .map((node) => tree().getTreeItem(node).label);
  return eventually(() =>
    assert.deepEqual(
      labels(),
      pairs.map((names) => names.map(pathOf).join(" ↔ ")),
    ),
  );
}

function expectShown(...names: string[]) {
  return eventually(() => {
    const shown = window.visibleTextEditors.map(({ document, selection }) => [
      document.uri.path,
      document.getText(selection),
    ]);
    assert.deepEqual(
      shown.sort(),
      names.map((name) => [uriOf(name).path, PASSAGE]),
    );
  });
}

describe("the Duplicates view", () => {
  beforeEach(async () => {
    await start({ "a.md": S_REWORDED, "b.md": S, "c.md": PASSAGE, "d.md": PASSAGE }, [S_REWORDED]);
    await commands.executeCommand("sayonce.showDuplicates");
    await expectGroups(["c.md", "d.md"], ["a.md", "b.md"]);
  });
  after(() => commands.executeCommand("workbench.action.closePanel"));

  it("sets a passage side by side", async () => {
    await click(row(0, 0));
    await expectShown("c.md", "d.md");
  });

  it("opens one place, and sets it beside the original", async () => {
    await click(row(0, 0, 1));
    await expectShown("d.md");
    await commands.executeCommand("sayonce.duplicates.openSideBySide", row(0, 0, 1));
    await expectShown("c.md", "d.md");
  });

  it("compares a row", async () => {
    await commands.executeCommand("sayonce.duplicates.compare", row(0, 0));
    assert.deepEqual(comparedSentences(), [T, T, U, U]);
  });

  it("keeps a row or a pair of files, and shows them again on request", async () => {
    await commands.executeCommand("sayonce.duplicates.keep", row(1, 0));
    await expectGroups(["c.md", "d.md"]);
    await commands.executeCommand("sayonce.duplicates.keep", row(0));
    await expectGroups();
    await answering([["Paraphrase", "Quiet"]], "sayonce.filterDuplicates");
    await expectGroups(["a.md", "b.md"]);
    await answering([ALL_KINDS], "sayonce.filterDuplicates");
    await expectGroups();
  });
});
