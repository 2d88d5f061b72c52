import { resolve } from "node:path";
import { startBackend } from "../../server/src/train/backend";

/** tfjs-node where SAYONCE_TFJS_NODE names it, as it does in CI, and the wasm back end otherwise. */
export function startTestBackend(choice = "auto") {
  return startBackend(choice, {
    resolveFrom: __filename,
    tfjsNode: process.env.SAYONCE_TFJS_NODE,
    wasmBinary: resolve("node_modules/@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm"),
  });
}
