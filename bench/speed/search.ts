// What the bands and the screen cost: the matches that a search of all pairs, with each candidate judged, adds.
import { isWorthJudging } from "../../server/src/index/screen";
import { NeighbourIndex } from "../../server/src/index/neighbours";
import { keyOf } from "../../server/src/index/table";
import { maskDigits, numbersOf } from "../../server/src/text";
import { runScan } from "../../server/src/index/scan";
import type { Model, TextPair } from "../../server/src/model/types";
import { identityOf } from "../../server/src/prose";
import { loadModel } from "../../server/src/io/modelStore";
import { markdownTable, share } from "../statistics";
import { copyOfSite, distinctSentencesIn, type Stage } from "./stage";

/** Each pair that names the same numbers, with its cosine, by its rows. */
function candidatesAmong(
  texts: readonly string[],
  vectors: Int8Array,
  model: Model,
  sharesBand: boolean,
): Map<string, number> {
  const { width, thresholds } = model;
  const index = new NeighbourIndex(width, { hamming: thresholds.hamming, cosine: thresholds.cosine, sharesBand });
  texts.forEach((text, row) => index.add(vectors.subarray(row * width, (row + 1) * width), keyOf(text)[0]));
  const { items } = index.plan();
  index.absorb(items, runScan(index.jobFor(items)));
  const numbers = texts.map(numbersOf);
  const pairs = new Map<string, number>();
  // Rows count from 1.
  for (const own of texts.keys()) {
    for (const { row, cosine } of index.neighboursOf(own + 1)) {
      const other = row - 1;
      if (numbers[own] === numbers[other]) pairs.set(`${Math.min(own, other)} ${Math.max(own, other)}`, cosine);
    }
  }
  return pairs;
}

export async function reportOnSearch(stage: Stage): Promise<string> {
  const model = await loadModel();
  const distinct = await distinctSentencesIn(copyOfSite(stage), (text) => maskDigits(identityOf(text)));
  const texts = distinct.filter((text) => model.understands(text));
  const vectors = model.embed(texts);
  const [exhaustive, banded] = [
    candidatesAmong(texts, vectors, model, false),
    candidatesAmong(texts, vectors, model, true),
  ];

  const textsOf = (key: string): TextPair => key.split(" ").map((row) => texts[Number(row)]!) as [string, string];
  const keys = [...exhaustive.keys()];
  const verdicts = model.judge(keys.map(textsOf));
  const matches = keys.filter((_, at) => verdicts[at]!.probabilities.same >= model.thresholds.same.normal);
  const keptOf = (pairs: readonly string[]): string[] => {
    const found = pairs.filter((key) => banded.has(key));
    const judged = found.filter((key) => isWorthJudging(...textsOf(key), banded.get(key)!, model.thresholds.cosine));
    return [String(pairs.length), share(found.length, pairs.length), share(judged.length, pairs.length)];
  };
  return markdownTable(
    ["Of the exhaustive search's", "Count", "Share a band", "Pass the screen too"],
    [
      ["Candidates", ...keptOf(keys)],
      ["Matches", ...keptOf(matches)],
    ],
  );
}
