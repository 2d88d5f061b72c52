// What the commands that read a file of pairs share.
import { InvalidArgumentError, Option } from "commander";
import type { Model, Verdict } from "../model/types";
import { type Pair, type PairOptions, readPairsFile } from "../io/pairs";
import { verdictOn } from "../rules/verdict";
import { warn } from "./output";
import { ProgressBar } from "./progress";

export const PAIRS_HELP = "a .pairs, TSV, CSV or JSON Lines file";

export function maxScoreOption(): Option {
  return new Option("--max-score <number>", "the top of the scale, where the labels are graded scores").argParser(
    (value) => {
      if (Number(value) > 0 && Number.isFinite(Number(value))) return Number(value);
      throw new InvalidArgumentError("It must be a number above 0.");
    },
  );
}

export async function readPairs(path: string, options: PairOptions): Promise<readonly Pair[]> {
  const { pairs, warnings } = await readPairsFile(path, options);
  warnings.forEach(warn);
  return pairs;
}

export function judgeAll(model: Model, pairs: readonly Pair[]): Verdict[] {
  const bar = new ProgressBar();
  const verdicts = pairs.map(({ a, b }, at) => {
    bar.show("judging", at, pairs.length);
    return verdictOn(model, [a, b]);
  });
  bar.clear();
  return verdicts;
}
