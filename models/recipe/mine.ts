// Chooses pairs of training sentences for more labels: near neighbours that a model reports, or nearly does.
// Usage: tsx models/recipe/mine.ts MODEL_DIR COUNT SEED > pairs.tsv
import { rowsOf, scanNear } from "../../server/src/model/hamming";
import type { Model } from "../../server/src/model/types";
import { Random } from "../../server/src/train/random";
import { loadModel } from "../../server/src/workspace/modelStore";
import { readLabelled, readTrainingSentences } from "./data";
import { readMined } from "./mined";

const SENTENCES_PER_SOURCE = 14_000;
const NEARNESS = { hamming: 78, cosine: 0.72 };
const LONGEST_TEXT = 240;
/** Equal numbers of pairs are drawn from the bands of score that start here. */
const BANDS = [0.55, 0.3, 0.12];

interface Neighbours {
  readonly a: string;
  readonly b: string;
  readonly score: number;
}

function nearestNeighbours(model: Model, texts: readonly string[]): Neighbours[] {
  const rows = rowsOf(model.width, model.embed(texts));
  const nearest = new Map<number, { row: number; cosine: number }>();
  const offer = (from: number, row: number, cosine: number): void => {
    if (cosine > (nearest.get(from)?.cosine ?? 0)) nearest.set(from, { row, cosine });
  };
  scanNear(
    rows,
    texts.map((_, row) => ({ row, end: row })),
    rows,
    NEARNESS,
    (a, b, cosine) => {
      offer(a, b, cosine);
      offer(b, a, cosine);
    },
  );
  const pairs = [...nearest]
    .filter(([from, { row }]) => from < row || nearest.get(row)!.row !== from)
    .map(([from, { row }]) => [texts[from]!, texts[row]!] as const);
  return model
    .judge(pairs)
    .map(({ probabilities }, i) => ({ a: pairs[i]![0], b: pairs[i]![1], score: probabilities.same }));
}

/** The sources take turns, and no sentence comes twice, so that no site's templates dominate. */
function draw(bySource: readonly Neighbours[][], count: number, used: Set<string>): Neighbours[] {
  const drawn: Neighbours[] = [];
  while (drawn.length < count && bySource.some((pairs) => pairs.length > 0)) {
    for (const pair of bySource.flatMap((pairs) => pairs.pop() ?? [])) {
      if (drawn.length === count || used.has(pair.a) || used.has(pair.b)) continue;
      used.add(pair.a).add(pair.b);
      drawn.push(pair);
    }
  }
  return drawn;
}

async function main(modelDirectory: string, count: number, seed: number): Promise<void> {
  const model = await loadModel(modelDirectory);
  const random = new Random(seed);
  const labelled = new Set(
    [...readLabelled("found-train"), ...readMined()].flatMap(({ a, b }) => [`${a}\t${b}`, `${b}\t${a}`]),
  );
  const bySource = [...readTrainingSentences()].map(([source, all]) => {
    const short = all.filter((text) => text.length <= LONGEST_TEXT);
    // Neighbouring pages repeat each other most, so a large source gives one stretch, which the seed moves.
    const first = random.below(Math.max(1, short.length - SENTENCES_PER_SOURCE));
    const texts = short.slice(first, first + SENTENCES_PER_SOURCE);
    const pairs = nearestNeighbours(model, texts).filter(({ a, b }) => !labelled.has(`${a}\t${b}`));
    console.error(`${source}: ${pairs.length} pairs of ${texts.length} sentences`);
    return random.shuffled(pairs);
  });
  const used = new Set<string>();
  const chosen = BANDS.flatMap((lowest, i) => {
    const inBand = ({ score }: Neighbours): boolean => score >= lowest && score < (BANDS[i - 1] ?? Infinity);
    return draw(
      bySource.map((pairs) => pairs.filter(inBand)),
      Math.round(count / BANDS.length),
      used,
    );
  });
  console.log(["a\tb", ...random.shuffled(chosen).map(({ a, b }) => `${a}\t${b}`)].join("\n"));
}

void main(process.argv[2]!, Number(process.argv[3]), Number(process.argv[4]));
