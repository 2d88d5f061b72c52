// Compiles each AssemblyScript entry point into a module that holds its bytes, so that the model does no I/O.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const COMPILER = "node_modules/assemblyscript/bin/asc.js";
const SOURCES = "server/kernels";
const ENTRY_SUFFIX = ".entry.ts";

/** The compiler runs as a program: to import it would bring in its own, looser types for the built-in arrays. */
function compile(entry: string, output: string): Buffer {
  const features = entry.includes("Relaxed") ? "simd,relaxed-simd" : "simd";
  const flags = ["-O3", "--noAssert", "--runtime", "stub", "--enable", features, "--outFile", output];
  // The warning is about vectors that cross to JavaScript, but it also fires on those that cross between files.
  execFileSync(process.execPath, [COMPILER, entry, ...flags, "--disableWarning", "112"], { stdio: "inherit" });
  const binary = readFileSync(output);
  rmSync(output);
  return binary;
}

export function buildKernels(): void {
  const names = readdirSync(SOURCES);
  const lastChange = Math.max(...names.map((name) => statSync(join(SOURCES, name)).mtimeMs));
  for (const name of names.filter((name) => name.endsWith(ENTRY_SUFFIX))) {
    const target = `server/src/model/${name.slice(0, -ENTRY_SUFFIX.length)}Kernel.generated.ts`;
    if (existsSync(target) && statSync(target).mtimeMs > lastChange) continue;
    const base64 = compile(join(SOURCES, name), `${target}.wasm`).toString("base64");
    writeFileSync(target, `export const WASM_BASE64: string = "${base64}";\n`);
  }
}
