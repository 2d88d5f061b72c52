// What a writer waits for in the editor, and what the server holds meanwhile.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MERGE_CHANGES_MS } from "../../server/src/lsp/project";
import { markdownTable } from "../statistics";
import { applied, type Trial, trialsIn } from "./edits";
import { check, percentile } from "./measure";
import { Server } from "./server";
import { documentsIn, LARGE, SMALL, type Build, type Stage } from "./stage";

const HOVER_EVERY_MS = 40;
const SETTLE_MS = 5000;
const IDLE_MS = 10_000;

async function timed(work: Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work;
  return performance.now() - start;
}

/** Hovers over the page's sentences in turn until `work` ends. */
async function hoverTimes(server: Server, { document }: Trial, work: Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  const state = { isDone: false };
  void work.then(() => (state.isDone = true));
  while (!state.isDone) {
    const { start } = document.sentences[times.length % document.sentences.length]!;
    times.push(await timed(server.hover(document.file, document.positionAt(start + 1))));
    await sleep(HOVER_EVERY_MS);
  }
  return times;
}

function spread(times: readonly number[]): string {
  return [0.5, 0.95, 1].map((share) => Math.round(percentile(times, share))).join(" / ") + " ms";
}

async function columnFor(stage: Stage, build: Build, name: string): Promise<Record<string, string>> {
  const [folder, cache] = [stage.copyOf(name), stage.cacheOf(name, build)];
  check(stage, build, folder, "--cache-dir", cache);
  const trials = trialsIn(await documentsIn(folder));
  const first = trials[0]!;

  const bare = new Server(build, folder, mkdtempSync(join(stage.scratch, "cache-")));
  const coldStart = await timed(bare.initialise().then(() => bare.open(first.document.file, first.document.source)));
  await bare.stop();

  const server = new Server(build, folder, cache);
  const launch = await timed(server.initialise());
  const opening = timed(server.open(first.document.file, first.document.source));
  const whileIndexing = await hoverTimes(server, first, opening);
  await server.analysed();
  await server.close(first.document.file);

  const edits: number[] = [];
  for (const trial of trials) {
    const { file, source } = trial.document;
    await server.open(file, source);
    for (const edit of trial.edits) {
      edits.push((await timed(server.replace(file, applied(source, edit)))) - MERGE_CHANGES_MS);
      await server.replace(file, source);
    }
    await server.close(file);
  }

  await sleep(SETTLE_MS);
  const busy = server.processorMilliseconds();
  await sleep(IDLE_MS);
  const column = {
    "Start to the open file's diagnostics, no cache": `${(coldStart / 1000).toFixed(2)} s`,
    "Start to the open file's diagnostics, cached": `${((launch + (await opening)) / 1000).toFixed(2)} s`,
    "Edit to diagnostics": spread(edits),
    "Hover while starting": spread(whileIndexing),
    "Memory after the edits": `${Math.round(server.megabytes("VmRSS"))} MB`,
    "Peak memory": `${Math.round(server.megabytes("VmHWM"))} MB`,
    [`Processor time in ${IDLE_MS / 1000} idle seconds`]: `${server.processorMilliseconds() - busy} ms`,
  };
  await server.stop();
  return column;
}

export async function reportOnEditor(stage: Stage): Promise<string> {
  const columns = new Map<string, Record<string, string>>();
  for (const name of [SMALL, LARGE]) {
    for (const build of stage.builds)
      columns.set(stage.builds.length > 1 ? `${name}, ${build.name}` : name, await columnFor(stage, build, name));
  }
  const all = [...columns.values()];
  return markdownTable(
    ["Measure", ...columns.keys()],
    Object.keys(all[0]!).map((measure) => [measure, ...all.map((column) => column[measure]!)]),
  );
}
