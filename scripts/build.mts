import { build, type BuildOptions } from "esbuild";
import { copyFileSync, writeFileSync } from "node:fs";
import { writeCodeHash } from "./codeHash.mjs";
import { writeFormatLists } from "./formats.mjs";
import { buildKernels } from "./kernels.mjs";
import { noticesOf } from "./notices.mjs";

const NODE_BUNDLES = {
  index: "server/src/index.ts",
  cli: "server/src/cli/main.ts",
  server: "server/src/lsp/main.ts",
  worker: "server/src/io/workers/main.ts",
  trainer: "server/src/tuning/main.ts",
  extension: "client/src/extension.ts",
};

const TRAINING_BACKEND = "tfjs-backend-wasm-simd.wasm";

const NODE = {
  bundle: true,
  platform: "node",
  target: "node20",
  outdir: "dist",
  external: ["vscode"],
  // jsonc-parser's CommonJS build hides its imports from bundlers.
  mainFields: ["module", "main"],
  logLevel: "warning",
  metafile: true,
} satisfies BuildOptions;

buildKernels();
writeFormatLists();
writeCodeHash();
const { metafile } = await build({ ...NODE, entryPoints: NODE_BUNDLES });
copyFileSync(`node_modules/@tensorflow/tfjs-backend-wasm/dist/${TRAINING_BACKEND}`, `dist/${TRAINING_BACKEND}`);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesOf(metafile));
