// The whole job in the terminal, for Sayonce and for its peers.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { identityOf } from "../../server/src/prose";
import { markdownTable } from "../statistics";
import { applied, trialsIn } from "./edits";
import { check, checkWithCache, costOf, fillCaches, mediansOf, rowsFor, shown, tableOf, type Row } from "./measure";
import { cacheOf, copyOfSite, distinctSentencesIn, documentsIn, type Stage } from "./stage";

const HEADER = ["Run", "Time", "Peak memory"];
const AS_JSON = ["--format", "json"];
const FORMATS = { "`--limit 20`": ["--limit", "20"], "as JSON": AS_JSON };

export function reportOnCold(stage: Stage): string {
  const folder = copyOfSite(stage);
  const costs = stage.builds.map((build) => {
    rmSync(cacheOf(stage, build), { recursive: true, force: true });
    return checkWithCache(stage, build, folder, ...AS_JSON);
  });
  if (checkWithCache(stage, stage.builds[0]!, folder, ...AS_JSON).output !== costs[0]!.output)
    throw new Error("The findings from the cache differ from the cold run's.");
  return tableOf(stage, rowsFor("A cold check, as JSON", costs));
}

export async function reportOnCached(stage: Stage): Promise<string> {
  const folder = copyOfSite(stage);
  fillCaches(stage, folder);
  const { file } = trialsIn(await documentsIn(folder))[0]!.document;
  const original = readFileSync(file, "utf8");
  const rows: Row[] = [];
  for (const isChanged of [false, true]) {
    for (const [name, flags] of Object.entries(FORMATS)) {
      const seconds = await mediansOf(stage, (build) => {
        // The number makes it a sentence that no cache has seen.
        const added = `Build ${Date.now()} removes every function that no other part of the program calls.`;
        if (isChanged) writeFileSync(file, `${original}\n\n${added}\n`);
        return checkWithCache(stage, build, folder, ...flags).seconds;
      });
      rows.push([`${isChanged ? "One file" : "Nothing"} changed, ${name}`, "s", seconds]);
    }
  }
  return tableOf(stage, rows);
}

/** The page gains a fact, and a sentence from another page. */
export async function reportOnSince(stage: Stage): Promise<string> {
  const folder = copyOfSite(stage);
  const { document, edits } = trialsIn(await documentsIn(folder))[0]!;
  const lastFirst = [edits[1]!, edits[3]!].sort((a, b) => b.start - a.start);
  writeFileSync(document.file, lastFirst.reduce(applied, document.source));
  const costs = stage.builds.map((build) => check(stage, build, folder, "--since", "HEAD", "--no-cache"));
  return tableOf(stage, rowsFor("`--since`, one page changed, no cache", costs));
}

/** The embedding peers are handed the distinct sentences that are long enough, at no cost. */
export async function reportOnPeers(stage: Stage): Promise<string> {
  const { scratch } = stage;
  const folder = copyOfSite(stage);
  const distinct = await distinctSentencesIn(folder, identityOf);
  const [sentences, model] = [join(scratch, "sentences.txt"), join(scratch, "static-model")];
  writeFileSync(sentences, distinct.join("\n"));

  const mining = [process.env.PYTHON ?? "python3", resolve("bench/speed/mining.py")];
  costOf(scratch, [...mining, "distil", model]);
  const jscpd = [process.env.JSCPD ?? "jscpd", folder, "--format", "markdown", "--reporters", "silent"];
  return markdownTable(HEADER, [
    ["jscpd", ...shown(costOf(scratch, jscpd))],
    [`SemHash, ${distinct.length} sentences`, ...shown(costOf(scratch, [...mining, "semhash", sentences, model]))],
    ["MiniLM mining", ...shown(costOf(scratch, [...mining, "minilm", sentences]))],
  ]);
}
