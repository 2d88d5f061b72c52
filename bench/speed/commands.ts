// The whole job in the terminal, for Sayonce and for its peers.
import { appendFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { identityOf } from "../../server/src/prose";
import { markdownTable } from "../statistics";
import { check, costOf, shown } from "./measure";
import { distinctSentencesIn, documentsIn, LARGE, type Stage } from "./stage";

const HEADER = ["Run", "Time", "Peak memory"];

export async function reportOnCheck(stage: Stage): Promise<string> {
  const { scratch } = stage;
  const folder = stage.copyOf(LARGE);
  const cached = ["--all", "--cache-dir", stage.cacheOf(LARGE)];
  const cold = check(scratch, folder, ...cached);
  const second = check(scratch, folder, ...cached);
  if (second.output !== cold.output) throw new Error("The second run's findings differ from the cold run's.");

  const { file } = (await documentsIn(folder))[0]!;
  appendFileSync(file, "\n\nThe linker removes every function that no other part of the program calls.\n");
  const changed = check(scratch, folder, ...cached);
  return markdownTable(HEADER, [
    ["Sayonce, cold", ...shown(cold)],
    ["Sayonce, nothing changed", ...shown(second)],
    ["Sayonce, one file changed", ...shown(changed)],
  ]);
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
