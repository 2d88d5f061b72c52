// Runs the editor suite against the packaged VSIX in desktop VS Code, which is downloaded into .vscode-test.
import { runTests, runVSCodeCommand } from "@vscode/test-electron";
import { Sandbox, VSIX } from "./launch/sandbox.mjs";

const sandbox = new Sandbox();
try {
  await runVSCodeCommand([...sandbox.profileFlags, "--install-extension", VSIX]);
  const { extension, suite } = await sandbox.addSuite();
  await runTests({
    extensionDevelopmentPath: extension,
    extensionTestsPath: suite,
    extensionTestsEnv: sandbox.env,
    launchArgs: [sandbox.workspace, ...sandbox.profileFlags],
  });
} finally {
  sandbox.remove();
}
