import { build, type BuildOptions } from "esbuild";
import { existsSync } from "node:fs";
import { buildKernels } from "./kernels.mjs";

const NODE_BUNDLES = {
  index: "server/src/index.ts",
  cli: "server/src/cli/main.ts",
  server: "server/src/lsp/main.ts",
  worker: "server/src/workspace/workers/main.ts",
  extension: "client/src/extension.ts",
};

const NODE: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  outdir: "dist",
  external: ["vscode"],
  // jsonc-parser's CommonJS build hides its imports from bundlers.
  mainFields: ["module", "main"],
  logLevel: "warning",
};

await buildKernels();
await build({
  ...NODE,
  entryPoints: Object.fromEntries(Object.entries(NODE_BUNDLES).filter(([, path]) => existsSync(path))),
});
