// Prints the tables of docs/performance.md, which has the method. It needs Linux, and a machine that is otherwise idle.
// Usage: npm run bench:speed -- [--beside BUILT_COPY] [check] [peers] [editor] [growth] [search] [kernels]
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { reportOnCheck, reportOnPeers } from "./commands";
import { reportOnEditor } from "./editor";
import { reportOnGrowth } from "./growth";
import { reportOnKernels } from "./kernels";
import { reportOnSearch } from "./search";
import { Stage } from "./stage";

/** `check` comes first, while the cache is cold. */
const PARTS: Record<string, (stage: Stage) => string | Promise<string>> = {
  check: reportOnCheck,
  editor: reportOnEditor,
  kernels: reportOnKernels,
  search: reportOnSearch,
  peers: reportOnPeers,
  growth: reportOnGrowth,
};

async function main(): Promise<void> {
  const { values, positionals: wanted } = parseArgs({
    options: { beside: { type: "string" } },
    allowPositionals: true,
  });
  const builds = [{ name: "this", folder: resolve(".") }];
  if (values.beside) builds.push({ name: "other", folder: resolve(values.beside) });
  const unknown = wanted.find((name) => !(name in PARTS));
  if (unknown) throw new Error(`There is no part "${unknown}". Choose from ${Object.keys(PARTS).join(", ")}.`);
  console.log(`${cpus().length} threads of ${cpus()[0]!.model}, Node ${process.version}\n`);
  const stage = new Stage(mkdtempSync(join(tmpdir(), "sayonce-bench-")), builds);
  try {
    for (const [name, part] of Object.entries(PARTS))
      if (wanted.length === 0 || wanted.includes(name)) console.log(`## ${name}\n\n${await part(stage)}\n`);
  } finally {
    rmSync(stage.scratch, { recursive: true });
  }
}

void main();
