// Prints the tables of docs/performance.md, which has the options and the method. It needs Linux, and an idle machine.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { reportOnCached, reportOnCold, reportOnPeers, reportOnSince } from "./commands";
import { reportOnEdits, reportOnFirstStart, reportOnStart } from "./editor";
import { reportOnGrowth } from "./growth";
import { reportOnKernels } from "./kernels";
import { reportOnSearch } from "./search";
import type { Stage } from "./stage";

/** `cold` comes first, since it fills the cache for those that need one. */
const PARTS: Record<string, (stage: Stage) => string | Promise<string>> = {
  cold: reportOnCold,
  cached: reportOnCached,
  start: reportOnStart,
  edits: reportOnEdits,
  since: reportOnSince,
  "first-start": reportOnFirstStart,
  growth: reportOnGrowth,
  peers: reportOnPeers,
  search: reportOnSearch,
  kernels: reportOnKernels,
};

async function main(): Promise<void> {
  const { values, positionals: wanted } = parseArgs({
    options: {
      beside: { type: "string" },
      keep: { type: "string" },
      node: { type: "string" },
      site: { type: "string" },
      runs: { type: "string" },
      sentences: { type: "string" },
    },
    allowPositionals: true,
  });
  const { beside, keep, node = process.execPath, site = "cpp-docs", runs = 3, sentences = 1_000_000 } = values;
  const unknown = wanted.find((name) => !(name in PARTS));
  if (unknown) throw new Error(`There is no part "${unknown}". Choose from ${Object.keys(PARTS).join(", ")}.`);

  const builds = [{ name: "this", folder: resolve(".") }];
  if (beside) builds.push({ name: "other", folder: resolve(beside) });
  const nodeVersion = execFileSync(node, ["--version"], { encoding: "utf8" }).trim();
  const scratch = keep ? resolve(keep) : mkdtempSync(join(tmpdir(), "sayonce-bench-"));
  mkdirSync(scratch, { recursive: true });
  const stage: Stage = { scratch, builds, node, nodeVersion, site, runs: Number(runs), sentences: Number(sentences) };
  console.log(`${site}, ${cpus().length} threads of ${cpus()[0]!.model}, Node ${nodeVersion}\n`);
  try {
    for (const [name, part] of Object.entries(PARTS))
      if (wanted.length === 0 || wanted.includes(name)) console.log(`## ${name}\n\n${await part(stage)}\n`);
  } finally {
    if (!keep) rmSync(scratch, { recursive: true });
  }
}

void main();
