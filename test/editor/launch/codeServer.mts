import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { chromium, type Page } from "playwright-core";
import { type Sandbox, VSIX } from "./sandbox.mjs";

/** Generous, since it is only ever reached by a failure. */
export const PATIENCE_MS = 120_000;

function findProgram(variable: string, names: string[]) {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const program = process.env[variable] || onPath.find(existsSync);
  if (!program || !existsSync(program)) throw new Error(`Put ${names[0]} on PATH, or its path in ${variable}.`);
  return program;
}

export interface CodeServer {
  /** Opens the workspace in a new window. The payload maps VS Code's own start-up options to paths. */
  open(payload: Record<string, string>, prepare?: (page: Page) => Promise<unknown>): Promise<Page>;
}

/** Installs the VSIX in a code-server that listens on this computer alone, and stops it after `work`. */
export async function withCodeServer(sandbox: Sandbox, work: (server: CodeServer) => Promise<void>, scale = 1) {
  const program = findProgram("CODE_SERVER", ["code-server"]);
  const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  const env = {
    ...process.env,
    ...sandbox.env,
    // conda-forge's code-server needs the Node that lies beside it.
    PATH: dirname(program) + delimiter + process.env.PATH,
    XDG_CONFIG_HOME: sandbox.folder,
    XDG_DATA_HOME: sandbox.folder,
    EXTENSIONS_GALLERY: "{}",
  };
  execFileSync(program, [...sandbox.profileFlags, "--install-extension", VSIX], { env, stdio: "inherit" });

  const flags = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check"];
  flags.push("--disable-workspace-trust", "--disable-proxy");
  // In a process group of its own, so that its extension hosts end with it.
  const server = spawn(program, [...sandbox.profileFlags, ...flags], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  const stop = () => server.exitCode === null && server.signalCode === null && process.kill(-server.pid!, "SIGKILL");
  process.once("exit", stop);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  try {
    const host = await new Promise<string>((resolve, reject) => {
      let output = "";
      server.stdout.on("data", (chunk) => {
        const found = /HTTP server listening on http:\/\/([\d.:]+)\//.exec((output += chunk));
        if (found) resolve(found[1]!);
      });
      exited.then(() => reject(new Error(`code-server stopped:\n${output}`)), reject);
    });
    const args = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
    const browser = await chromium.launch({ executablePath, args });
    const open: CodeServer["open"] = async (payload, prepare) => {
      const page = await browser.newPage({ viewport: { width: 1200, height: 720 }, deviceScaleFactor: scale });
      page.setDefaultTimeout(PATIENCE_MS);
      await prepare?.(page);
      const entries = Object.entries(payload).map(([key, path]) => [key, `vscode-remote://${host}${path}`]);
      await page.goto(
        `http://${host}/?${new URLSearchParams({ folder: sandbox.workspace, payload: JSON.stringify(entries) })}`,
      );
      return page;
    };
    await work({ open }).finally(() => browser.close());
  } finally {
    stop();
    await exited;
  }
}
