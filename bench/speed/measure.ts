import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { markdownTable } from "../statistics";
import { cacheOf, type Build, type Stage } from "./stage";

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

/** One measure, with a value for each build. */
export type Row = readonly [name: string, unit: "s" | "ms" | "MB", values: readonly number[]];

export function check(stage: Stage, build: Build, folder: string, ...flags: string[]): Cost & { output: string } {
  return costOf(stage.scratch, [stage.node, join(build.folder, "dist/cli.js"), "check", folder, ...flags], [0, 1]);
}

export function checkWithCache(...[stage, build, ...rest]: Parameters<typeof check>): ReturnType<typeof check> {
  return check(stage, build, ...rest, "--cache-dir", cacheOf(stage, build));
}

/** Takes no time to speak of, unless `cold` has yet to run on this build. */
export function fillCaches(stage: Stage, folder: string): void {
  for (const build of stage.builds) checkWithCache(stage, build, folder, "--limit", "0");
}

/** Each build's median. The builds take turns, so that a busy spell costs them alike. */
export async function mediansOf(
  { builds, runs }: Stage,
  measure: (build: Build, run: number) => number | Promise<number>,
): Promise<number[]> {
  const values = builds.map((): number[] => []);
  for (let run = 0; run < runs; run++)
    for (const [at, build] of builds.entries()) values[at]!.push(await measure(build, run));
  return values.map((own) => percentile(own, 0.5));
}

export function rowsFor(name: string, costs: readonly Cost[]): Row[] {
  return [
    [name, "s", costs.map(({ seconds }) => seconds)],
    ["Its peak memory", "MB", costs.map(({ peakMegabytes }) => peakMegabytes)],
  ];
}

export function tableOf({ builds }: Stage, rows: readonly Row[]): string {
  const ratioOf = ([own, other]: readonly number[]): string[] =>
    other === undefined ? [] : [other > 0 ? (own! / other).toFixed(3) : "–"];
  return markdownTable(
    ["Measure", ...builds.map(({ name }) => name), ...(builds.length > 1 ? ["this / other"] : [])],
    rows.map(([name, unit, values]) => [
      name,
      ...values.map((value) => `${value.toFixed(unit === "s" ? 2 : 0)} ${unit}`),
      ...ratioOf(values),
    ]),
  );
}

export function shown({ seconds, peakMegabytes }: Cost): string[] {
  return [`${seconds.toFixed(2)} s`, `${Math.round(peakMegabytes)} MB`];
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]!;
}
