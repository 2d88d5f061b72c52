import type * as Core from "@tensorflow/tfjs-core";
import { createRequire } from "node:module";
import util from "node:util";
import { InputError, messageOf } from "../errors";
import type { Backend, BackendChoice } from "./choices";

export interface BackendLocations {
  /** The file that an installed tfjs-node is resolved from. Never one inside a workspace, whose code must not run. */
  readonly resolveFrom: string;
  /** The folder of the @tensorflow/tfjs-node package, if the user named one. */
  readonly tfjsNode?: string;
  /** The wasm back end's SIMD binary. */
  readonly wasmBinary: string;
}

/** TensorFlow.js, once `startBackend` has chosen it: tfjs-node brings a copy of its own, which cannot mix with ours. */
export let tf: typeof Core;

function loadNode({ resolveFrom, tfjsNode }: BackendLocations): typeof Core {
  // tfjs-node calls two functions that Node 23 removed.
  const legacy = util as unknown as Record<string, unknown>;
  legacy.isNullOrUndefined ??= (value: unknown): boolean => value === null || value === undefined;
  legacy.isArray ??= Array.isArray;
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  return createRequire(resolveFrom)(tfjsNode ?? "@tensorflow/tfjs-node") as typeof Core;
}

async function loadWasm({ wasmBinary }: BackendLocations): Promise<typeof Core> {
  const core = await import("@tensorflow/tfjs-core");
  await import("@tensorflow/tfjs-core/dist/register_all_gradients.js");
  const { setWasmPaths } = await import("@tensorflow/tfjs-backend-wasm");
  setWasmPaths({
    "tfjs-backend-wasm.wasm": wasmBinary,
    "tfjs-backend-wasm-simd.wasm": wasmBinary,
    "tfjs-backend-wasm-threaded-simd.wasm": wasmBinary,
  });
  if (!(await core.setBackend("wasm"))) throw new Error("TensorFlow.js's wasm back end did not start");
  return core;
}

/** Call it once in a process. A tfjs-node that was asked for, by name or by folder, must load. */
export async function startBackend(choice: BackendChoice, locations: BackendLocations): Promise<Backend> {
  if (choice !== "wasm") {
    try {
      tf = loadNode(locations);
      tf.enableProdMode();
      return "node";
    } catch (error) {
      if (choice === "node" || locations.tfjsNode) {
        const cause = messageOf(error).split("\n")[0]!;
        throw new InputError(`Cannot load tfjs-node (${cause}). Install it, or choose the wasm back end.`);
      }
    }
  }
  tf = await loadWasm(locations);
  tf.enableProdMode();
  return "wasm";
}
