// Applies every offered edit, one at a time, and renders its page before and after with the site's own generator.
// Usage: npm run bench:edits -- [--most N] [--log FILE] [--keep FOLDER] [WORKSPACE...]
// With --most, only so many edits of each workspace are rendered, drawn by their hashes.
// With --keep, a later run reuses the findings and renders only the edits that differ. Empty the folder if a judge changes.
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { compareText, contentHash } from "../../server/src/content";
import { applyEdits, isWithheld, type Edit } from "../../server/src/edits";
import { openWorkspace } from "../../server/src/engine";
import type { Workspace } from "../../server/src/engine/types";
import { pathFrom } from "../../server/src/site";
import { unpackWorkspace } from "../workspaces";
import { canonical, faultOf } from "./faults";
import { readHtml, type Rendered } from "./html";
import { SITES, type BenchSite } from "./sites";
import { Tally } from "./tally";
import { trialsOf, type Trial } from "./trials";

const ORIGIN = "https://site.invalid/";

interface Judge {
  faultOf(trial: Trial, edits: readonly Edit[]): Promise<string | undefined>;
  close(): void;
}

async function judgeOf(site: BenchSite, workspace: Workspace): Promise<Judge> {
  const folder = join(workspace.root, site.folder);
  const files = [...workspace.documents()].map(({ file }) => file).filter((file) => file.startsWith(folder));
  const renderer = await site.renderer(
    folder,
    files.map((file) => pathFrom(folder, file)),
  );
  const urlOf = (file: string): string => ORIGIN + site.urlOf(pathFrom(folder, file));
  const byUrl = new Map(files.map((file) => [canonical(urlOf(file)), file]));
  type Page = Rendered & { problems: readonly string[] };
  const render = async (file: string, source: string): Promise<Page> => {
    const { html, problems = [] } = await renderer.render(pathFrom(folder, file), source);
    return { ...readHtml(html, urlOf(file)), problems };
  };
  const originals = new Map<string, Page>();
  const original = async (file: string): Promise<Page> => {
    if (!originals.has(file)) originals.set(file, await render(file, workspace.document(file)!.source));
    return originals.get(file)!;
  };
  return {
    async faultOf(trial, edits) {
      const { file } = trial.here;
      const [before, twin] = [await original(file), trial.twin && (await original(trial.twin.file))];
      const after = await render(file, applyEdits(workspace.document(file)!.source, edits));
      if (before.items.length === 0) return `does not render as it is: ${before.problems[0]}`;
      // A link that comes along may be dead in the twin too, since the workspaces lack some files.
      const problem = after.problems.find((each) => !before.problems.includes(each) && !twin?.problems.includes(each));
      if (problem) return `raises: ${problem}`;
      const pageAt = async (url: string): Promise<Rendered | undefined> => {
        const found = byUrl.get(canonical(decodeURI(url)));
        return found === undefined || url.endsWith(".md") ? undefined : original(found);
      };
      return faultOf(trial, { before, after, twin, pageAt });
    },
    close: () => renderer.close?.(),
  };
}

function keyOf({ fix, here, twin, outcome }: Trial, root: string): string {
  const files = [here, twin].map((place) => place && pathFrom(root, place.file));
  return contentHash(JSON.stringify([fix, files, outcome]));
}

/** A larger sample holds every smaller one. */
function sampleOf(trials: readonly Trial[], root: string, size: number): Set<Trial> {
  const keyed = trials.flatMap((trial) => (isWithheld(trial.outcome) ? [] : { trial, key: keyOf(trial, root) }));
  keyed.sort((a, b) => compareText(a.key, b.key));
  return new Set(keyed.slice(0, size).map(({ trial }) => trial));
}

/** Notes each verdict in a file, and starts the generator only for an edit that is not there. */
function remembering(root: string, start: () => Promise<Judge>): Judge {
  const path = `${root}.jsonl`;
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").filter(Boolean) : [];
  const verdicts = new Map(lines.map((line) => JSON.parse(line) as [string, string]));
  let judge: Judge | undefined;
  return {
    async faultOf(trial, edits) {
      const key = keyOf(trial, root);
      if (!verdicts.has(key)) {
        verdicts.set(key, (await (judge ??= await start()).faultOf(trial, edits)) ?? "");
        appendFileSync(path, `${JSON.stringify([key, verdicts.get(key)])}\n`);
      }
      return verdicts.get(key) || undefined;
    },
    close: () => judge?.close(),
  };
}

async function main(): Promise<void> {
  const options = {
    most: { type: "string" },
    log: { type: "string" },
    keep: { type: "string" },
  } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const tally = new Tally();
  for (const name of positionals.length > 0 ? positionals : Object.keys(SITES)) {
    const site = SITES[name]!;
    const scratch = await realpath(values.keep ?? (await mkdtemp(join(tmpdir(), "sayonce-bench-"))));
    const root = existsSync(join(scratch, name)) ? join(scratch, name) : unpackWorkspace(name, scratch);
    for (const [path, text] of Object.entries(site.files ?? {})) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    const workspace = await openWorkspace(root, { cacheDirectory: join(scratch, "cache") });
    const trials: Trial[] = [];
    for await (const trial of trialsOf(workspace)) trials.push(trial);
    const sample = sampleOf(trials, root, Number(values.most ?? Infinity));
    const judge = remembering(root, () => judgeOf(site, workspace));
    for (const trial of trials) {
      const { fix, here, twin, outcome } = trial;
      const fault = isWithheld(outcome) || !sample.has(trial) ? undefined : await judge.faultOf(trial, outcome);
      const place = `${name}/${pathFrom(root, here.file)}:${here.range.start.line + 1}`;
      tally.add(name, trial, sample.has(trial), fault);
      if (fault) console.error(`${place}: ${fix} ${fault}`);
      const row = { place, fix, fault, start: here.start, text: here.text, twin: twin?.text, outcome };
      if (values.log) appendFileSync(values.log, `${JSON.stringify(row)}\n`);
    }
    judge.close();
    await workspace.dispose();
    if (!values.keep) await rm(scratch, { recursive: true });
  }
  console.log(tally.tables());
  if (tally.hasFaults) process.exitCode = 1;
}

void main();
