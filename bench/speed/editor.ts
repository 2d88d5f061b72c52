// What a writer waits for in the editor, and what the server holds meanwhile.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MERGE_CHANGES_MS } from "../../server/src/lsp/project";
import { applied, type Trial, trialsIn } from "./edits";
import { fillCaches, mediansOf, percentile, tableOf, type Row } from "./measure";
import { Server } from "./server";
import { cacheOf, copyOfSite, documentsIn, type Build, type Stage } from "./stage";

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

async function secondsToMarks(server: Server, { document }: Trial): Promise<number> {
  const time = await timed(server.initialise().then(() => server.open(document.file, document.source)));
  await server.stop();
  return time / 1000;
}

export async function reportOnStart(stage: Stage): Promise<string> {
  const folder = copyOfSite(stage);
  fillCaches(stage, folder);
  const [trial] = trialsIn(await documentsIn(folder));
  const seconds = await mediansOf(stage, (build) =>
    secondsToMarks(new Server(stage.node, build, folder, cacheOf(stage, build)), trial!),
  );
  return tableOf(stage, [["Start to the open file's marks, from the cache", "s", seconds]]);
}

export async function reportOnFirstStart(stage: Stage): Promise<string> {
  const folder = copyOfSite(stage);
  const [trial] = trialsIn(await documentsIn(folder));
  const seconds: number[] = [];
  for (const build of stage.builds) {
    const cache = mkdtempSync(join(stage.scratch, "cache-"));
    seconds.push(await secondsToMarks(new Server(stage.node, build, folder, cache), trial!));
    rmSync(cache, { recursive: true });
  }
  return tableOf(stage, [["Start to the open file's marks, no cache", "s", seconds]]);
}

async function sessionOf(stage: Stage, build: Build, folder: string, trials: readonly Trial[]): Promise<Row[]> {
  // With a copy, the next session does not find these edits' verdicts in the cache.
  const cache = mkdtempSync(join(stage.scratch, "cache-"));
  cpSync(cacheOf(stage, build), cache, { recursive: true });
  const [server, first] = [new Server(stage.node, build, folder, cache), trials[0]!];
  await server.initialise();
  const hovers = await hoverTimes(server, first, server.open(first.document.file, first.document.source));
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
  const rows: Row[] = [
    ["Edit to marks, less the pause: the median", "ms", [percentile(edits, 0.5)]],
    ["The 95th percentile", "ms", [percentile(edits, 0.95)]],
    ["The slowest", "ms", [percentile(edits, 1)]],
    ["The slowest hover while starting", "ms", [percentile(hovers, 1)]],
    ["The server's peak memory", "MB", [server.megabytes("VmHWM")]],
    [`Processor time in ${IDLE_MS / 1000} idle seconds`, "ms", [server.processorMilliseconds() - busy]],
  ];
  await server.stop();
  rmSync(cache, { recursive: true });
  return rows;
}

export async function reportOnEdits(stage: Stage): Promise<string> {
  const folder = copyOfSite(stage);
  fillCaches(stage, folder);
  const trials = trialsIn(await documentsIn(folder));
  const sessions: Row[][] = [];
  for (const build of stage.builds) sessions.push(await sessionOf(stage, build, folder, trials));
  return tableOf(
    stage,
    sessions[0]!.map(([name, unit], at) => [name, unit, sessions.flatMap((rows) => rows[at]![2])]),
  );
}
