// One pass through each part of the product that leans on Node or the system. It needs nothing but Node to run.
import assert from "node:assert/strict";
import { fork, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as lsp from "vscode-languageserver-protocol/node";
import { URI } from "vscode-uri";
import { S, S_REWORDED, T } from "../lsp/sentences";
import { asPairsFile, TEAM_PAIRS } from "../tuning/fixture";

const [CLI, SERVER] = [resolve("dist/cli.js"), resolve("dist/server.js")];
const scratch = fs.mkdtempSync(join(tmpdir(), "sayonce é "));
const env = { ...process.env, SAYONCE_CACHE_DIR: join(scratch, "cache") };

function folderWith(files: Record<string, string>) {
  const root = fs.mkdtempSync(join(scratch, "docs-"));
  for (const [name, text] of Object.entries({ ".sayonce.json": "{}", ...files }))
    fs.writeFileSync(join(root, name), text);
  return root;
}

function sayonce(cwd: string, expectedStatus: number, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { cwd, env, encoding: "utf8" });
  // A worker that fails, or a cache that cannot be written, costs only a warning.
  assert.deepEqual({ status, stderr }, { status: expectedStatus, stderr: "" });
  return stdout;
}

async function startServer(root: string, transport: "stdio" | "ipc") {
  const child =
    transport === "ipc"
      ? fork(SERVER, ["--node-ipc"], { env, silent: true })
      : spawn(process.execPath, [CLI, "lsp", "--stdio"], { env });
  child.stderr!.pipe(process.stderr);
  const exited = once(child, "exit");
  void exited.then(([status]) => assert.equal(status, 0, "The server died."));
  const connection =
    transport === "ipc"
      ? lsp.createMessageConnection(new lsp.IPCMessageReader(child), new lsp.IPCMessageWriter(child))
      : lsp.createMessageConnection(child.stdout!, child.stdin!);
  connection.listen();
  // As in VS Code, a drive's letter is in lower case and its colon is escaped.
  const uriOf = (name: string) => URI.file(join(root, name)).toString();
  await connection.sendRequest("initialize", { processId: null, rootUri: uriOf("."), capabilities: {} });
  await connection.sendNotification("initialized", {});
  return {
    connection,
    uriOf,
    label: (a: string, b: string) =>
      connection.sendRequest("workspace/executeCommand", {
        command: "sayonce.label",
        arguments: [{ label: "same", pairs: [{ a, b }] }],
      }),
    async stop() {
      await connection.sendRequest("shutdown");
      await connection.sendNotification("exit");
      await exited;
      connection.dispose();
    },
  };
}

const CHECKS = {
  "the command finds what it finds on the development Node, with and without its cache"() {
    const expected = JSON.parse(fs.readFileSync(process.argv[2]!, "utf8"));
    assert.ok(expected.findings.length > 0);
    const check = () => JSON.parse(sayonce("examples", 1, "check", "--all", "--format", "json"));
    assert.deepEqual([check(), check()], [expected, expected]);
    assert.notDeepEqual(fs.readdirSync(env.SAYONCE_CACHE_DIR), []);
  },

  "worker threads, reports and the baseline work"() {
    const word = (n: number) => n.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[Number(digit)]!);
    const many = Array.from({ length: 1500 }, (_, n) => `The ${word(n)} gives ${word(7 * n)} to each ${word(13 * n)}.`);
    const root = folderWith({ "a.md": `${S}\r\n`, "b.md": S_REWORDED, "c.md": many.join("\n\n") });
    assert.match(sayonce(root, 1, "check", "--threads", "2", "--format", "html"), /sha256-/);
    assert.match(sayonce(root, 1, "check", "--format", "sarif"), /"uri": ?"a\.md"/);
    sayonce(root, 0, "check", "--update-baseline");
    sayonce(root, 0, "check");
  },

  "a model is trained, adopted and reverted"() {
    const root = folderWith({ "pairs.tsv": asPairsFile(TEAM_PAIRS) });
    sayonce(root, 0, "train", "pairs.tsv", "--force", "--epochs", "1", "--layers", "judge", "--backend", "wasm");
    assert.match(sayonce(root, 0, "revert"), /shipped model is in use/);
  },

  async "the server marks and explains a paraphrase, and two servers share a file that a program holds open"() {
    const root = folderWith({ "a.md": S, "b.md": S_REWORDED });
    const servers = [await startServer(root, "ipc"), await startServer(root, "stdio")];
    for (const { connection, uriOf } of servers) {
      const textDocument = { uri: uriOf("a.md"), languageId: "markdown", version: 1, text: S };
      const published = new Promise<lsp.PublishDiagnosticsParams>((resolve) =>
        connection.onNotification("textDocument/publishDiagnostics", resolve),
      );
      await connection.sendNotification("textDocument/didOpen", { textDocument });
      const { uri, diagnostics } = await published;
      assert.deepEqual([uri, diagnostics[0]?.relatedInformation?.[0]?.location.uri], [uriOf("a.md"), uriOf("b.md")]);
      const hover = await connection.sendRequest("textDocument/hover", {
        textDocument,
        position: diagnostics[0]!.range.start,
      });
      assert.match(JSON.stringify(hover), /Paraphrase/);
    }

    await servers[0]!.label(S, T);
    const labels = join(root, ".sayonce", "labels.pairs");
    const held = fs.openSync(labels, "r");
    await Promise.all([
      ...servers.flatMap((server, at) => [1, 2, 3].map((pair) => server.label(`Server ${at}`, `Pair ${pair}`))),
      sleep(300).then(() => fs.closeSync(held)),
    ]);
    assert.equal(fs.readFileSync(labels, "utf8").match(/^Server/gm)?.length, 6);
    await Promise.all(servers.map((server) => server.stop()));
  },
};

async function main() {
  console.log(`Node ${process.version} on ${process.platform}`);
  for (const [name, check] of Object.entries(CHECKS)) {
    await check();
    console.log(`  ✔ ${name}`);
  }
  process.exitCode = 0;
}

// A wait that nothing will ever end must not pass for success.
process.exitCode = 1;
process.once("exit", () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
void main();
