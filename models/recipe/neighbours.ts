// Lists near neighbours within each training source, with a model's score. Pairs to label are drawn from them.
// Usage: tsx models/recipe/neighbours.ts MODEL_DIR [SOURCE...] > neighbours.tsv
import { rowsOf, scanNear } from "../../server/src/model/hamming";
import type { Model } from "../../server/src/model/types";
import { loadModel } from "../../server/src/io/modelStore";
import { readTrainingSentences } from "./data";

/** Neighbouring pages repeat each other most, so a large source is searched in stretches. */
const STRETCH = 36_000;
const NEARNESS = { hamming: 84, cosine: 0.66 };
const NEIGHBOURS_EACH = 3;
const LONGEST_TEXT = 260;

function nearestPairs(model: Model, texts: readonly string[]): [number, number, number][] {
  const rows = rowsOf(model.width, model.embed(texts));
  const nearest = texts.map((): { row: number; cosine: number }[] => []);
  const offer = (from: number, row: number, cosine: number): void => {
    nearest[from] = [...nearest[from]!, { row, cosine }].sort((a, b) => b.cosine - a.cosine).slice(0, NEIGHBOURS_EACH);
  };
  const queries = texts.map((_, row) => ({ row, end: row }));
  scanNear(rows, queries, rows, NEARNESS, (a, b, cosine) => {
    offer(a, b, cosine);
    offer(b, a, cosine);
  });
  return nearest.flatMap((own, from) =>
    own
      .filter(({ row }) => from < row || !nearest[row]!.some((other) => other.row === from))
      .map(({ row, cosine }): [number, number, number] => [from, row, cosine]),
  );
}

async function main(modelDirectory: string, sources: readonly string[]): Promise<void> {
  const model = await loadModel(modelDirectory);
  console.log("source\ta\tb\tcosine\tscore\tconflict\tdifferent\tstock");
  for (const [source, all] of readTrainingSentences()) {
    if (sources.length > 0 && !sources.includes(source)) continue;
    const texts = all.filter((text) => text.length <= LONGEST_TEXT).slice(0, STRETCH);
    const pairs = nearestPairs(model, texts);
    const verdicts = model.judge(pairs.map(([a, b]) => [texts[a]!, texts[b]!]));
    const lines = pairs.map(([a, b, cosine], i) => {
      const { probabilities, stock } = verdicts[i]!;
      const scores = [cosine, probabilities.same, probabilities.conflict, probabilities.different, stock];
      return [source, texts[a], texts[b], ...scores.map((score) => score.toFixed(3))].join("\t");
    });
    console.log(lines.join("\n"));
    console.error(`${source}: ${pairs.length} pairs of ${texts.length} sentences`);
  }
}

void main(process.argv[2]!, process.argv.slice(3));
