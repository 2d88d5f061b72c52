import assert from "node:assert/strict";
import { commands, extensions, window, workspace } from "vscode";
import { errors, expectStatus, forks, statusItems } from "./observed";
import { expectFlagged, open, S, start, until, write } from "./workspace";

describe("life cycle", () => {
  it("starts the server for docs, and not for any text file", async () => {
    const extension = extensions.getExtension("sayonce.sayonce")!;
    assert.equal(extension.isActive, false);
    await write({ "requirements.txt": "requests\n", "a.adoc": S, "b.mdx": S });
    await open("requirements.txt");
    await until(() => extension.isActive, "activation");
    // The extension decides with a search like this one, which it began earlier.
    await workspace.findFiles("**/.sayonce.json");
    assert.equal(statusItems[0]!.made.text, "Sayonce: not running");
    await open("a.adoc");
    await expectFlagged([S]);
    await expectStatus(/^Sayonce: 1 duplicate \| 2 files, model \S+/);
  });

  it("registers every command that it declares", async () => {
    const declared = extensions.getExtension("sayonce.sayonce")!.packageJSON.contributes.commands;
    const registered = await commands.getCommands();
    assert.deepEqual(
      declared.filter(({ command }) => !registered.includes(command)),
      [],
    );
  });

  it("restarts", async () => {
    const editor = await start({ "a.md": `${S} `, "b.md": S }, [S]);
    const restarted = commands.executeCommand("sayonce.restart");
    await expectFlagged([], editor);
    assert.ok(await restarted);
    await expectFlagged([S], editor);
  });

  it("comes back after a crash, without a pop-up", async () => {
    await start({ "A.MD": S, "b.txt": S }, [S]);
    const servers = () => forks.filter(({ args }) => /sayonce.*server\.js$/.test(args[0]));
    const { length } = servers();
    servers().at(-1)!.made.kill("SIGKILL");
    await until(() => servers().length > length, "a new server");
    await open("b.txt");
    await expectFlagged([S]);
    assert.deepEqual(errors, []);
  });

  it("shows its log", async () => {
    await commands.executeCommand("sayonce.showLog");
    const isLog = ({ document }) => document.uri.scheme === "output" && document.getText().includes("The model is");
    await until(() => window.visibleTextEditors.some(isLog), "the log");
    await commands.executeCommand("workbench.action.closePanel");
  });
});
