// The whole job in the terminal, for Sayonce and for its peers.
import { execFileSync } from "node:child_process";
import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { identityOf } from "../../server/src/prose";
import { markdownTable } from "../statistics";
import { check, costHeads, costOf, shown } from "./measure";
import { applied, trialsIn } from "./edits";
import { distinctSentencesIn, documentsIn, LARGE, type Build, type Stage } from "./stage";

const HEADER = ["Run", "Time", "Peak memory"];
const JSON_FORMAT = ["--format", "json"];
const FIRST_TWENTY = ["--limit", "20"];

/** A page is drawn as often as it has sentences. It gains a fact, and a sentence from another page. */
async function rowForSince(stage: Stage, folder: string): Promise<string[]> {
  const git = (...args: string[]): unknown =>
    execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", ...args], {
      cwd: folder,
      stdio: "ignore",
    });
  for (const args of [["init"], ["add", "--all"], ["commit", "--message", "Before"]]) git(...args);
  const { document, edits } = trialsIn(await documentsIn(folder))[0]!;
  const lastFirst = [edits[1]!, edits[3]!].sort((a, b) => b.start - a.start);
  writeFileSync(document.file, lastFirst.reduce(applied, document.source));
  const costs = stage.builds.flatMap((build) => shown(check(stage, build, folder, "--since", "HEAD", "--no-cache")));
  git("checkout", ".");
  rmSync(join(folder, ".git"), { recursive: true });
  return ["`--since`, one page changed, no cache", ...costs];
}

export async function reportOnCheck(stage: Stage): Promise<string> {
  const folder = stage.copyOf(LARGE);
  const cached = (build: Build, flags: readonly string[]): ReturnType<typeof check> =>
    check(stage, build, folder, "--cache-dir", stage.cacheOf(LARGE, build), ...flags);
  const rowFor = (name: string, flags: readonly string[]): string[] => [
    name,
    ...stage.builds.flatMap((build) => shown(cached(build, flags))),
  ];

  const cold = stage.builds.map((build) => cached(build, ["--all", ...JSON_FORMAT]));
  const again = stage.builds.map((build) => cached(build, ["--all", ...JSON_FORMAT]));
  if (again[0]!.output !== cold[0]!.output) throw new Error("The second run's findings differ from the cold run's.");
  const rows = [
    ["Cold, as JSON with `--all`", ...cold.flatMap(shown)],
    ["Nothing changed, as JSON with `--all`", ...again.flatMap(shown)],
    rowFor("Nothing changed, as JSON", JSON_FORMAT),
    rowFor("Nothing changed, `--limit 20`", FIRST_TWENTY),
  ];
  const { file } = (await documentsIn(folder))[0]!;
  appendFileSync(file, "\n\nThe linker removes every function that no other part of the program calls.\n");
  rows.push(rowFor("One file changed, as JSON", JSON_FORMAT));
  appendFileSync(file, "\nThe compiler warns of a variable that is set and then never read.\n");
  rows.push(rowFor("One file changed, `--limit 20`", FIRST_TWENTY), await rowForSince(stage, folder));
  return markdownTable([`Run on ${LARGE}`, ...costHeads(stage)], rows);
}

/** The embedding peers are handed the distinct sentences that are long enough, at no cost. */
export async function reportOnPeers(stage: Stage): Promise<string> {
  const { scratch } = stage;
  const folder = stage.copyOf(LARGE);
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
