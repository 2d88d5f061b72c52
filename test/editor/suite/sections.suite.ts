import assert from "node:assert/strict";
import { commands, window } from "vscode";
import { ONLY_A, PAGE_A, PAGE_B } from "../../support/sections";
import { answering, panels, trees } from "./observed";
import { eventually, open, pathOf, rangeOf, read, S, start, write } from "./workspace";

const tree = () => trees[0]!.args[1].treeDataProvider;
const topRows = () => tree().getChildren();

describe("sections that cover the same ground", () => {
  let pair;
  beforeEach(async () => {
    await write({ "a.md": PAGE_A, "b.md": PAGE_B });
    await open("a.md");
    await commands.executeCommand("sayonce.showDuplicates");
    const label = `${pathOf("a.md")} › Running ↔ ${pathOf("b.md")} › Operations`;
    await eventually(() =>
      assert.deepEqual(
        topRows().map((row) => tree().getTreeItem(row).label),
        [label],
      ),
    );
    [pair] = topRows();
  });
  after(() => commands.executeCommand("workbench.action.closePanel"));

  it("open side by side, and follow an edit", async () => {
    const { command, description } = tree().getTreeItem(pair);
    // The rewording counts, but is too plain a step to be a finding.
    assert.deepEqual([description, tree().getChildren(pair).length], ["4 of the 5 statements here are also there", 3]);
    assert.ok(await commands.executeCommand(command.command, ...command.arguments));
    const { webview } = panels.at(-1)!.made;
    let shown = "";
    webview.postMessage = async ({ html }) => Boolean((shown = html));
    const editor = await open("b.md");
    await editor.edit((edit) => edit.insert(rangeOf("Tickets").start, `${ONLY_A} `));
    await eventually(() => assert.match(shown, /<b>5<\/b> in both.*<b>0<\/b> only on the left/));
  });

  it("are kept with all their findings", async () => {
    await commands.executeCommand("sayonce.duplicates.keep", pair);
    await eventually(() => assert.deepEqual(topRows(), []));
    assert.equal(JSON.parse(read(".sayonce/kept.json")).repetitions.length, 3);
  });
});

describe("extracting to an include", () => {
  after(() => commands.executeCommand("workbench.action.closePanel"));

  it("writes the file and every copy after a preview, and is one undo step", async () => {
    const page = `# Agent\n\n${S}\n`;
    await write({ "mkdocs.yml": "site_name: Docs\nmarkdown_extensions: [pymdownx.snippets]\n" });
    const { document } = await start({ "docs/a.md": page, "docs/b.md": `${S}\n` }, [S]);
    await commands.executeCommand("sayonce.showDuplicates");
    const row = await eventually(() => {
      const [first] = tree().getChildren(topRows()[0]);
      assert.equal(first.duplicate.places[0].path, pathOf("docs/a.md"));
      return first;
    });
    const extracted = answering(["restart"], "sayonce.duplicates.extract", row);
    await eventually(async () => {
      await commands.executeCommand("refactorPreview.apply");
      assert.equal(read("includes/restart.md").trim(), S);
    });
    await extracted;
    const include = '--8<-- "includes/restart.md"';
    await eventually(() =>
      assert.deepEqual([document.getText(), read("docs/a.md")], Array(2).fill(page.replace(S, include))),
    );
    assert.ok(read("docs/b.md").includes(include));

    await window.showTextDocument(document);
    await commands.executeCommand("undo");
    await eventually(() => assert.deepEqual([document.getText(), read("includes/restart.md")], [page, ""]));
  });
});
