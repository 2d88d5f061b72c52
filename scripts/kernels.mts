// Compiles each AssemblyScript entry point into a module that holds its bytes, so that the model does no I/O.
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SOURCES = "server/kernels";
const ENTRY_SUFFIX = ".entry.ts";

async function compile(entry: string): Promise<Uint8Array> {
  const { default: asc } = await import("assemblyscript/asc");
  let binary: Uint8Array | undefined;
  const features = entry.includes("Relaxed") ? "simd,relaxed-simd" : "simd";
  const flags = ["-O3", "--noAssert", "--runtime", "stub", "--enable", features, "--outFile", "kernel.wasm"];
  // The warning is about vectors that cross to JavaScript, but it also fires on those that cross between files.
  const { error } = await asc.main([entry, ...flags, "--disableWarning", "112"], {
    stderr: process.stderr,
    writeFile(_name, contents) {
      if (typeof contents !== "string") binary = contents;
    },
  });
  if (error || !binary) throw new Error(`${entry} does not compile.`);
  return binary;
}

export async function buildKernels(): Promise<void> {
  const names = readdirSync(SOURCES);
  const lastChange = Math.max(...names.map((name) => statSync(join(SOURCES, name)).mtimeMs));
  for (const name of names.filter((name) => name.endsWith(ENTRY_SUFFIX))) {
    const target = `server/src/model/${name.slice(0, -ENTRY_SUFFIX.length)}Kernel.generated.ts`;
    if (existsSync(target) && statSync(target).mtimeMs > lastChange) continue;
    const base64 = Buffer.from(await compile(join(SOURCES, name))).toString("base64");
    writeFileSync(target, `export const WASM_BASE64: string = "${base64}";\n`);
  }
}
