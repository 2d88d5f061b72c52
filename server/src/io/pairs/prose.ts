import { InputError } from "../../errors";
import { sentencesOf } from "../../prose";
import type { Pair, PairProblem, ParsedPairs } from "./types";

/** Reads the cells as `compare` reads its texts, since the model has never seen markup. */
export function asProse(parsed: ParsedPairs): ParsedPairs {
  const problems: PairProblem[] = [...parsed.problems];
  const pairs = parsed.pairs.flatMap((pair): Pair[] => {
    const cells = [pair.a, pair.b] as const;
    try {
      const [a, b] = cells.map((cell) => sentencesOf(cell, "markdown").join(" ")) as [string, string];
      return [a === pair.a && b === pair.b ? pair : { ...pair, a, b, cells }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push({ line: pair.line, severity: "error", message: error.message });
      return [];
    }
  });
  return { pairs, problems: problems.sort((a, b) => a.line - b.line) };
}
