// Runs the editor suite against the packaged VSIX in code-server, and then checks what only a browser can see.
import { withCodeServer } from "./launch/codeServer.mjs";
import { Sandbox } from "./launch/sandbox.mjs";
import { checkMerging } from "./merging.mjs";
import { checkRendering } from "./rendering.mjs";
import { checkTrainingReport } from "./trainingReport.mjs";

const WORKBENCH_CHATTER = /builtin extensions|a socket|connection token|vsda|reconnection|Service Worker/;
const MAX_RUN_MS = 20 * 60 * 1000;
setTimeout(() => {
  console.error("The editor suite did not finish.");
  process.exit(1);
}, MAX_RUN_MS).unref();

function log(_type: string, args: unknown[]) {
  if (!WORKBENCH_CHATTER.test(String(args[0]))) console.log(...args);
}

const sandbox = new Sandbox();
try {
  await withCodeServer(sandbox, async (server) => {
    const { extension, suite } = await sandbox.addSuite();
    let finish: (status: number) => void;
    const finished = new Promise<number>((resolve) => (finish = resolve));
    const page = await server.open({ extensionDevelopmentPath: extension, extensionTestsPath: suite }, async (page) => {
      await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
      await page.exposeFunction("codeAutomationLog", log);
      await page.exposeFunction("codeAutomationExit", finish);
    });
    if ((await finished) !== 0) throw new Error("The editor suite failed.");
    await page.close();
    await checkRendering(server, sandbox);
    await checkMerging(server, sandbox);
    await checkTrainingReport(server, sandbox);
  });
} finally {
  sandbox.remove();
}
