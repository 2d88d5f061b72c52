import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Build, Stage } from "./stage";

export interface Cost {
  readonly seconds: number;
  readonly peakMegabytes: number;
}

/** Runs a program to its end. Node cannot ask for a child's peak memory, and Python can. */
export function costOf(
  scratch: string,
  command: readonly string[],
  okay: readonly number[] = [0],
): Cost & { output: string } {
  const outputFile = join(scratch, "output");
  const run = spawnSync("python3", [resolve("bench/speed/cost.py"), outputFile, ...command], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  const { status, ...cost } = JSON.parse(run.stdout) as Cost & { status: number };
  if (!okay.includes(status)) throw new Error(`${command.join(" ")} ended with status ${status}`);
  return { ...cost, output: readFileSync(outputFile, "utf8") };
}

export function check({ scratch }: Stage, build: Build, folder: string, ...flags: string[]): Cost & { output: string } {
  return costOf(scratch, [process.execPath, join(build.folder, "dist/cli.js"), "check", folder, ...flags], [0, 1]);
}

/** The heads of the columns that `shown` fills, for each build. */
export function costHeads({ builds }: Stage): string[] {
  return builds.flatMap(({ name }) =>
    ["Time", "Peak memory"].map((head) => (builds.length > 1 ? `${head}, ${name}` : head)),
  );
}

export function shown({ seconds, peakMegabytes }: Cost): string[] {
  return [`${seconds.toFixed(2)} s`, `${Math.round(peakMegabytes)} MB`];
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]!;
}
