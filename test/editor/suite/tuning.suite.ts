import assert from "node:assert/strict";
import { commands, ConfigurationTarget, workspace } from "vscode";
import { asPairsFile, TEAM_PAIRS, UNSEEN_PAIR, UNWANTED_PAIR } from "../../tuning/fixture";
import { errors, expectStatus, panels } from "./observed";
import {
  diagnosticsOf,
  eventually,
  expectFlagged,
  open,
  read,
  S,
  S_REWORDED,
  start,
  T,
  uriOf,
  write,
} from "./workspace";

const LABELS = ".sayonce/labels.pairs";
const run = async (id: string, ...args: unknown[]) =>
  assert.ok(await commands.executeCommand(id, ...args), errors.at(-1)?.args[0]);

describe("fine-tuning", () => {
  afterEach(() => commands.executeCommand("notifications.clearAll"));

  it("labels a pair with one answer, and takes it back", async () => {
    const editor = await start({ "a.md": S_REWORDED, "b.md": S }, [S_REWORDED]);
    await run("sayonce.labelPairs");
    await run("sayonce.labelPairs.answer", "parallel");
    assert.deepEqual(read(LABELS).split("\n")[1]!.split("\t").sort(), [S, S_REWORDED, "parallel"].sort());
    await expectFlagged([], editor);
    await run("sayonce.labelPairs.answer", "undo");
    assert.equal(read(LABELS), "a\tb\tlabel\n");
    await expectFlagged([S_REWORDED], editor);
  });

  it("takes a double key press for one answer", async () => {
    const reworded = "Backups are removed after they have been kept for thirty days.";
    await start({ "a.md": S_REWORDED, "b.md": S, "c.md": T, "d.md": reworded }, [S_REWORDED]);
    const rows = () => read(LABELS).trim().split("\n").length - 1;
    await run("sayonce.labelPairs");
    await run("sayonce.labelPairs.answer", "same");
    await run("sayonce.labelPairs.answer", "same");
    assert.equal(rows(), 1);
    await eventually(async () => {
      await run("sayonce.labelPairs.answer", "same");
      assert.equal(rows(), 2);
    });
  });

  it("marks a wrong header, and takes a row that Toggle Line Comment made a comment for one", async () => {
    await write({ "y.pairs": `a\tb\tlable\n${S}\t${T}\tsame\n${S}\t${S_REWORDED}\tperhaps\n` });
    await open("y.pairs", "perhaps");
    const lines = () => diagnosticsOf(uriOf("y.pairs")).map(({ range }) => range.start.line);
    await eventually(() => assert.deepEqual(lines().sort(), [0, 2]));
    await commands.executeCommand("editor.action.commentLine");
    await eventually(() => assert.deepEqual(lines(), [0]));
  });

  it("marks bad rows and contradictory labels in a .pairs file", async () => {
    await write({ "x.pairs": `a\tb\tlabel\n${S}\t${T}\tsame\n${S}\t${S_REWORDED}\tperhaps\n${T}\t${S}\tno\n` });
    await open("x.pairs");
    const marks = () => diagnosticsOf(uriOf("x.pairs")).map(({ range, severity }) => [range.start.line, severity]);
    await eventually(() =>
      assert.deepEqual(marks().sort(), [
        [1, 1],
        [2, 0],
      ]),
    );
  });

  it("advises what to label when there is too little", async () => {
    await start({ "a.md": S, [LABELS]: asPairsFile(TEAM_PAIRS.slice(0, 4)) }, []);
    await commands.executeCommand("sayonce.fineTune");
    assert.match(errors.at(-1)!.args[0], /Too few labelled pairs/);
  });

  for (const backend of ["auto", "wasm", ...(process.env.SAYONCE_TFJS_NODE ? ["node"] : [])]) {
    it(`trains on ${backend}, changes the marks on unlabelled pairs, reverts and adopts`, async () => {
      await workspace.getConfiguration("sayonce.training").update("backend", backend, ConfigurationTarget.Global);
      const [[wanted, b], [unwanted, c]] = [UNSEEN_PAIR, UNWANTED_PAIR];
      const files = { "a.md": `${wanted}\n\n# More\n\n${unwanted}`, "b.md": b, "c.md": c };
      const editor = await start({ ...files, [LABELS]: asPairsFile(TEAM_PAIRS) }, [unwanted]);
      await run("sayonce.fineTune");
      const { webview } = panels.at(-1)!.made;
      const press = (title: string) => {
        const [, id, args] = new RegExp(`href="command:([\\w.]+)\\?([^"]+)">${title}<`).exec(webview.html)!;
        return run(id!, ...JSON.parse(decodeURIComponent(args!)));
      };
      assert.match(webview.html, /is better[^]*now in use[^]*Marks that go: 1[^]*Marks that come: 1/);
      assert.ok(webview.html.includes(backend === "auto" ? "the output layers" : `${backend} back end`));
      await expectFlagged([wanted], editor);
      await expectStatus(/sayonce-tuned@/);

      await press("Revert");
      assert.match(webview.html, /not in use/);
      await expectFlagged([unwanted], editor);
      await press("Adopt");
      await expectFlagged([wanted], editor);

      const manifest = ".sayonce/model/model.json";
      await write({ [manifest]: read(manifest).replace(/"stage": "\w+"/, '"stage": "older"') });
      await expectStatus(/tuned from an older model/);
    });
  }
});
