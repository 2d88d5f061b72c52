// What the commands that read a file of pairs share.
import { InvalidArgumentError, Option } from "commander";
import type { Model, Verdict } from "../model/types";
import { type Pair, type PairOptions, readPairsFile } from "../io/pairs";
import { warn } from "./output";
import { ProgressBar } from "./progress";

export const PAIRS_HELP = "a .pairs, TSV, CSV or JSON Lines file";
const PAIRS_PER_STEP = 256;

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
  const verdicts: Verdict[] = [];
  while (verdicts.length < pairs.length) {
    const next = pairs.slice(verdicts.length, verdicts.length + PAIRS_PER_STEP);
    verdicts.push(...model.judge(next.map(({ a, b }) => [a, b])));
    bar.show("judging", verdicts.length, pairs.length);
  }
  bar.clear();
  return verdicts;
}
