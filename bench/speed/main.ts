// Prints the tables of docs/performance.md, which has the method. It needs Linux, and a machine that is otherwise idle.
// Usage: npm run bench:speed -- [check] [peers] [editor] [previews] [growth] [search] [kernels]
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { reportOnCheck, reportOnPeers } from "./commands";
import { reportOnEditor } from "./editor";
import { reportOnGrowth } from "./growth";
import { reportOnKernels } from "./kernels";
import { reportOnPreviews } from "./previews";
import { reportOnSearch } from "./search";
import { Stage } from "./stage";

/** `check` comes first, while the cache is cold. */
const PARTS: Record<string, (stage: Stage) => string | Promise<string>> = {
  check: reportOnCheck,
  editor: reportOnEditor,
  previews: reportOnPreviews,
  kernels: reportOnKernels,
  search: reportOnSearch,
  peers: reportOnPeers,
  growth: reportOnGrowth,
};

async function main(wanted: readonly string[]): Promise<void> {
  const unknown = wanted.find((name) => !(name in PARTS));
  if (unknown) throw new Error(`There is no part "${unknown}". Choose from ${Object.keys(PARTS).join(", ")}.`);
  console.log(`${cpus().length} threads of ${cpus()[0]!.model}, Node ${process.version}\n`);
  const stage = new Stage(mkdtempSync(join(tmpdir(), "sayonce-bench-")));
  try {
    for (const [name, part] of Object.entries(PARTS))
      if (wanted.length === 0 || wanted.includes(name)) console.log(`## ${name}\n\n${await part(stage)}\n`);
  } finally {
    rmSync(stage.scratch, { recursive: true });
  }
}

void main(process.argv.slice(2));
